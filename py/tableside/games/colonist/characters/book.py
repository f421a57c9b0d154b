"""Taking weapons, traits and enemies from the book's lists."""

import itertools
from collections.abc import Iterator
from functools import cache
from typing import TypeVar

from tableside.core.model.records import new_id
from tableside.core.model.screens import Roller
from tableside.core.model.seats import Seat
from tableside.core.model.state import App, Own
from tableside.core.play import cast, sheets
from tableside.core.play.actions import command, field_command, panel
from tableside.core.play.dispatch import NO_PANEL
from tableside.games.colonist.characters.effects import Effect, effect_on
from tableside.games.colonist.characters.sheet import Band, CarriedWeapon, Colonist
from tableside.games.colonist.checks.seat import ColonistSeat
from tableside.rules.colonist import Skill
from tableside.rules.colonist.enemies import ENEMIES, Enemy
from tableside.rules.colonist.gear import WEAPONS, Weapon
from tableside.rules.colonist.ready import READY, ReadyColonist
from tableside.rules.colonist.traits import TRAITS, Trait
from tableside.rules.fields import InputError, quoted
from tableside.rules.words import signed
from tableside.ui.drawing.controls import Options, button, grid, select
from tableside.ui.drawing.displays import tile
from tableside.ui.drawing.html import Node

T = TypeVar("T")

OWN = "own"


def _look_up(entries: dict[str, T], name: str) -> T:
    if name not in entries:
        raise InputError(f"The book has nothing called {quoted(name)}.")
    return entries[name]


@cache
def weapon_options(skill: Skill | None) -> Options:
    """The book's weapons for a skill, each with its damage."""
    fitting = (each for each in WEAPONS.values() if each.skill is skill)
    return tuple((each.name, f"{each.name} {each.damage}") for each in fitting)


def _carried(weapon: Weapon) -> CarriedWeapon:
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
    weapon = CarriedWeapon() if value == OWN else _carried(_look_up(WEAPONS, value))
    return sheets.add_item(app, who, "weapons", weapon)


def _effects(trait: Trait) -> Iterator[Effect]:
    for scope, edges in trait.edges:
        yield effect_on(scope, trait.name, edges)
    if trait.threshold or trait.tough:
        yield Effect(name=trait.name, threshold=trait.threshold, tough=trait.tough)


@field_command
def add_trait(app: App, value: str, who: str) -> App:
    if not value:
        return app
    for effect in _effects(_look_up(TRAITS, value)):
        app.sheet_as(Colonist, who).require_room_for_an_effect()
        app = sheets.add_item(app, who, "effects", effect)
    return app


def _ready_sheet(ready: ReadyColonist) -> Colonist:
    trait = TRAITS.get(ready.trait)
    effects = _effects(trait) if trait else [Effect(name=ready.trait)]
    return Colonist(
        id=new_id(),
        attributes=ready.attributes,
        skills=ready.skills,
        effects=tuple(each.but(id=new_id()) for each in effects),
        weapons=tuple(_carried(WEAPONS[name]) for name in ready.weapons),
    )


@cache
def ready_cards() -> tuple[Node, ...]:
    return tuple(map(_ready_card, READY.values()))


def _ready_card(ready: ReadyColonist) -> Node:
    sheet = _ready_sheet(ready)
    best = (f"{it.title()} {signed(sheet.usual_check(it).modifier)}" for it in ready.best[:2])
    gear = " · ".join(filter(None, (ready.trait, ", ".join(ready.weapons).lower())))
    return tile(add_ready(ready.role), ready.role, ", ".join(best), gear, aside=f"{sheet.hp} HP")


@command
def add_ready(app: App, role: str) -> App:
    """The first colonist on a phone goes to the roll screen. A GM stays, to add more."""
    taken = {each.name for each in app.table.undeleted(Colonist)}
    names = (role if at == 1 else f"{role} {at}" for at in itertools.count(1))
    name = next(name for name in names if name not in taken)
    colonist = _ready_sheet(_look_up(READY, role)).but(name=name)
    after = cast.set_in_play.run(app.put(colonist), "1", colonist.id)
    return after if app.cast else cast.choose.run(after, colonist.id)


def _sheet_of(enemy: Enemy) -> Colonist:
    return Colonist(
        name=enemy.name,
        enemy=True,
        notes=enemy.note,
        attributes=enemy.attributes,
        modifiers=enemy.skills,
        armor=enemy.armor,
        weapons=tuple(map(_carried, enemy.weapons)),
    )


@panel
def how_many(app: App, number: str) -> None:
    """Marks which of the book's enemies was picked. `enemy_picker` draws the counts for it."""


def enemy_picker(app: App) -> Node:
    names = tuple((str(number), name) for number, name in enumerate(ENEMIES))
    picked = next((number for number, _ in names if app.panel == how_many(number)), None)
    counts = map(str, range(cast.COPIES.low, cast.COPIES.high + 1))
    return [
        select(pick_enemy(), "Add enemies", picked, ((None, "Pick…"), *names, (OWN, "My own"))),
        picked and grid(*(button(add_enemies(picked, each), f"× {each}") for each in counts)),
    ]


@field_command
def pick_enemy(app: App, value: str) -> App:
    if value == OWN:
        return cast.create(app, Colonist(enemy=True))
    return app._replace(panel=how_many(value) if value else NO_PANEL)


@command
def add_enemies(app: App, number: str, count: str) -> App:
    """Bring numbered enemies into play, each ready to attack with its best skill."""
    enemy = list(ENEMIES.values())[int(number)]
    skill = max((each.skill for each in enemy.weapons), key=lambda each: enemy.skills.get(each, 0))
    after = cast.with_copies(app, _sheet_of(enemy), cast.COPIES.read(count))
    added = (each.id for each in after.cast if each.id not in app.table.records)
    after = after.put(*(ColonistSeat(id=Seat.id_for(who), skill=skill) for who in added))
    after = after._replace(screen=Roller(), mode=Own(), panel=NO_PANEL)
    return after.can_undo(app, f"{enemy.name} × {count} is in play. {enemy.note}".strip())
