"""Making, choosing, editing and deleting characters."""

from tableside.play import records, routes
from tableside.play.dispatch import as_typed, command
from tableside.play.state import App, expect
from tableside.rules.colonist import Attribute as ColonistAttribute
from tableside.rules.fields import InputError, tidy
from tableside.rules.woin import Attribute
from tableside.rules.woin.tables import POWERS
from tableside.table import samples
from tableside.table.adventurers import Adventurer, NamedCheck, Training
from tableside.table.colonists import Colonist, Effect
from tableside.table.following import refilled
from tableside.table.lending import handed_to
from tableside.table.records import Record, new_id
from tableside.table.table import Character

_BLANKS: dict[str, Character] = {
    "colonist": Colonist(),
    "adventurer": Adventurer(),
    "monster": Adventurer(monster=True),
}
_NEW_ITEMS = {"effects": Effect(amount=1), "skills": Training(), "checks": NamedCheck()}


def game_of(character: Character) -> str:
    return "check" if isinstance(character, Colonist) else "pool"


def _character(app: App, key: str) -> Character:
    record = app.table.records.get(key)
    return record if isinstance(record, Colonist) else expect(Adventurer, record)


def _chosen(app: App, character: Character) -> App:
    table = app.table.put(character)
    if isinstance(character, Adventurer):
        table = handed_to(table, character)
    if isinstance(character, Adventurer) and not character.monster:
        # The monsters of a fight stay to hand. Another player character's checks make way.
        owners = table.named_checks()
        monsters = [key for key in table.desk.recent if key in owners and owners[key][0].monster]
        table = table.on_desk(recent=monsters)
    table = table.choosing(game_of(character), character.id)
    return app._replace(table=refilled(table, character))


@command
def choose(app: App, key: str) -> App:
    app = as_typed(app)
    character = _character(app, key)
    return routes.go(_chosen(app, character), f"#{game_of(character)}")


@command
def create(app: App, kind: str) -> App:
    character = records.identified(_BLANKS[kind])
    return routes.go(_chosen(app, character), f"#character?id={character.id}")


@command
def sample(app: App, game: str) -> App:
    character = samples.colonist() if game == "check" else samples.adventurer()
    return choose(app.put(character), character.id)


@command
def delete(app: App, key: str) -> App:
    character = _character(app, key)
    app = routes.go(app.put(character.but(deleted=True))._replace(edited=""), "#characters")
    return app.undoable(f"{character.title} is deleted.", character)


@command
def revive(app: App, key: str) -> App:
    return app.put(_character(app, key).but(deleted=False))


def _edited(app: App, character: Character) -> App:
    character = records.identified(character)
    return app.put(character)._replace(edited=character.id if app.screen == "character" else "")


@command
def change(app: App, name: str, value: str) -> App:
    return _edited(app, app.character.but(**{name: value}))


@command
def number(app: App, group: str, key: str, value: str) -> App:
    """Set an attribute or a colonist's skill. An emptied field takes the number off the sheet."""
    character = app.character
    numbers = {**getattr(character, group), key: value}
    if not value.strip():
        del numbers[key]
    try:
        changed = character.but(**{group: numbers})
    except InputError as error:
        name = key.title() if isinstance(character, Colonist) else key.upper()
        raise InputError(f"{name}: {error}") from None
    if isinstance(changed, Adventurer):
        changed = changed.with_luck_following(expect(Adventurer, character))
    return _edited(app, changed)


@command
def power(app: App, name: str) -> App:
    """Say which of MAG, CHI and PSI the sheet has. The score stays."""
    attributes = expect(Adventurer, app.character).attributes
    rating = next((attributes[each] for each in POWERS if each in attributes), 0)
    others = {key: value for key, value in attributes.items() if key not in POWERS}
    return _edited(app, app.character.but(attributes={**others, Attribute(name): rating}))


def _items(app: App, group: str) -> tuple[Record, ...]:
    return expect(tuple, getattr(app.character, group, None))


@command
def add(app: App, group: str) -> App:
    items = _items(app, group)
    item = _NEW_ITEMS[group].but(id=new_id())
    return _edited(app, app.character.but(**{group: (*items, item)}))


@command
def item(app: App, group: str, key: str, name: str, value: str) -> App:
    changes: dict[str, object] = {name: value}
    if name == "on":
        # One select says where an effect applies: an attribute, a skill, or every roll.
        is_attribute = tidy(value) in tuple(ColonistAttribute)
        changes = {
            "attribute": None,
            "skill": None,
            "attribute" if is_attribute else "skill": value,
        }
    items = [each.but(**changes) if each.id == key else each for each in _items(app, group)]
    return _edited(app, app.character.but(**{group: items}))


@command
def remove(app: App, group: str, key: str) -> App:
    items = [each for each in _items(app, group) if each.id != key]
    return _edited(app, app.character.but(**{group: items})).undoable("Removed.", app.character)
