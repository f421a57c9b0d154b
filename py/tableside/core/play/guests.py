"""Show the GM: a player's numbers as a short link, and the guest that it makes on a board."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, Self

from tableside.core.model.characters import DEAD, HP, Character
from tableside.core.model.conditions import End
from tableside.core.model.counts import AMOUNT
from tableside.core.model.records import EMPTY, ID, NAME, WORD, DictOf, JsonObject, Nested, new_id
from tableside.core.model.screens import Page
from tableside.core.model.state import App
from tableside.core.play import cast
from tableside.core.play.names import with_free_name
from tableside.core.text import packed
from tableside.core.text.links import Link
from tableside.rules.fields import InputError, Model, normalized, quoted

# A real one has about ten. Deep nesting would overflow the browser's stack inside the parser.
_MOST_BRACKETS = 100


class GuestNumbers(Model):
    """What a GM needs of a character who rolls on another phone."""

    game: str = WORD.default("")
    origin: str = ID.default("")
    name: str = NAME.default("")
    fields: Mapping[str, Any] = JsonObject("A guest’s fields").default(EMPTY)
    counts: Mapping[str, int] = DictOf("A guest’s counts", WORD, AMOUNT).default(EMPTY)

    @classmethod
    def of(cls, sheet: Character) -> Self:
        written = type(sheet)().updated(sheet.guest_fields).dump()
        counts = {name: value for name in _told_counts(sheet) if (value := sheet.value(name))}
        origin = sheet.origin if sheet.guest and sheet.origin else sheet.id
        return cls(game=sheet.GAME, origin=origin, name=sheet.name, fields=written, counts=counts)

    def put_on(self, guest: Character) -> Character:
        """The guest with these numbers. Their turn, their cover and the GM's notes stay."""
        blank = type(guest)()
        if unknown := self.fields.keys() - blank.guest_fields.keys():
            raise InputError(f"A guest has no field {quoted(min(unknown))}.")
        defaults = {name: getattr(blank, name) for name in blank.guest_fields}
        for name in guest.conditions.keys() - self.counts.keys():
            guest = guest.set_by_hand(name, 0)
        guest = guest.updated({**defaults, **self.fields}).but(name=self.name, origin=self.origin)
        for name in _told_counts(guest):
            if guest.value(name) != (value := self.counts.get(name, 0)):
                guest = guest.set_by_hand(name, value)
        return guest


def _told_counts(sheet: Character) -> list[str]:
    """Death comes last, since setting hit points may change it."""
    lasting = (name for name, each in sheet.known_conditions.items() if each.end is not End.ROLL)
    return [HP, *sheet.GUEST_COUNTS, *lasting, DEAD]


def link_for(sheet: Character) -> Link:
    text = json.dumps(GuestNumbers.of(sheet).dump(), ensure_ascii=False, separators=(",", ":"))
    return Link("guest", {"data": packed.pack(text)})


def row_for(name: str, origin: str, others: Sequence[Character]) -> Character | None:
    """The guest who came from a character or, failing that, an unscanned one of their name."""
    guests = [each for each in others if each.guest]
    own = (each for each in guests if origin in (each.origin, each.id))
    named = (
        each for each in guests if not each.origin and normalized(each.name) == normalized(name)
    )
    return next(own, None) or next(named, None)


def received(app: App, data: str) -> App:
    """The board, with a player's numbers in their row. It has an Undo in place of a preview."""
    numbers = _read(data)
    game, before = app.games[numbers.game], app
    app = app._replace(game=game, screen=Page("board"))
    # Those in play come first, since an old guest of the same name may be waiting out of play.
    others = sorted(
        app.table.undeleted(game.plugin.sheet_type), key=lambda each: each not in app.cast
    )
    row = row_for(numbers.name, numbers.origin, others)
    kept = (each for each in app.cast if numbers.origin in (each.id, each.origin))
    if row is None and (whole := next(kept, None)):
        return app._replace(
            alert=f"This phone keeps the numbers of {whole.title} itself, so nothing has changed. "
            "To take them from their phone, turn on “Rolls on another phone” on their sheet."
        )
    blank = game.plugin.sheet_type(id=new_id(), guest=True)
    guest = with_free_name(numbers.put_on(row or blank), others)
    if row not in app.cast:
        cast.require_room(app, 1)
    said = f"{guest.title} is up to date." if row else f"{guest.title} is on the board."
    return cast.add(app, guest).with_undo(before, said)


def _read(data: str) -> GuestNumbers:
    text = packed.unpack(data)
    if text.count(b"{") + text.count(b"[") > _MOST_BRACKETS:
        raise InputError(packed.DAMAGED)
    try:
        fields = json.loads(text)
    except ValueError:
        raise InputError(packed.DAMAGED) from None
    numbers = Nested("That link", GuestNumbers).read(fields)
    if not numbers.origin:
        raise InputError(packed.DAMAGED)
    return numbers
