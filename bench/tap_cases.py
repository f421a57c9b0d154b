"""The actions to time. Each case plays on for as long as it is asked, and yields its times."""

from itertools import cycle
from typing import NamedTuple

from bench.thumb import dice
from tableside.core import cast
from tableside.core.records import new_id
from tableside.core.table import Table
from tableside.games.colonist.colony import Colony, Project
from tableside.games.colonist.sheet import CarriedWeapon
from tableside.rules.colonist import Attribute, Skill
from tests.games.woin.texts import ROOK, STALKER, TALLY
from tests.support.tables import archer, colonist, monster

COLONISTS = ("Ada", "Bo", "Cy", "Dee", "Eli")
RAIDERS = ("Raider 1", "Raider 2", "Raider 3")
ARCHERS = ("Kara", "Lio", "Mira", "Noor")
OGRES = ("Ogre 1", "Ogre 2", "Ogre 3", "Ogre 4")
SCREENS = ("menu", "characters", "gm", "ask", "import", "about", "opposed", "extended")


def _fighter(name, **fields):
    return colonist(
        name,
        attributes={each: dice.randint(0, 3) for each in Attribute},
        skills={each: dice.randint(10, 30) for each in Skill},
        weapons=[CarriedWeapon(id=new_id(), name="Gun", damage=dice.randint(4, 8), ranged=True)],
        armor=dice.randint(0, 2),
        **fields,
    )


def _ogre(name):
    defenses = {"melee": dice.randint(8, 14), "ranged": dice.randint(8, 14)}
    return monster(name, dice.randint(5, 9), health=900, soak=dice.randint(0, 5), defenses=defenses)


def table_of_eight():
    """Eight in play in each game, and a colony. The enemies outlast the run, so hits move HP."""
    return cast.joined(
        Table().put(
            Colony(food=50), Project(id=new_id(), name="Wall", cost=dice.randint(150, 300))
        ),
        *map(_fighter, COLONISTS),
        *(_fighter(name, enemy=True, own_hp=900) for name in RAIDERS),
        *(archer(name, grade=dice.randint(5, 8), health=900) for name in ARCHERS),
        *map(_ogre, OGRES),
    )


class Case(NamedTuple):
    name: str
    start: str
    play: object
    must_hold: bool


CASES = []


def case(name, start, *, must_hold=False):
    return lambda play: CASES.append(Case(name, start, play, must_hold))


def in_turn(names):
    return cycle(dice.sample(list(names), len(names)))


def skills():
    return in_turn([each.title() for each in Skill])


def pool_link(low, high, luck=5):
    size = dice.randint(low, high)
    return (
        f"#pool?attribute={size}d6&cap=none&luck={dice.randint(0, luck)}&target={size * 4 + 3}"
        f"&attack={dice.randint(0, 1)}&label={dice.randrange(10**6)}"
    )


def shooting(thumb, name):
    thumb.tap(name)
    thumb.tap("Shooting")
    thumb.pick("Victim", "Raider")


def aiming(thumb, name):
    thumb.tap(name)
    thumb.tap("Longbow")
    thumb.pick("Target", "Ogre")


# The Colonist check.


@case("Check: Roll", "#check", must_hold=True)
def _(thumb):
    for skill in in_turn(("Medical", "Social", "Animals")):
        thumb.tap(skill)
        thumb.type("Edges", 0, 1, 2)
        yield thumb.timed.tap("Roll")


@case("Check: Roll, with no press", "#check")
def _(thumb):
    for skill in in_turn(("Medical", "Social", "Animals")):
        thumb.tap(skill)
        yield thumb.timed.activate("Roll")


@case("Check: Roll an attack", "#check", must_hold=True)
def _(thumb):
    for name in COLONISTS:
        shooting(thumb, name)
    for name in in_turn(COLONISTS):
        thumb.tap(name)
        yield thumb.timed.tap("Roll")


@case("Check: Roll a banked yield", "#check", must_hold=True)
def _(thumb):
    for skill in in_turn(("Mining", "Cooking", "Construction")):
        thumb.tap(skill)
        yield thumb.timed.tap("Roll")


@case("Check: switch character", "#check", must_hold=True)
def _(thumb):
    for name, skill in zip(COLONISTS, skills(), strict=False):
        thumb.tap(name)
        thumb.tap(skill)
        thumb.tap("Roll")
    thumb.tap(RAIDERS[0])
    for name in cycle(COLONISTS + RAIDERS):
        yield thumb.timed.tap(name)


