"""The parts of a sheet that only fights need: HP, armor and weapons."""

from tableside.core.model.characters import HP
from tableside.core.play import forms
from tableside.games.colonist.characters import book
from tableside.games.colonist.characters.sheet import Band, CarriedWeapon, Colonist
from tableside.rules.colonist import Skill
from tableside.rules.colonist.gear import ARMOR
from tableside.ui.drawing import frame
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import (
    Options,
    action_list,
    including,
    number,
    pairs,
    record_number,
    row,
    select,
    text,
    titled,
    toggle,
)
from tableside.ui.drawing.html import Element
from tableside.ui.drawing.regions import Region, region
from tableside.ui.pages.sheet import item_field, item_list, remove_button

_WEAPONS = tuple(
    (skill.title(), book.weapon_options(skill)) for skill in (Skill.MELEE, Skill.SHOOTING)
)


def _armor_in_words(points: int) -> str:
    worn = " or ".join(name for name in ARMOR if ARMOR[name] == points)
    return f"{points}: {worn}" if worn else str(points)


_ARMOR: Options = tuple((points, _armor_in_words(points)) for points in range(21))


def fields(colonist: Colonist) -> list[Region]:
    who, armor = colonist.id, colonist.armor
    body = pairs(
        colonist.hp is not None and record_number(colonist, HP, f"HP of {colonist.most_hp}"),
        record_number(colonist, "own_hp", "Most HP, if not by Vigor", start=colonist.most_hp or 15),
        select(forms.set_field(who, "armor"), "Armor", armor, including(_ARMOR, armor)),
    )
    adder = action_list(book.add_weapon(who), "Add a weapon", ((book.OWN, "My own"),), _WEAPONS)
    return [
        frame.section("body", "HP and armor", body),
        item_list("weapons", "Weapons", (_weapon(who, each) for each in colonist.weapons), adder),
    ]


@region
def _weapon(who: str, weapon: CarriedWeapon) -> Element:
    control = {name: item_field(who, "weapons", weapon, name) for name in weapon.model_fields()}
    return h.div(id=f"item-{weapon.id}", class_="item")[
        row(text(control["name"], "Weapon", weapon.name), remove_button(who, "weapons", weapon)),
        pairs(
            number(control["damage"], weapon, "damage"),
            number(control["piercing"], weapon, "piercing"),
            toggle(control["ranged"], "Ranged", weapon.ranged, "uses Shooting"),
            toggle(control["blunt"], "Blunt", weapon.blunt, "+1 against armor"),
            weapon.ranged
            and select(control["band"], "Range", weapon.band, ((None, "Not set"), *titled(Band))),
        ),
    ]
