"""Adding the book's ready colonists and its enemies."""

import itertools
from functools import cache

from tableside.core.model.records import new_id
from tableside.core.model.screens import Roller
from tableside.core.model.seats import Seat
from tableside.core.model.state import App, Own
from tableside.core.play import cast
from tableside.core.play.actions import command, field_command, panel
from tableside.core.play.dispatch import NO_PANEL
from tableside.games.colonist.characters import book
from tableside.games.colonist.characters.effects import Effect
from tableside.games.colonist.characters.sheet import Colonist
from tableside.games.colonist.checks.seat import ColonistSeat
from tableside.rules.colonist.enemies import ENEMIES, Enemy
from tableside.rules.colonist.gear import WEAPONS
from tableside.rules.colonist.ready import READY, ReadyColonist
from tableside.rules.colonist.traits import TRAITS
from tableside.rules.words import signed
from tableside.ui.drawing.controls import button, grid, select
from tableside.ui.drawing.displays import tile
from tableside.ui.drawing.html import Node


def _ready_sheet(ready: ReadyColonist) -> Colonist:
    trait = TRAITS.get(ready.trait)
    effects = book.trait_effects(trait) if trait else [Effect(name=ready.trait)]
    return Colonist(
        id=new_id(),
        attributes=ready.attributes,
        skills=ready.skills,
        effects=tuple(each.but(id=new_id()) for each in effects),
        weapons=tuple(book.carried(WEAPONS[name]) for name in ready.weapons),
    )


@cache
def ready_cards() -> tuple[Node, ...]:
    return tuple(map(_ready_card, READY.values()))


def _ready_card(ready: ReadyColonist) -> Node:
    sheet = _ready_sheet(ready)
    best = (f"{it.title()} {signed(sheet.modifier(it))}" for it in ready.best[:2])
    gear = " · ".join(filter(None, (ready.trait, ", ".join(ready.weapons).lower())))
    return tile(add_ready(ready.role), ready.role, ", ".join(best), gear, aside=f"{sheet.hp} HP")


@command
def add_ready(app: App, role: str) -> App:
    """The first colonist on a phone goes to the roll screen. A GM stays, to add more."""
    taken = {each.name for each in app.table.undeleted(Colonist)}
    names = (role if at == 1 else f"{role} {at}" for at in itertools.count(1))
    name = next(name for name in names if name not in taken)
    colonist = _ready_sheet(book.look_up(READY, role)).but(name=name)
    after = cast.set_in_play.run(app.put(colonist), "1", colonist.id)
    return after if app.cast else cast.choose.run(after, colonist.id)


def _enemy_sheet(enemy: Enemy) -> Colonist:
    return Colonist(
        name=enemy.name,
        enemy=True,
        notes=enemy.note,
        attributes=enemy.attributes,
        modifiers=enemy.skills,
        armor=enemy.armor,
        weapons=tuple(map(book.carried, enemy.weapons)),
    )


@panel
def how_many(app: App, name: str) -> None:
    """Marks which of the book's enemies was picked. `enemy_picker` draws the counts for it."""


def enemy_picker(app: App) -> Node:
    picked = next((name for name in ENEMIES if app.panel == how_many(name)), None)
    options = ((None, "Pick…"), *((name, name) for name in ENEMIES), (book.OWN, "My own"))
    counts = map(str, range(cast.COPIES.low, cast.COPIES.high + 1))
    return [
        select(pick_enemy(), "Add enemies", picked, options),
        picked and grid(*(button(add_enemies(picked, each), f"× {each}") for each in counts)),
    ]


@field_command
def pick_enemy(app: App, value: str) -> App:
    if value == book.OWN:
        return cast.create(app, Colonist(enemy=True))
    return app._replace(panel=how_many(value) if value else NO_PANEL)


@command
def add_enemies(app: App, name: str, count: str) -> App:
    """Bring numbered enemies into play, each ready to attack with its best skill."""
    enemy = book.look_up(ENEMIES, name)
    skill = max((each.skill for each in enemy.weapons), key=lambda each: enemy.skills.get(each, 0))
    after = cast.with_copies(app, _enemy_sheet(enemy), cast.COPIES.read(count))
    added = (each.id for each in after.cast if each.id not in app.table.records)
    after = after.put(*(ColonistSeat(id=Seat.id_for(who), skill=skill) for who in added))
    after = after._replace(screen=Roller(), mode=Own(), panel=NO_PANEL)
    return after.with_undo(app, f"{enemy.name} × {count} is in play. {enemy.note}".strip())
