"""The actions to time. The scenes are played in order, and each goes on from the one before."""

from bench.backups import ARCHERS, COLONISTS, OGRES, RAIDERS
from bench.thumb import rng
from tests.games.woin.texts import ROOK, STALKER, TALLY

MOST_ROLLS = 50


def roll_until(thumb, offer):
    for _ in range(MOST_ROLLS):
        if thumb.sees(offer):
            return
        thumb.tap("Roll")


def pick_skill(thumb, skill, row=None):
    if not thumb.sees(skill):
        thumb.tap("Other skill", "Check: unfold the skills")
    thumb.tap(skill, row)


def pick_foe(thumb, foes, row):
    """Tap the foe who was not attacked last."""
    thumb.tap(next(name for foe in foes if not thumb.is_chosen(name := f"Attack {foe}")), row)


def colonist_attack(thumb):
    thumb.open("#check")
    thumb.tap(rng.choice(RAIDERS))
    thumb.tap(rng.choice(COLONISTS), "Check: switch character")
    pick_skill(thumb, "Social")
    thumb.tap("Shooting", "Check: pick a skill")
    pick_foe(thumb, RAIDERS, "Check: change the victim")
    thumb.tap("Aim", "Check: Aim")
    thumb.tap("Edges: more", "Check: add an Edge")
    thumb.tap("Roll", "Check: Roll an attack")
    roll_until(thumb, "Push")
    thumb.tap("Push", "Check: Push")
    thumb.tap("Fix")
    thumb.type("Banes", (1, 2, 3))
    thumb.tap("Apply fix", "Check: apply a fix")
    thumb.tap("Share, undo")
    thumb.tap("Undo", "Check: Undo")


def colonist_work(thumb):
    pick_skill(thumb, "Mining")
    thumb.tap("Roll", "Check: Roll a banked yield")
    thumb.tap("Colony", "Open the colony")
    thumb.type("Food", range(20, 90), "Change the stock")
    thumb.tap("Mining: Triumph", "Bank a called tier")
    thumb.tap("Back", "Go back to the roll screen")


def other_dice(thumb):
    pick_skill(thumb, "Social")
    thumb.tap("Roll", "Check: Roll")
    thumb.tap("Real dice")
    thumb.tap("Roll")
    thumb.tap(str(rng.randint(1, 10)))
    thumb.tap(str(rng.randint(1, 10)), "Check: the last real die")
    thumb.tap("Real dice")
    thumb.tap("Other dice", "Open a panel")
    thumb.tap(rng.choice(("d4", "d12", "d20", "d100", "3d10")), "Plain dice")


def panic(thumb):
    thumb.tap("Stress")
    thumb.tap("Panic Check", "Check: Panic Check")


def sheet(thumb):
    name = rng.choice(COLONISTS)
    thumb.tap(name)
    thumb.tap(name, "Open a sheet to read")
    thumb.tap("Gun", "Set up a roll from the sheet")


def colonist_board(thumb):
    thumb.tap("Board", "Open the board")
    thumb.tap(f"Hit points of {rng.choice(RAIDERS)}", "Open the pad for hit points")
    thumb.tap(str(rng.randint(3, 9)), "Tap a digit")
    thumb.tap("Take damage", "Check: called damage")
    thumb.tap("End the round", "Check: End the round")
    thumb.tap(rng.choice(RAIDERS), "Go from the board to a roller")
    thumb.tap("Status")
    thumb.pick("Add a condition", "Slowed", "Add a condition")
    thumb.tap("Status")
    thumb.tap("Lift Slowed", "Lift a condition")


def pool_attack(thumb):
    thumb.open("#menu")
    thumb.tap("Switch to What", "Switch games")
    thumb.tap(rng.choice(OGRES))
    thumb.tap(rng.choice(ARCHERS), "Pool: switch character")
    thumb.tap("Sneak")
    thumb.tap("Longbow", "Pool: pick a named check")
    pick_foe(thumb, OGRES, "Pool: change the target")
    thumb.pick("Trade", "", "Pool: change the trade")
    thumb.tap("Roll", "Pool: Roll an attack")
    roll_until(thumb, "Damage")
    thumb.tap("Damage", "Pool: Damage")
    thumb.tap("Hit points of")
    thumb.tap(str(rng.randint(6, 9)))
    thumb.tap("Take damage", "Pool: called damage")


def pool_contest(thumb):
    thumb.tap("Sneak")
    thumb.tap("Roll", "Pool: Roll")
    thumb.pick("Target", "Opposed check|Group check|New extended task|New chase")
    thumb.tap("Roll", "Pool: Roll a contest")
    thumb.pick("Target", "No target")


def pool_fight(thumb):
    thumb.tap("Initiative for all", "Pool: initiative for all")
    thumb.tap("Next", "Pool: Next")
    thumb.tap("Board", "Pool: open the board")
    thumb.tap("Turn order")
    thumb.tap("End the fight", "Pool: End the fight")
    thumb.open("#pool")


def large_pool(thumb):
    size, luck = rng.randint(80, 98), rng.randint(0, 20)
    thumb.open(f"#pool?attribute={size}d6&cap=none&luck={luck}&target={size * 4}&attack=1")
    thumb.tap("Extra: more", "Pool: add a die to 80d6 or more")
    thumb.tap("Roll", "Pool: Roll 80d6 or more")
    thumb.tap("More")
    thumb.tap("Chart", "Pool: open its chart")


def pages(thumb):
    faces = f"{rng.randint(1, 10)},{rng.randint(1, 10)}"
    thumb.open(f"#check?dice={faces}&label={rng.randrange(10**6)}", "Open a result’s link")
    thumb.tap("Menu", "Open the menu")
    thumb.tap("Log", "Open the log")
    thumb.type("Search", (*COLONISTS, *ARCHERS, "mining"), "Search the log")
    thumb.open("#menu")
    thumb.tap("Characters", "Open the characters")
    thumb.tap(f"Edit {rng.choice(COLONISTS)}", "Open a sheet to edit")
    thumb.type("Vigor", range(4), "Edit a sheet")
    thumb.open(f"#ask?skill=mining&label={rng.randrange(10**6)}")
    thumb.tap("Show the QR code", "Show a QR code")
    thumb.open("#import")
    thumb.type("Or paste", (ROOK, TALLY, STALKER))
    thumb.tap("Open what I pasted", "Read a pasted character")


SCENES = (
    colonist_attack,
    colonist_work,
    other_dice,
    panic,
    sheet,
    colonist_board,
    pool_attack,
    pool_contest,
    pool_fight,
    large_pool,
    pages,
)


# What depends on how many are in play.
CROWDED_SCENES = (colonist_attack, colonist_board, pool_attack, pool_fight)
