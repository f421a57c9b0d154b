"""The fields of a d6 pool."""

from htpy import Node

from tableside.play.forms import TIMES
from tableside.play.pool import FROM_SHEET
from tableside.rules.woin import Attribute, ExtendedTask, Gear, Modifier, Pool, Rating, Scale, Ties
from tableside.rules.woin.tables import POWERS, lowest_score
from tableside.rules.words import signed
from tableside.table.adventurers import Adventurer
from tableside.table.table import Settings
from tableside.views.controls import (
    Options,
    including,
    number,
    pairs,
    select,
    stepper,
    titled,
    toggle,
)
from tableside.views.regions import widget

TABLED_DICE = 13
GEAR: Options = tuple(
    (gear, f"{signed(gear.dice)} {gear.title()}".removeprefix("+0 ")) for gear in Gear
)
ATTRIBUTES: Options = tuple((each, each.upper()) for each in Attribute)
CAPS: Options = (
    ("grade", "By grade"),
    ("none", "No cap"),
    *((cap, f"{cap}d6") for cap in range(1, 21)),
)
_TIES: Options = ((Ties.SUCCEED, "Succeeds"), (Ties.FAIL, "Fails"))
_COUNTED = (Modifier.HELPER, Modifier.RANGE)


def scores(dice: int) -> str:
    return f"{lowest_score(dice)}–{lowest_score(dice + 1) - 1}" if dice else "0"


_DICE: Options = tuple((f"{n}d6", f"{n}d6 ({scores(n)})") for n in range(TABLED_DICE + 1))


def rating(control: str, label: str, value: Rating, named: Options = (), name: str = "") -> Node:
    """One list offers the sheet's entries, then dice with the scores that give them."""
    dice = f"{value.dice}d6"
    if not name:
        return select(control, label, dice, (*named, *including(_DICE, dice)))
    # A link may name something that this sheet lacks, or give it other dice.
    key, shown = FROM_SHEET + name, f"{dice} {name.upper() if name in tuple(Attribute) else name}"
    others = tuple(option for option in named if option[0] != key)
    return select(control, label, key, ((key, shown), *others, *_DICE))


def attribute(pool: Pool, adventurer: Adventurer) -> Node:
    known = adventurer.attributes
    listed = [
        each for each in Attribute if each in known or not (adventurer.name or each in POWERS)
    ]
    named = tuple(
        (FROM_SHEET + each, f"{f'{known[each].dice}d6' if each in known else '…'} {each.upper()}")
        for each in listed
    )
    return rating("pool.rating attribute", "Attribute", pool.attribute, named, pool.uses or "")


def skill(pool: Pool, adventurer: Adventurer) -> Node:
    named = {
        FROM_SHEET + each.title: f"{each.rating.dice}d6 {each.title}" for each in adventurer.skills
    }
    return rating("pool.rating skill", "Skill", pool.skill, tuple(named.items()), pool.trained)


def target(setup: Pool | ExtendedTask) -> tuple[Node, Node]:
    return (
        _benchmark(setup.scale, setup.target, optional=isinstance(setup, Pool)),
        number("forms.change", setup, "target", start=setup.scale.benchmarks[1].number),
    )


@widget
def _benchmark(scale: Scale, chosen: int | None, *, optional: bool) -> Node:
    named = {each.number: scale.name_of(each.number) for each in scale.benchmarks}
    options: Options = ((None, "No target"), *named.items()) if optional else (*named.items(),)
    return select("forms.change target", "Benchmark", chosen, including(options, chosen))


def modifiers(pool: Pool) -> Node:
    fields = []
    for each in Modifier:
        control, count = f"forms.modifier {each}", pool.modifiers.count(each)
        label = f"{each.label.capitalize()} {signed(each.dice)}"
        if each in _COUNTED:
            fields.append(stepper(control, label, count, TIMES.low, TIMES.high))
        else:
            fields.append(toggle(control, label, count > 0))
    return pairs(*fields)


def table_rules(prefix: str, rules: Pool | Settings) -> tuple[Node, ...]:
    return (
        select(f"{prefix} scale", "Benchmark scale", rules.scale, titled(Scale)),
        select(f"{prefix} ties", "A tie", rules.ties, _TIES),
        toggle(f"{prefix} gearmasters", "Gearmasters", rules.gearmasters, "gear passes the cap"),
        toggle(f"{prefix} cinematic", "Cinematic Mode", rules.cinematic, "gear passes the skill"),
    )
