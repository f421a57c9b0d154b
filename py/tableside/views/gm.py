"""The GM's screen: what each adjustment does to the odds, and a reference drawn from the rules."""

import htpy as h
from htpy import Element, Node

from tableside.play import routes
from tableside.play.state import App
from tableside.rules.colonist import Check, Mode, Skill
from tableside.rules.colonist import tables as colonist
from tableside.rules.colonist.panic import BREAKS
from tableside.rules.woin import Gear, Modifier, Scale
from tableside.rules.woin import tables as woin
from tableside.rules.words import percent, signed
from tableside.views import frame
from tableside.views.check import outcome_names
from tableside.views.controls import hint, table
from tableside.views.pool_fields import TABLED_DICE, scores
from tableside.views.regions import Group, region

_ADJUSTMENTS: dict[str, dict[str, object]] = {
    "Double Bane": {"banes": 2},
    "Impaired": {"mode": Mode.IMPAIRED},
    "Bane": {"banes": 1},
    "Plain": {},
    "Edge": {"edges": 1},
    "Augmented": {"mode": Mode.AUGMENTED},
    "Double Edge": {"edges": 2},
}
_TABLED_GRADES = range(1, 41)


def screen(app: App) -> Group:
    plain = app.next_check.but(edges=0, banes=0, mode=Mode.NORMAL)
    topics = (_topic(key, is_open=app.panel == key) for key in _TOPICS)
    return frame.page(app, "For the GM", routes.home(app), _side_by_side(plain), *topics)


@region
def _side_by_side(plain: Check) -> Element:
    names = outcome_names(plain)
    rows = (
        (name, *(percent(chance, 1) for chance in plain.updated(changes).odds().values()))
        for name, changes in _ADJUSTMENTS.items()
    )
    caption = f"{plain.title} at {signed(plain.modifier)}" + f", DC {plain.dc}" * bool(plain.dc)
    return h.section("#side-by-side")[table(caption, ("With", *names.values()), rows)]


@region
def _topic(key: str, *, is_open: bool) -> Element:
    title, content = _TOPICS[key]
    opener = h.button(".topic", data_do=f"forms.panel {key}", aria_expanded=str(is_open).lower())
    return h.section(id=f"topic-{key}")[h.h2[opener[title]], is_open and content()]


def _tiers() -> Node:
    low, high = colonist.SUCCESS_FROM, colonist.TRIUMPH_FROM
    totals = (f"up to {low - 1}", f"{low}–{high - 1}", f"{high} and up")
    rows = zip(totals, colonist.MEANINGS.items(), strict=True)
    return [
        table(
            "2d10 + attribute + skill",
            ("Tier", "Total", "Meaning"),
            ((tier.title(), total, meaning) for total, (tier, meaning) in rows),
        ),
        h.p[
            "Set difficulty with the situation, not a number. Give an easy task an Edge, or skip "
            "the roll. Give a hard one a Bane, or a steeper price for a Struggle. Keep the "
            "Doubles for extremes."
        ],
        table(
            "Panic Check: d6 + Stress",
            ("Result", "From", "Effect"),
            ((row.name, row.lowest, row.effect) for row in BREAKS),
        ),
    ]


def _skills() -> Node:
    rows = ((skill.title(), skill.attribute.title(), skill.covers) for skill in Skill)
    return [
        table("The twelve skills", ("Skill", "Attribute", "For"), rows),
        hint(f"Each full {colonist.POINTS_PER_BAND} skill points give +1."),
    ]


def _scores() -> Node:
    rows = (
        (scores(dice), f"{dice}d6", woin.static_value(dice)) for dice in range(1, TABLED_DICE + 1)
    )
    return table("Attributes and skills alike", ("Score", "Dice", "Static value"), rows)


def _benchmarks() -> Node:
    return [
        [
            table(f"{each.title()} scale", ("Benchmark", "Number"), each.benchmarks)
            for each in Scale
        ],
        hint("A Trivial task needs no roll."),
    ]


def _grades() -> Node:
    grades: dict[int, list[int]] = {}
    for grade in _TABLED_GRADES:
        grades.setdefault(woin.cap_for(grade), []).append(grade)
    rows = (
        (f"{span[0]}–{span[-1]}" if span[1:] else span[0], f"{cap}d6")
        for cap, span in grades.items()
    )
    return table("A player character’s largest pool", ("Grade", "Cap"), rows)


def _equipment() -> Node:
    return [
        table(
            "Equipment", ("Quality", "Dice"), ((each.title(), signed(each.dice)) for each in Gear)
        ),
        hint("Equipment gives no more dice than the skill does."),
        table(
            "After the cap",
            ("Modifier", "Dice"),
            ((each.label.capitalize(), signed(each.dice)) for each in Modifier),
        ),
    ]


_TOPICS = {
    "tiers": ("Colonist tiers, difficulty and Panic", _tiers),
    "skills": ("Colonist skills", _skills),
    "scores": ("Pool scores and static values", _scores),
    "benchmarks": ("Pool benchmarks", _benchmarks),
    "grades": ("Pool grades", _grades),
    "equipment": ("Pool equipment and modifiers", _equipment),
}
