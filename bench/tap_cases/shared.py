"""What both games have."""

from itertools import cycle

from bench.tap_cases.scene import ARCHERS, COLONISTS, Cases, in_turn, skills
from bench.thumb import dice

SCREENS = ("menu", "characters", "gm", "ask", "import", "about", "opposed", "extended")
CASES = Cases()


@CASES.add("Plain dice", "#check")
def _(thumb):
    for die in in_turn(("d4", "d6", "d12", "d20", "d100", "3d10")):
        if not thumb.sees(die):
            thumb.tap("Other dice")
        yield thumb.timed.tap(die)


@CASES.add("Log: open the page", "#check")
def _(thumb):
    while True:
        thumb.tap("Roll")
        yield thumb.timed.open("#log")
        thumb.tap("Back")


@CASES.add("Log: answer a search", "#log")
def _(thumb):
    while True:
        yield thumb.timed.type("Search", *COLONISTS, *ARCHERS, "mining", "success")


@CASES.add("Open a result's link", "#check")
def _(thumb):
    while True:
        faces = f"{dice.randint(1, 10)},{dice.randint(1, 10)}"
        yield thumb.timed.open(f"#check?dice={faces}&label={dice.randrange(10**6)}")


@CASES.add("Switch games", "#check")
def _(thumb):
    for link in cycle(("#pool", "#check")):
        yield thumb.timed.open(link)


@CASES.add("Open another screen", "#check")
def _(thumb):
    for screen in in_turn(SCREENS):
        yield thumb.timed.open(f"#{screen}")


@CASES.add("Edit a sheet", "#check")
def _(thumb):
    thumb.open("#characters")
    thumb.tap(f"Edit {dice.choice(COLONISTS)}")
    for skill in skills():
        yield thumb.timed.type(skill, *range(31))


@CASES.add("Show a QR code", "#check")
def _(thumb):
    while True:
        thumb.open(f"#ask?skill=mining&label={dice.randrange(10**6)}")
        yield thumb.timed.tap("Show the QR code")
