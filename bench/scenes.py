"""The actions to time. The scenes are played in order, and each goes on from the one before."""

from bench.backups import ARCHERS, COLONISTS, OGRES, RAIDERS
from bench.thumb import dice
from tests.games.woin.texts import ROOK, STALKER, TALLY

MOST_ROLLS = 50


def roll_until(thumb, offer):
    for _ in range(MOST_ROLLS):
        if thumb.sees(offer):
            return
        thumb.tap("Roll")


def colonist_attack(thumb):
    thumb.open("#check")
    thumb.tap(dice.choice(RAIDERS))
    thumb.tap(dice.choice(COLONISTS), "Check: switch character")
    thumb.tap("Social")
    thumb.tap("Shooting", "Check: pick a skill")
    thumb.pick("Victim", "Raider", "Check: change the victim")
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
    thumb.tap("Mining")
    thumb.tap("Roll", "Check: Roll a banked yield")
    thumb.tap("Colony", "Open the colony")
    thumb.type("Food", range(20, 90), "Change the stock")
    thumb.tap("Mining: Triumph", "Bank a called tier")
    thumb.tap("Back", "Go back to the roll screen")


def other_dice(thumb):
    thumb.tap("Social")
    thumb.tap("Roll", "Check: Roll")
    thumb.tap("Real dice")
    thumb.tap("Roll")
    thumb.tap(str(dice.randint(1, 10)))
    thumb.tap(str(dice.randint(1, 10)), "Check: the last real die")
    thumb.tap("Real dice")
    thumb.tap("Other dice", "Open a panel")
    thumb.tap(dice.choice(("d4", "d12", "d20", "d100", "3d10")), "Plain dice")


def panic(thumb):
    thumb.tap("Stress")
    thumb.tap("Panic Check", "Check: Panic Check")


def colonist_board(thumb):
    thumb.open("#check")
    thumb.tap("Board", "Open the board")
    thumb.tap(f"Hit points of {dice.choice(RAIDERS)}", "Open the pad for hit points")
    thumb.tap(str(dice.randint(3, 9)), "Tap a digit")
    thumb.tap("Take damage", "Check: called damage")
    thumb.tap("End the round", "Check: End the round")
    thumb.tap(dice.choice(RAIDERS), "Go from the board to a roller")
    thumb.tap("Status")
    thumb.pick("Add a condition", "Slowed", "Add a condition")
    thumb.tap("Status")
    thumb.tap("Lift Slowed", "Lift a condition")


def pool_attack(thumb):
    thumb.open("#menu")
    thumb.tap("Switch to What", "Switch games")
    thumb.tap(dice.choice(OGRES))
    thumb.tap(dice.choice(ARCHERS), "Pool: switch character")
    thumb.tap("Sneak")
    thumb.tap("Longbow", "Pool: pick a named check")
    thumb.pick("Target", "Ogre", "Pool: change the target")
    thumb.pick("Trade", "", "Pool: change the trade")
    thumb.tap("Roll", "Pool: Roll an attack")
    roll_until(thumb, "Damage")
    thumb.tap("Damage", "Pool: Damage")
    thumb.tap("Hit points of")
    thumb.tap(str(dice.randint(6, 9)))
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
    thumb.tap(dice.choice(ARCHERS))
    thumb.tap("LUC 3")
    thumb.tap("Turn order")
    thumb.tap("End the fight")
    if thumb.sees("Close"):
        thumb.tap("Close")


def large_pool(thumb):
    size, luck = dice.randint(80, 98), dice.randint(0, 20)
    thumb.open(f"#pool?attribute={size}d6&cap=none&luck={luck}&target={size * 4}&attack=1")
    thumb.tap("Extra: more", "Pool: add a die to 80d6 or more")
    thumb.tap("Roll", "Pool: Roll 80d6 or more")
    thumb.tap("More")
    thumb.tap("Chart", "Pool: open its chart")


def pages(thumb):
    faces = f"{dice.randint(1, 10)},{dice.randint(1, 10)}"
    thumb.open(f"#check?dice={faces}&label={dice.randrange(10**6)}", "Open a result’s link")
    thumb.tap("Menu", "Open the menu")
    thumb.tap("Log", "Open the log")
    thumb.type("Search", (*COLONISTS, *ARCHERS, "mining"), "Search the log")
    thumb.open("#menu")
    thumb.tap("Characters", "Open the characters")
    thumb.tap(f"Edit {dice.choice(COLONISTS)}", "Open a sheet")
    thumb.type("Vigor", range(4), "Edit a sheet")
    thumb.open(f"#ask?skill=mining&label={dice.randrange(10**6)}")
    thumb.tap("Show the QR code", "Show a QR code")
    thumb.open("#import")
    thumb.type("Or paste", (ROOK, TALLY, STALKER))
    thumb.tap("Open what I pasted", "Read a pasted character")


SCENES = (
    colonist_attack,
    colonist_work,
    other_dice,
    panic,
    colonist_board,
    pool_attack,
    pool_contest,
    pool_fight,
    large_pool,
    pages,
)


# What depends on how many are in play.
CROWDED_SCENES = (colonist_attack, colonist_board, pool_attack, pool_fight)