@case("Check: pick a skill", "#check", must_hold=True)
def _(thumb):
    for skill in skills():
        thumb.tap(dice.choice(COLONISTS))
        thumb.tap("Social" if skill == "Medical" else "Medical")
        yield thumb.timed.tap(skill)


@case("Check: change Edges or Banes", "#check", must_hold=True)
def _(thumb):
    for name in cycle(("Edges", "Banes")):
        yield thumb.timed.type(name, *range(4))


@case("Check: change the victim", "#check", must_hold=True)
def _(thumb):
    shooting(thumb, dice.choice(COLONISTS))
    while True:
        yield thumb.timed.pick("Victim", "Raider")


@case("Check: Aim", "#check")
def _(thumb):
    for name in in_turn(COLONISTS):
        shooting(thumb, name)
        yield thumb.timed.tap("Aim")


@case("Check: Push", "#check")
def _(thumb):
    for name in in_turn(COLONISTS):
        shooting(thumb, name)
        thumb.tap("Roll")
        yield thumb.timed.tap("Push")


@case("Check: apply a fix", "#check")
def _(thumb):
    while True:
        thumb.tap("Roll")
        thumb.tap("Fix")
        thumb.type("Banes", 1, 2, 3)
        yield thumb.timed.tap("Apply fix")


@case("Check: Undo", "#check")
def _(thumb):
    shooting(thumb, dice.choice(COLONISTS))
    while True:
        thumb.tap("Roll")
        thumb.tap("Share, undo")
        yield thumb.timed.tap("Undo")


@case("Check: open More", "#check")
def _(thumb):
    while True:
        yield thumb.timed.tap("More")
        thumb.tap("Close")


@case("Check: Panic Check", "#check")
def _(thumb):
    for name in in_turn(COLONISTS):
        thumb.tap(name)
        thumb.tap("Stress")
        yield thumb.timed.tap("Panic Check")


@case("Check: called damage", "#check")
def _(thumb):
    for name in in_turn(COLONISTS):
        thumb.tap(name)
        thumb.tap("Stress")
        thumb.type("Amount called", 3, 4, 5)
        yield thumb.timed.tap("Take damage")


@case("Check: the last real die", "#check")
def _(thumb):
    thumb.tap("Social")
    while True:
        thumb.tap("Real dice")
        thumb.tap("Roll")
        thumb.tap(str(dice.randint(1, 10)))
        time = thumb.timed.tap(str(dice.randint(1, 10)))
        thumb.tap("Real dice")
        yield time


@case("Colony: change the stock", "#colony")
def _(thumb):
    while True:
        yield thumb.timed.type("Food", *range(20, 90))


@case("Colony: open the page", "#check")
def _(thumb):
    while True:
        yield thumb.timed.open("#colony")
        thumb.tap("Back")


# The d6 pool.


@case("Pool: Roll", "#pool", must_hold=True)
def _(thumb):
    for name in in_turn(ARCHERS):
        thumb.tap(name)
        thumb.tap(dice.choice(("Sneak", "Track")))
        yield thumb.timed.tap("Roll")


@case("Pool: Roll an attack", "#pool", must_hold=True)
def _(thumb):
    for name in in_turn(ARCHERS):
        aiming(thumb, name)
        thumb.type("Extra", -1, 0, 1, 2)
        yield thumb.timed.tap("Roll")


@case("Pool: Damage", "#pool", must_hold=True)
def _(thumb):
    for name in ARCHERS:
        aiming(thumb, name)
    for name in in_turn(ARCHERS):
        thumb.tap(name)
        thumb.tap("Roll")
        if thumb.sees("Damage"):
            yield thumb.timed.tap("Damage")


@case("Pool: Roll up to 20d6 + 5 LUC", "#pool", must_hold=True)
def _(thumb):
    while True:
        thumb.open(pool_link(1, 20))
        yield thumb.timed.tap("Roll")


@case("Pool: switch character", "#pool", must_hold=True)
def _(thumb):
    for name in ARCHERS:
        aiming(thumb, name)
        thumb.tap("Roll")
    thumb.tap(OGRES[-1])
    for name in cycle(ARCHERS + OGRES):
        yield thumb.timed.tap(name)


@case("Pool: pick a named check", "#pool", must_hold=True)
def _(thumb):
    thumb.tap(dice.choice(ARCHERS))
    thumb.tap("Other")
    for check in in_turn(("Longbow", "Sneak", "Track")):
        yield thumb.timed.tap(check)


