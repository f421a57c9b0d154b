"""The creatures of a paste while they are previewed, and the commands that correct them."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from tableside.core.model.characters import MOST_IN_PLAY
from tableside.core.model.records import new_id
from tableside.core.model.screens import Import
from tableside.core.model.state import App, Notice
from tableside.core.model.table import GoneError
from tableside.core.play import cast, routes, sheets
from tableside.core.play.actions import command, field_command
from tableside.core.play.dispatch import require_valid_fields
from tableside.games.woin.characters.sheet import Adventurer
from tableside.games.woin.pasted import proposal, reader
from tableside.games.woin.pasted.attacks import Attack
from tableside.games.woin.pasted.blocks import Block
from tableside.games.woin.pasted.reader import SheetText
from tableside.games.woin.pools.seat import OWN_POOL
from tableside.rules.fields import InputError, Integer
from tableside.rules.woin.tables import cap_for
from tableside.ui.plugin import Preview

# The places of a correction, besides the id of a check.
SHEET, DEFENSES = "sheet", "defenses"


class Correction(NamedTuple):
    """A value that the player has given in the preview."""

    place: str
    name: str
    value: str

    def applied_to(self, sheet: Adventurer) -> Adventurer:
        place, name, value = self
        if place == SHEET:
            return sheet.updated({name: value})
        if place == DEFENSES:
            return sheets.with_number(sheet, DEFENSES, name, value)
        checks = (it.updated({name: value}) if it.id == place else it for it in sheet.checks)
        return sheet.but(checks=tuple(checks))


class Creature(NamedTuple):
    """Some lines, what they say, and the sheet that they come to with the player's corrections."""

    lines: Block
    read: SheetText
    sheet: Adventurer
    corrections: tuple[Correction, ...] = ()

    @classmethod
    def of(cls, lines: Block, read: SheetText) -> Self:
        return cls(lines, read, proposal.sheet_of(new_id(), read))

    def corrected(self, correction: Correction) -> Self:
        sheet = correction.applied_to(self.sheet)
        return self._replace(sheet=sheet, corrections=(*self.corrections, correction))

    def read_as(self, lines: Block, read: SheetText) -> Self:
        """The same creature with another text. Its corrections stay."""
        sheet = proposal.sheet_of(self.sheet.id, read)
        for each in self.corrections:
            sheet = each.applied_to(sheet)
        return self._replace(lines=lines, read=read, sheet=sheet)


class Paste(NamedTuple):
    creatures: tuple[Creature, ...]

    @classmethod
    def of(cls, creatures: Sequence[Creature]) -> Self:
        if (count := len(creatures)) > MOST_IN_PLAY:
            raise InputError(f"A paste holds {MOST_IN_PLAY} characters at most, not {count}.")
        return cls(tuple(creatures))


def _on_screen(app: App) -> tuple[Preview, Paste]:
    match app.screen:
        case Import(preview=Preview(content=Paste() as paste) as preview):
            return preview, paste
    raise GoneError


def shown(app: App) -> tuple[Creature, ...]:
    return _on_screen(app)[1].creatures


def _find(app: App, who: str) -> tuple[int, Creature]:
    """A creature's position in the preview, and the creature."""
    for at, each in enumerate(shown(app)):
        if each.sheet.id == who:
            return at, each
    raise GoneError


def _replaced(app: App, at: int, *new: Creature, count: int = 1) -> App:
    """The state with `new` in place of `count` creatures, from the position `at` on."""
    preview, (old,) = _on_screen(app)
    paste = Paste.of((*old[:at], *new, *old[at + count :]))
    return app._replace(screen=Import(preview=preview._replace(content=paste)))


@field_command
def correct(app: App, value: str, who: str, place: str, name: str) -> App:
    at, creature = _find(app, who)
    return _replaced(app, at, creature.corrected(Correction(place, name, value)))


@command
def add_attack(app: App, who: str) -> App:
    """Give an attack to a creature whose text has none."""
    at, creature = _find(app, who)
    read = creature.read._replace(attacks=creature.read.attacks or (Attack("Attack", None, None),))
    return _replaced(app, at, creature.read_as(creature.lines, read))


@field_command
def split(app: App, value: str, who: str) -> App:
    """Start another creature at the line with this number, counted from 0."""
    at, creature = _find(app, who)
    line = Integer("Line", 1, len(creature.lines) - 1).read(value)
    above, below = creature.lines[:line], creature.lines[line:]
    parts = creature.read_as(above, reader.read(above)), Creature.of(below, reader.read(below))
    return _replaced(app, at, *parts)


@command
def join(app: App, who: str) -> App:
    """Read a creature's lines as the rest of the one above it."""
    at, creature = _find(app, who)
    if not at:
        raise GoneError
    above = shown(app)[at - 1]
    lines = above.lines + creature.lines
    return _replaced(app, at - 1, above.read_as(lines, reader.read(lines)), count=2)._replace(
        refused_text={}
    )


@command
def confirm(app: App) -> App:
    pasted = [_with_rising_cap(each.sheet) for each in shown(require_valid_fields(app))]
    app = cast.add(routes.visit(routes.visit(app, f"#{Adventurer.GAME}"), "#characters"), *pasted)
    # A sheet's first check is picked at the start, and Initiative is no roll to start on.
    unarmed = (sheet for sheet in pasted if not any(each.attack for each in sheet.checks))
    app = app.put(*(app.seat(sheet).updated({"check": OWN_POOL}) for sheet in unarmed))
    who = f"{pasted[0].title} is" if len(pasted) == 1 else f"{len(pasted)} characters are"
    where = "in play" if pasted[-1] in app.cast else "saved, but the cast is full"
    return app._replace(notice=Notice(f"{who} {where}."))


def _with_rising_cap(sheet: Adventurer) -> Adventurer:
    """Drop a printed cap that is the grade's own, so that it rises with the grade."""
    return sheet.but(cap=None) if not sheet.monster and sheet.cap == cap_for(sheet.grade) else sheet
