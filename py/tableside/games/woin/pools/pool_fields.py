"""The fields of a d6 pool."""

from fractions import Fraction

from tableside.core.model.state import App, Control
from tableside.core.play import forms
from tableside.games.woin.characters import luck
from tableside.games.woin.characters.sheet import Adventurer
from tableside.games.woin.pools import picks
from tableside.games.woin.pools.picks import FROM_SHEET, TIMES
from tableside.games.woin.pools.seat import PoolForm
from tableside.rules.woin import Attribute, ExtendedTask, Gear, GroupCheck, Modifier, Pool, Rating
from tableside.rules.woin.tables import lowest_score
from tableside.rules.words import signed
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import Options, including, number, pairs, select, stepper, toggle
from tableside.ui.drawing.html import Element, Node
from tableside.ui.drawing.regions import cached, region
from tableside.ui.rolls import forecast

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


def skills_of(sheet: Adventurer) -> Options:
    return (("", "None"), *((each.id, each.title) for each in sheet.skills))


def scores(dice: int) -> str:
    return f"{lowest_score(dice)}–{lowest_score(dice + 1) - 1}" if dice else "0"


_DICE: Options = (
    ("0d6", "None"),
    *((f"{n}d6", f"{n}d6 ({scores(n)})") for n in range(1, TABLED_DICE + 1)),
)


def _rating(
    control: Control, label: str, value: Rating, entries: Options, picked: tuple[str, str] | None
) -> Node:
    """One list offers the sheet's entries, then dice with the scores that give them."""
    dice = f"{value.dice}d6"
    if picked is None:
        return select(control, label, dice, (*entries, *including(_DICE, dice)))
    # A link may name something that this sheet lacks, or give it other dice.
    key, name = FROM_SHEET + picked[0], picked[1]
    others = (option for option in entries if option[0] != key)
    return select(control, label, key, ((key, f"{dice} {name}"), *others, *_DICE))


def _asked_for(form: PoolForm, name: str, label: str) -> Node:
    return select(
        picks.learn(form.id, name), f"Your {label}", None, ((None, "Pick its dice"), *_DICE)
    )


def attribute(form: PoolForm, pool: Pool) -> Node:
    known = form.sheet.attributes
    if form.seat and pool.uses and pool.uses not in known:
        return _asked_for(form, "attribute", pool.uses.upper())
    entries = tuple(
        (FROM_SHEET + each, f"{known[each].dice}d6 {each.upper()}")
        for each in Attribute
        if each in known
    )
    picked = (pool.uses, pool.uses.upper()) if pool.uses else None
    return _rating(
        picks.set_rating(form.id, "attribute"), "Attribute", pool.attribute, entries, picked
    )


def skill(form: PoolForm, pool: Pool) -> Node:
    sheet = form.sheet
    skill = sheet.skill_named(pool.trained)
    # On a character's own sheet, a skill that is not listed is one that they lack.
    if form.seat and pool.trained and sheet.is_nobody and not skill:
        return _asked_for(form, "skill", pool.trained)
    entries = tuple(
        (FROM_SHEET + each.id, f"{each.rating.dice}d6 {each.title}") for each in sheet.skills
    )
    picked = (skill.id if skill else "", pool.trained) if pool.trained else None
    return _rating(picks.set_rating(form.id, "skill"), "Skill", pool.skill, entries, picked)


def ratings(form: PoolForm, pool: Pool) -> tuple[Node, ...]:
    return (
        attribute(form, pool),
        skill(form, pool),
        select(forms.change(form.id, "gear"), "Gear", pool.gear, GEAR),
    )


def luck_field(form: PoolForm, dice: int, name: str = "luck") -> Node:
    return stepper(luck.set_luck(form.id, name), "LUC", dice, 0, luck.most_for(form))


@cached
def trade(form: str, pool: Pool) -> Node:
    """Each trade that can be made, with the damage that it is worth on average."""
    means = pool.trades()
    options = tuple(
        (dice, _trade_option(pool, dice, means.get(dice)))
        for dice in range(max(pool.most_trade, pool.trade) + 1)
    )
    control, heading = forms.change(form, "trade"), "Damage on average" if means else "Dice"
    return select(control, "Trade for damage", pool.trade, (), ((heading, options),))


def _trade_option(pool: Pool, dice: int, mean: Fraction | None) -> str:
    words = f"{dice}d6" if dice else "None"
    if mean is None:
        return words
    words += f": {float(mean):.1f}"
    # The closed list has no room for the word, and the line above Roll names a better trade.
    return f"{words}, best" if pool.trade != dice == pool.best_trade else words


def modifier(form: PoolForm, pool: Pool, each: Modifier) -> Node:
    control, count = picks.set_modifier(form.id, each), pool.modifiers.count(each)
    label = f"{each.label.capitalize()} {signed(each.dice)}"
    if each.stacks:
        return stepper(control, label, count, TIMES.low, TIMES.high)
    return toggle(control, label, count > 0)


def modifiers(form: PoolForm, pool: Pool) -> Node:
    return pairs(
        *(modifier(form, pool, each) for each in sorted(Modifier, key=lambda each: each.stacks))
    )


@region
def pool_size(words: str, dice: int) -> Element:
    return h.p("#pool-size.known", data_dice=dice)[words]


def caveats(app: App, form: PoolForm) -> str:
    """Why the form's pool may not be what the sheet and the usual rules give."""
    if not (form.seat or isinstance(form.setup, Pool)):
        return ""
    pool = picks.pool_of(app, form)
    return forecast.phrase(
        picks.is_off_sheet(app, form) and forecast.OFF_SHEET,
        pool.gearmasters and "Gearmasters",
        pool.cinematic and "Cinematic",
    )


def target_field(setup: ExtendedTask | GroupCheck, control: Control) -> Node:
    return number(control, setup, "target", setup.scale.name_of(setup.target) or "Target")
