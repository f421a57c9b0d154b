"""The Colonist check."""

from itertools import cycle

from bench.tap_cases.scene import COLONISTS, RAIDERS, Cases, in_turn, skills
from bench.thumb import dice

CASES = Cases()


def shooting(thumb, name):
    thumb.tap(name)
    thumb.tap("Shooting")
    thumb.pick("Victim", "Raider")


@CASES.add("Check: Roll", "#check", must_hold=True)
def _(thumb):
    for skill in in_turn(("Medical", "Social", "Animals")):
        thumb.tap(skill)
        thumb.type("Edges", 0, 1, 2)
        yield thumb.timed.tap("Roll")


@CASES.add("Check: Roll, with no press", "#check")
def _(thumb):
    for skill in in_turn(("Medical", "Social", "Animals")):
        thumb.tap(skill)
        yield thumb.timed.activate("Roll")


@CASES.add("Check: Roll an attack", "#check", must_hold=True)
def _(thumb):
    for name in COLONISTS:
        shooting(thumb, name)
    for name in in_turn(COLONISTS):
        thumb.tap(name)
        yield thumb.timed.tap("Roll")


@CASES.add("Check: Roll a banked yield", "#check", must_hold=True)
def _(thumb):
    for skill in in_turn(("Mining", "Cooking", "Construction")):
        thumb.tap(skill)
        yield thumb.timed.tap("Roll")


@CASES.add("Check: switch character", "#check", must_hold=True)
def _(thumb):
    for name, skill in zip(COLONISTS, skills(), strict=False):
        thumb.tap(name)
        thumb.tap(skill)
        thumb.tap("Roll")
    thumb.tap(RAIDERS[0])
    for name in cycle(COLONISTS + RAIDERS):
        yield thumb.timed.tap(name)


@CASES.add("Check: pick a skill", "#check", must_hold=True)
def _(thumb):
    for skill in skills():
        thumb.tap(dice.choice(COLONISTS))
        thumb.tap("Social" if skill == "Medical" else "Medical")
        yield thumb.timed.tap(skill)


@CASES.add("Check: change Edges or Banes", "#check", must_hold=True)
def _(thumb):
    for name in cycle(("Edges", "Banes")):
        yield thumb.timed.type(name, *range(4))


@CASES.add("Check: change the victim", "#check", must_hold=True)
def _(thumb):
    shooting(thumb, dice.choice(COLONISTS))
    while True:
        yield thumb.timed.pick("Victim", "Raider")


@CASES.add("Check: Aim", "#check")
def _(thumb):
    for name in in_turn(COLONISTS):
        shooting(thumb, name)
        yield thumb.timed.tap("Aim")


@CASES.add("Check: Push", "#check")
def _(thumb):
    for name in in_turn(COLONISTS):
        shooting(thumb, name)
        thumb.tap("Roll")
        yield thumb.timed.tap("Push")


@CASES.add("Check: apply a fix", "#check")
def _(thumb):
    while True:
        thumb.tap("Roll")
        thumb.tap("Fix")
        thumb.type("Banes", 1, 2, 3)
        yield thumb.timed.tap("Apply fix")


@CASES.add("Check: Undo", "#check")
def _(thumb):
    shooting(thumb, dice.choice(COLONISTS))
    while True:
        thumb.tap("Roll")
        thumb.tap("Share, undo")
        yield thumb.timed.tap("Undo")


@CASES.add("Check: open More", "#check")
def _(thumb):
    while True:
        yield thumb.timed.tap("More")
        thumb.tap("Close")


@CASES.add("Check: Panic Check", "#check")
def _(thumb):
    for name in in_turn(COLONISTS):
        thumb.tap(name)
        thumb.tap("Stress")
        yield thumb.timed.tap("Panic Check")


@CASES.add("Check: called damage", "#check")
def _(thumb):
    for name in in_turn(COLONISTS):
        thumb.tap(name)
        thumb.tap("Stress")
        thumb.type("Amount called", 3, 4, 5)
        yield thumb.timed.tap("Take damage")


@CASES.add("Check: the last real die", "#check")
def _(thumb):
    thumb.tap("Social")
    while True:
        thumb.tap("Real dice")
        thumb.tap("Roll")
        thumb.tap(str(dice.randint(1, 10)))
        time = thumb.timed.tap(str(dice.randint(1, 10)))
        thumb.tap("Real dice")
        yield time


@CASES.add("Colony: change the stock", "#colony")
def _(thumb):
    while True:
        yield thumb.timed.type("Food", *range(20, 90))


@CASES.add("Colony: open the page", "#check")
def _(thumb):
    while True:
        yield thumb.timed.open("#colony")
        thumb.tap("Back")
