"""What each adjustment does to the odds, and a reference drawn from the rules."""

from typing import Any

from tableside.core.model.records import values_of
from tableside.core.model.state import App
from tableside.core.play import forms
from tableside.games.colonist.checks.check_fields import outcome_names
from tableside.rules.colonist import USES, Check, Mode, Skill, Tier, tables
from tableside.rules.colonist.fights import INJURIES, INJURY_DIE
from tableside.rules.colonist.gear import ARMOR, WEAPONS, Cover, Weapon
from tableside.rules.colonist.panic import BREAKS
from tableside.rules.words import counted, percents, signed
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import hint, table
from tableside.ui.drawing.html import Element, Node
from tableside.ui.drawing.regions import Region, region
from tableside.ui.pages.topics import topics

# What the comparison keeps of the check on screen: nothing that gives an Edge or changes the dice.
_PLAIN_FIELDS = (
    *("skill", "uses", "label", "dc"),
    *("attribute", "points", "skill_modifier", "bonus", "effects"),
)
_ADJUSTMENTS: dict[str, dict[str, Any]] = {
    "Double Bane": {"banes": 2},
    "Impaired": {"mode": Mode.IMPAIRED},
    "Bane": {"banes": 1},
    "Plain": {},
    "Edge": {"edges": 1},
    "Augmented": {"mode": Mode.AUGMENTED},
    "Double Edge": {"edges": 2},
}


def page(app: App) -> list[Region]:
    setup = forms.on_screen(app).setup
    check = setup if isinstance(setup, Check) else Check()
    flat = [each._replace(edges=0) for each in check.influences]
    plain = Check(influences=flat).updated(values_of(check, *_PLAIN_FIELDS))
    return [
        _side_by_side(plain),
        *topics(
            app,
            {
                "Tiers, difficulty and Panic": _tiers,
                "Skills": _skills,
                "Yields": _yields,
                "Weapons and armor": _weapons,
                "Major Injuries": _injuries,
            },
        ),
    ]


@region
def _side_by_side(plain: Check) -> Element:
    rows = (
        (name, *percents(plain.but(**changes).odds().values(), 1))
        for name, changes in _ADJUSTMENTS.items()
    )
    caption = f"{plain.title} at {signed(plain.modifier)}{f', DC {plain.dc}' if plain.dc else ''}"
    return h.section("#side-by-side")[
        table(caption, ("With", *outcome_names(plain).values()), rows)
    ]


def _tiers() -> Node:
    low, high = tables.SUCCESS_FROM, tables.TRIUMPH_FROM
    totals = (f"up to {low - 1}", f"{low}–{high - 1}", f"{high} and up")
    rows = zip(totals, tables.MEANINGS.items(), strict=True)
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
    rows = ((skill.title(), skill.attribute.title(), skill.description) for skill in Skill)
    return [
        table("The twelve skills", ("Skill", "Attribute", "For"), rows),
        hint(f"Each full {tables.POINTS_PER_MODIFIER} skill points give +1."),
    ]


def _yields() -> Node:
    rows = (
        (f"{skill.title()}: {use.label}", *(use.yields(tier).amount for tier in Tier))
        for skill, uses in USES.items()
        for use in uses
    )
    return [
        table("What each tier gives", ("Use", *(tier.title() for tier in Tier)), rows),
        hint("A finished item is Legendary when the Story Die shows 10."),
    ]


def _weapons() -> Node:
    rows = ((each.name, each.damage, _range_and_features(each)) for each in WEAPONS.values())
    cover = f"Light cover is {counted(Cover.LIGHT.banes, 'Bane')}, and heavy {Cover.HEAVY.banes}."
    return [
        table("Weapons", ("Weapon", "Damage", "Range"), rows),
        hint(f"Outside its range, a weapon takes a Bane. {cover}"),
        table("Armor", ("Armor", "Stops"), ARMOR.items()),
    ]


def _range_and_features(weapon: Weapon) -> str:
    piercing = f"piercing {weapon.piercing}" if weapon.piercing else ""
    blunt = "+1 against armor" if weapon.blunt else ""
    return ", ".join(filter(None, (weapon.band or "melee", piercing, blunt)))


def _injuries() -> Node:
    rows = ((each.name, each.lowest, each.effect) for each in INJURIES)
    caption = f"After an attack’s Triumph: d{INJURY_DIE.sides}"
    return table(caption, ("Injury", "From", "Effect"), rows)
