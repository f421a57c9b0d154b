"""Making characters, putting them in and out of play, and choosing who is in use."""

import itertools
import re
from collections.abc import Iterable, Iterator

from tableside.core.model.casts import Cast
from tableside.core.model.characters import MOST_IN_PLAY, Character
from tableside.core.model.records import NAME, new_id
from tableside.core.model.screens import Page, Roller, SheetPage
from tableside.core.model.seats import Seat
from tableside.core.model.state import Answering, App, Own
from tableside.core.model.table import GoneError, Table
from tableside.core.play.actions import command, field_command
from tableside.core.play.dispatch import NO_PANEL, require_valid_fields
from tableside.core.play.names import with_free_name
from tableside.rules.fields import Flag, InputError, Integer, normalized

COPIES = Integer("Copies", 1, 12)
_NO_ROOM = f"{MOST_IN_PLAY} characters can be in play. Put some out of play first."


def joined(table: Table, *characters: Character) -> Table:
    """The table with these characters saved, and in play as far as there is room."""
    table = table.put(*characters)
    for character in characters:
        cast = Cast.of(table, character.GAME)
        if character.id not in cast.members and len(cast.members) < MOST_IN_PLAY:
            table = table.put(cast.but(members=(*cast.members, character.id)))
    return table


def left(table: Table, character: Character) -> Table:
    cast = Cast.of(table, character.GAME)
    return table.put(cast.but(members=[key for key in cast.members if key != character.id]))


def require_room(app: App, count: int) -> None:
    if len(app.cast) + count > MOST_IN_PLAY:
        raise InputError(_NO_ROOM)


def _undeleted(app: App, who: str) -> Character:
    """The character that a control names, unless another tab has deleted them since."""
    character = app.table.require(who, Character)
    if character.deleted:
        raise GoneError
    return character


def add(app: App, *characters: Character) -> App:
    return app._replace(table=joined(app.table, *characters))


def create(app: App, blank: Character) -> App:
    """Add a character and open its sheet. Whoever was in use stays so."""
    character = blank.but(id=new_id())
    page = SheetPage(character.id, is_editing=True)
    return add(app, character)._replace(screen=page, panel=NO_PANEL)


@command
def new_character(app: App) -> App:
    return create(app, app.game.nobody)


@command
def choose(app: App, who: str) -> App:
    """Switch to a character, with their form and their last result. An open call stays open."""
    character = _undeleted(app, who)
    if not isinstance(app.screen, Roller):
        app = require_valid_fields(app)
    if who not in Cast.of(app.table, character.GAME).members:
        require_room(app, 1)
        app = add(app, character)
    game = app.games[character.GAME]
    if character.guest:
        said = f"{character.title} rolls on another phone."
        return app._replace(game=game, screen=Page("board"), panel=NO_PANEL).noting(said)
    keeps_call = isinstance(app.mode, Answering) and game == app.game
    return app.using(character)._replace(
        game=game,
        screen=Roller(),
        mode=app.mode if keeps_call else Own(),
        panel=NO_PANEL,
        refused_text={},
    )


@command
def finish_sheet(app: App) -> App:
    """Leave a sheet for the roll screen, unless one of its fields holds a refused value."""
    return require_valid_fields(app)._replace(
        screen=Roller(), mode=app.mode if isinstance(app.mode, Answering) else Own()
    )


@field_command
def set_in_play(app: App, value: str, who: str) -> App:
    character = _undeleted(app, who)
    if not Flag("In play").read(value):
        return app._replace(table=left(app.table, character))
    require_room(app, 1)
    return add(app, character)


def _deleted(table: Table, character: Character) -> Table:
    return left(table, character).put(character.but(deleted=True))


@command
def delete(app: App, who: str) -> App:
    character = app.table.require(who, Character)
    after = app._replace(
        table=_deleted(app.table, character), screen=Page("characters"), refused_text={}
    )
    return after.with_undo(app, f"{character.title} is deleted.")


def returned(app: App, *characters: Character) -> App:
    """The state with these characters back in play. One whose name is taken gets a new one."""
    for each in characters:
        playing = Cast.of(app.table, each.GAME).members
        if each.id not in playing and len(playing) >= MOST_IN_PLAY:
            raise InputError(_NO_ROOM)
        sheet = each.but(deleted=False)
        app = add(
            app, with_free_name(sheet, app.table.undeleted(type(each))) if each.deleted else sheet
        )
    return app


@field_command
def add_guests(app: App, value: str) -> App:
    """Put players who roll on other phones in play, from their names with commas between."""
    names = {
        normalized(each): NAME.read(each)
        for each in re.split(r"[,;\uff0c、]", value)
        if each.strip()
    }
    if not names:
        raise InputError("Type a name, or several with commas between.")
    known = {
        normalized(each.name): each for each in app.table.undeleted(app.game.plugin.sheet_type)
    }
    blank = app.game.nobody.but(guest=True)
    guests = [known.get(key) or blank.but(id=new_id(), name=name) for key, name in names.items()]
    require_room(app, sum(each not in app.cast for each in guests))
    return add(app, *guests)


def _free_numbers(app: App, sheet: Character, stem: str) -> Iterator[int]:
    """The numbers for more copies of one sort, going on from all that the phone has."""
    others = app.table.undeleted(type(sheet))
    highest = max((each.number for each in others if each.copy_of == stem), default=0)
    taken = {each.name for each in others}
    return (each for each in itertools.count(highest + 1) if f"{stem} {each}" not in taken)


def with_copies(app: App, original: Character, count: int) -> App:
    """The state with more numbered copies of a character in play."""
    require_room(app, count)
    stem = original.copy_of if original.is_numbered else original.title
    stem = stem[: NAME.longest - len(" 9999")].strip()
    numbers = itertools.islice(_free_numbers(app, original, stem), count)
    return add(app, *(original.copy(new_id(), stem, number) for number in numbers))


@field_command
def multiply(app: App, value: str, who: str) -> App:
    """Bring numbered copies of an enemy into play. An original that has not fought leaves it."""
    original, count = app.table.require(who, Character), COPIES.read(value)
    stays = original.copy_of or original.is_hurt or any(map(original.is_set, original.fight_counts))
    after = app if stays or original.conditions else app._replace(table=left(app.table, original))
    after = with_copies(after, original, count)._replace(screen=Roller(), mode=Own())
    name = original.copy_of if original.is_numbered else original.title
    return after.with_undo(app, f"{name} × {count} is in play.")


def with_seats_after_fight(app: App) -> App:
    """The state in which nobody in play still aims at the victim of a fight that is over."""
    seats = (app.table.find(Seat.id_for(each.id), Seat) for each in app.cast)
    return app.put(*(each.after_fight() for each in seats if each))


def cleared(app: App, enemies: Iterable[str]) -> App:
    """The state with these enemies out of play, and those of them that are copies deleted."""
    table = app.table
    for sheet in (table.require(key, Character) for key in enemies):
        table = _deleted(table, sheet) if sheet.copy_of else left(table, sheet)
    return app._replace(table=table)
