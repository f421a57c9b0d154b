"""A reference drawn from the rules."""

from tableside.core.model.state import App
from tableside.games.woin.pools.pool_fields import TABLED_DICE, scores
from tableside.rules.woin import Gear, Modifier, Scale, tables
from tableside.rules.words import signed
from tableside.ui.drawing.controls import hint, table
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Part
from tableside.ui.pages.topics import topics

_TABLED_GRADES = range(1, 41)


def page(app: App) -> list[Part]:
    return topics(
        app,
        {
            "Scores and static values": _scores,
            "Benchmarks": _benchmarks,
            "Grades": _grades,
            "Equipment and modifiers": _equipment,
        },
    )


def _scores() -> Node:
    rows = (
        (scores(dice), f"{dice}d6", tables.static_value(dice)) for dice in range(1, TABLED_DICE + 1)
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
        grades.setdefault(tables.cap_for(grade), []).append(grade)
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