@case("Pool: change the victim or target", "#pool", must_hold=True)
def _(thumb):
    aiming(thumb, dice.choice(ARCHERS))
    for pattern in cycle((r"\d+$", "Ogre")):
        yield thumb.timed.pick("Target", pattern)


@case("Pool: change the trade", "#pool", must_hold=True)
def _(thumb):
    for name in in_turn(ARCHERS):
        aiming(thumb, name)
        yield thumb.timed.pick("Trade")


@case("Pool: change Extra or LUC", "#pool", must_hold=True)
def _(thumb):
    for name in in_turn(ARCHERS):
        aiming(thumb, name)
        yield thumb.timed.type("Extra", *range(-2, 4))
        yield thumb.timed.type("LUC", *range(3))


@case("Pool: called damage", "#pool")
def _(thumb):
    for name in in_turn(ARCHERS):
        thumb.tap(name)
        thumb.tap("LUC 3")
        thumb.type("Amount called", *range(6, 20))
        yield thumb.timed.tap("Take damage")


def in_contest(*options):
    def play(thumb):
        thumb.tap(ARCHERS[0])
        thumb.tap("Sneak")
        for option in cycle(options):
            thumb.pick("Target", option)
            time = thumb.timed.tap("Roll")
            thumb.pick("Target", "No target")
            yield time

    return play


case("Pool: Roll an opposed check", "#pool")(in_contest("Opposed check"))
case("Pool: Roll a group check", "#pool")(in_contest("Group check"))
case("Pool: Roll a task or a chase", "#pool")(in_contest("New extended task", "New chase"))


@case("Pool: initiative for eight", "#pool")
def _(thumb):
    while True:
        time = thumb.timed.tap("Initiative for all")
        thumb.tap("Undo")
        yield time


@case("Pool: Next", "#pool")
def _(thumb):
    thumb.tap("Initiative for all")
    while True:
        yield thumb.timed.tap("Next")


@case("Pool: Roll up to 100d6 + 20 LUC", "#pool")
def _(thumb):
    while True:
        thumb.open(pool_link(80, 100, 20))
        yield thumb.timed.tap("Roll")


@case("Pool: change the extra dice of up to 100d6", "#pool")
def _(thumb):
    while True:
        thumb.open(pool_link(80, 98, 20))
        yield thumb.timed.type("Extra", -2, -1, 1, 2)


@case("Pool: open the chart", "#pool")
def _(thumb):
    while True:
        thumb.open(pool_link(1, 100))
        thumb.tap("More")
        yield thumb.timed.tap("Chart")


@case("Pool: a countdown's turn", "#pool")
def _(thumb):
    for size in in_turn(range(1, 21)):
        thumb.open(f"#countdown?pool={size}")
        yield thumb.timed.tap("Roll")


@case("Pool: read a pasted character", "#pool")
def _(thumb):
    for text in in_turn((ROOK, TALLY, STALKER)):
        thumb.open("#import")
        thumb.type("Or paste", text)
        yield thumb.timed.tap("Open what I pasted")
        thumb.open("#menu")


# Both games.


@case("Plain dice", "#check")
def _(thumb):
    for die in in_turn(("d4", "d6", "d12", "d20", "d100", "3d10")):
        if not thumb.sees(die):
            thumb.tap("Other dice")
        yield thumb.timed.tap(die)


@case("Log: open the page", "#check")
def _(thumb):
    while True:
        thumb.tap("Roll")
        yield thumb.timed.open("#log")
        thumb.tap("Back")


@case("Log: answer a search", "#log")
def _(thumb):
    while True:
        yield thumb.timed.type("Search", *COLONISTS, *ARCHERS, "mining", "success")


@case("Open a result's link", "#check")
def _(thumb):
    while True:
        faces = f"{dice.randint(1, 10)},{dice.randint(1, 10)}"
        yield thumb.timed.open(f"#check?dice={faces}&label={dice.randrange(10**6)}")


@case("Switch games", "#check")
def _(thumb):
    for link in cycle(("#pool", "#check")):
        yield thumb.timed.open(link)


@case("Open another screen", "#check")
def _(thumb):
    for screen in in_turn(SCREENS):
        yield thumb.timed.open(f"#{screen}")


@case("Edit a sheet", "#check")
def _(thumb):
    thumb.open("#characters")
    thumb.tap(f"Edit {dice.choice(COLONISTS)}")
    for skill in skills():
        yield thumb.timed.type(skill, *range(31))


@case("Show a QR code", "#check")
def _(thumb):
    while True:
        thumb.open(f"#ask?skill=mining&label={dice.randrange(10**6)}")
        yield thumb.timed.tap("Show the QR code")
