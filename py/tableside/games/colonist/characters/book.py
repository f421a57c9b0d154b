"""Taking weapons and traits from the book's lists."""

from collections.abc import Iterator
from functools import cache
from typing import TypeVar

from tableside.core.model.records import new_id
from tableside.core.model.state import App
from tableside.core.play import sheets
from tableside.core.play.actions import field_command
from tableside.games.colonist.characters.effects import Effect, effect_on
from tableside.games.colonist.characters.sheet import Band, CarriedWeapon, Colonist
from tableside.rules.colonist import Skill
from tableside.rules.colonist.gear import WEAPONS, Weapon
from tableside.rules.colonist.traits import TRAITS, Trait
from tableside.rules.fields import InputError, quoted
from tableside.ui.drawing.controls import Options

T = TypeVar("T")

# The value of "My own" in a list of the book's entries.
OWN = "own"


def look_up(entries: dict[str, T], name: str) -> T:
    if name not in entries:
        raise InputError(f"The book has nothing called {quoted(name)}.")
    return entries[name]


@cache
def weapon_options(skill: Skill | None) -> Options:
    """The book's weapons for a skill, each with its damage."""
    fitting = (each for each in WEAPONS.values() if each.skill is skill)
    return tuple((each.name, f"{each.name} {each.damage}") for each in fitting)


def carried(weapon: Weapon) -> CarriedWeapon:
    return CarriedWeapon(
        id=new_id(),
        name=weapon.name,
        damage=weapon.damage,
        ranged=weapon.skill is Skill.SHOOTING,
        piercing=weapon.piercing,
        blunt=weapon.blunt,
        band=Band(weapon.band) if weapon.band else None,
    )


@field_command
def add_weapon(app: App, value: str, who: str) -> App:
    if not value:
        return app
    weapon = CarriedWeapon() if value == OWN else carried(look_up(WEAPONS, value))
    return sheets.add_item(app, who, "weapons", weapon)


def trait_effects(trait: Trait) -> Iterator[Effect]:
    for scope, edges in trait.edges:
        yield effect_on(scope, trait.name, edges)
    if trait.threshold or trait.tough:
        yield Effect(name=trait.name, threshold=trait.threshold, tough=trait.tough)


@field_command
def add_trait(app: App, value: str, who: str) -> App:
    if not value:
        return app
    for effect in trait_effects(look_up(TRAITS, value)):
        app.sheet_as(Colonist, who).require_room_for_an_effect()
        app = sheets.add_item(app, who, "effects", effect)
    return app
