"""The d6 pool."""

from itertools import cycle

from bench.tap_cases.scene import ARCHERS, OGRES, Cases, in_turn
from bench.thumb import dice
from tests.games.woin.texts import ROOK, STALKER, TALLY

CASES = Cases()


def pool_link(low, high, luck=5):
    size = dice.randint(low, high)
    return (
        f"#pool?attribute={size}d6&cap=none&luck={dice.randint(0, luck)}&target={size * 4 + 3}"
        f"&attack={dice.randint(0, 1)}&label={dice.randrange(10**6)}"
    )


def aiming(thumb, name):
    thumb.tap(name)
    thumb.tap("Longbow")
    thumb.pick("Target", "Ogre")


@CASES.add("Pool: Roll", "#pool", must_hold=True)
def _(thumb):
    for name in in_turn(ARCHERS):
        thumb.tap(name)
        thumb.tap(dice.choice(("Sneak", "Track")))
        yield thumb.timed.tap("Roll")


@CASES.add("Pool: Roll an attack", "#pool", must_hold=True)
def _(thumb):
    for name in in_turn(ARCHERS):
        aiming(thumb, name)
        thumb.type("Extra", -1, 0, 1, 2)
        yield thumb.timed.tap("Roll")


@CASES.add("Pool: Damage", "#pool", must_hold=True)
def _(thumb):
    for name in ARCHERS:
        aiming(thumb, name)
    for name in in_turn(ARCHERS):
        thumb.tap(name)
        thumb.tap("Roll")
        if thumb.sees("Damage"):
            yield thumb.timed.tap("Damage")


@CASES.add("Pool: Roll up to 20d6 + 5 LUC", "#pool", must_hold=True)
def _(thumb):
    while True:
        thumb.open(pool_link(1, 20))
        yield thumb.timed.tap("Roll")


@CASES.add("Pool: switch character", "#pool", must_hold=True)
def _(thumb):
    for name in ARCHERS:
        aiming(thumb, name)
        thumb.tap("Roll")
    thumb.tap(OGRES[-1])
    for name in cycle(ARCHERS + OGRES):
        yield thumb.timed.tap(name)


@CASES.add("Pool: pick a named check", "#pool", must_hold=True)
def _(thumb):
    thumb.tap(dice.choice(ARCHERS))
    thumb.tap("Other")
    for check in in_turn(("Longbow", "Sneak", "Track")):
        yield thumb.timed.tap(check)


@CASES.add("Pool: change the victim or target", "#pool", must_hold=True)
def _(thumb):
    aiming(thumb, dice.choice(ARCHERS))
    for pattern in cycle((r"\d+$", "Ogre")):
        yield thumb.timed.pick("Target", pattern)


@CASES.add("Pool: change the trade", "#pool", must_hold=True)
def _(thumb):
    for name in in_turn(ARCHERS):
        aiming(thumb, name)
        yield thumb.timed.pick("Trade")


@CASES.add("Pool: change Extra or LUC", "#pool", must_hold=True)
def _(thumb):
    for name in in_turn(ARCHERS):
        aiming(thumb, name)
        yield thumb.timed.type("Extra", *range(-2, 4))
        yield thumb.timed.type("LUC", *range(3))


@CASES.add("Pool: called damage", "#pool")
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


CASES.add("Pool: Roll an opposed check", "#pool")(in_contest("Opposed check"))
CASES.add("Pool: Roll a group check", "#pool")(in_contest("Group check"))
CASES.add("Pool: Roll a task or a chase", "#pool")(in_contest("New extended task", "New chase"))


@CASES.add("Pool: initiative for eight", "#pool")
def _(thumb):
    while True:
        time = thumb.timed.tap("Initiative for all")
        thumb.tap("Undo")
        yield time


@CASES.add("Pool: Next", "#pool")
def _(thumb):
    thumb.tap("Initiative for all")
    while True:
        yield thumb.timed.tap("Next")


@CASES.add("Pool: Roll up to 100d6 + 20 LUC", "#pool")
def _(thumb):
    while True:
        thumb.open(pool_link(80, 100, 20))
        yield thumb.timed.tap("Roll")


@CASES.add("Pool: change the extra dice of up to 100d6", "#pool")
def _(thumb):
    while True:
        thumb.open(pool_link(80, 98, 20))
        yield thumb.timed.type("Extra", -2, -1, 1, 2)


@CASES.add("Pool: open the chart", "#pool")
def _(thumb):
    while True:
        thumb.open(pool_link(1, 100))
        thumb.tap("More")
        yield thumb.timed.tap("Chart")


@CASES.add("Pool: a countdown's turn", "#pool")
def _(thumb):
    for size in in_turn(range(1, 21)):
        thumb.open(f"#countdown?pool={size}")
        yield thumb.timed.tap("Roll")


@CASES.add("Pool: read a pasted character", "#pool")
def _(thumb):
    for text in in_turn((ROOK, TALLY, STALKER)):
        thumb.open("#import")
        thumb.type("Or paste", text)
        yield thumb.timed.tap("Open what I pasted")
        thumb.open("#menu")
