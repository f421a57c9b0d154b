"""From version 1, which had no casts or seats, and whose rolls held words."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from enum import StrEnum
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from tableside.core.model.casts import Cast
from tableside.core.model.characters import MOST_IN_PLAY, Character
from tableside.core.model.games import Game, Games
from tableside.core.model.log import ROLL
from tableside.core.model.records import (
    EMPTY,
    ID,
    LATEST,
    NAME,
    WORD,
    DictOf,
    JsonObject,
    Nested,
    Record,
    values_of,
    without,
)
from tableside.core.model.seats import Seat
from tableside.core.model.table import Selection, Settings, Table
from tableside.core.model.trackers import Tracker
from tableside.rules.fields import (
    LABEL,
    Choice,
    Flag,
    InputError,
    Integer,
    ListOf,
    Model,
    Text,
    quoted,
)
from tableside.storage.migrations import version_2

_KINDS = ("colonist", "adventurer", "task", "countdown", "settings", "desk")
_RULES = ("scale", "ties", "gearmasters", "cinematic")
_FACE_KEYS = ("dice", "push", "inspiration", "total")
_FACES = ListOf("Faces", Integer("A face", 0, 10_000), most=1000)
_PANIC = re.compile(r"\((\d) \+ (\d{1,4}) Stress\)")
_RELIEF = re.compile(r"(\d) Stress removed \((\d) on the d4\)")
_EFFECTS = ListOf("Effects", JsonObject("An effect"), most=20)


class _Counter(StrEnum):
    STRESS = "stress"
    INSPIRATION = "inspiration"
    PANIC = "panic"
    LUCK = "luck"
    WON = "won"
    LOST = "lost"
    REMOVED = "removed"


_LABELS = {
    "stress": "Stress",
    "inspiration": "Inspiration",
    "panic": "Panic Checks due",
    "luck": "LUC",
    "won": "Successes so far",
    "lost": "Failures so far",
    "left": "Dice left",
}


class _Counted(NamedTuple):
    name: str
    label: str
    item: Mapping[str, Any] = EMPTY


class _OldChange(Model):
    """What one step changed, without the steps before it."""

    counters: Mapping[_Counter, int] = DictOf(
        "Counters", Choice("Counter", _Counter), Integer("A counter's change", -9999, 9999)
    ).default(EMPTY)
    gained: tuple[Mapping[str, Any], ...] = _EFFECTS.default(())
    spent: tuple[Mapping[str, Any], ...] = _EFFECTS.default(())


class _OldReading(Model):
    step: str = WORD.default(ROLL)
    what: str = LABEL.default("")
    text: str = Text("Outcome", 5000).default("")
    link: str = Text("Link", 8000).default("")
    entered: bool = Flag("Entered").default(False)
    change: _OldChange = Nested("A change", _OldChange).default(_OldChange())
    undone: bool = Flag("Undone").default(False)


class _OldRoll(Record):
    at: int = Integer("Time", 0, LATEST).default(0)
    who: str = NAME.default("")
    subject: str = ID.default("")
    readings: tuple[_OldReading, ...] = ListOf("Steps", Nested("A step", _OldReading), 50).default(
        ()
    )


class _OldDesk(Record):
    """One form for each game. The fields after `shown` served only to refill those forms."""

    id: str = ID.default("old-desk")
    check: Mapping[str, Any] = JsonObject("The check").default(EMPTY)
    pool: Mapping[str, Any] = JsonObject("The pool").default(EMPTY)
    named: str = ID.default("")
    chosen: Mapping[str, str] = DictOf("Chosen records", WORD, ID).default(EMPTY)
    shown: Mapping[str, str] = DictOf("Shown rolls", WORD, ID).default(EMPTY)


_DROPPED_DESK_FIELDS = (
    *("opposed", "damage", "cleared_check", "cleared_pool"),
    *("lent", "called", "recent"),
)


def roll(fields: Mapping[str, object]) -> dict[str, object]:
    """A roll in the form of version 2, each of whose steps has the changes of all so far."""
    old = Nested("The roll", _OldRoll).read(fields)
    readings, standing = [], Counter[_Counted]()
    for number, step in enumerate(old.readings):
        amounts = standing.copy()
        amounts.update(_changes(step.change))
        if not step.undone:
            standing = amounts
        owner = {"record": old.subject, "whose": old.who}
        changes = [
            {**owner, "count": name, "label": label, "item": item, "amount": amount}
            for (name, label, item), amount in amounts.items()
            if amount
        ]
        marks = values_of(step, "step", "entered", "undone")
        key = f"{old.id[:12]}{old.id[-6:]}{number:02x}"
        readings.append({"id": key, "changes": changes, **marks, **_facts(step)})
    return {**values_of(old, "id", "at", "who", "subject"), "readings": readings}


def _facts(step: _OldReading) -> dict[str, object]:
    """What a reading's link says. A side roll has none, so its words are read instead."""
    if panic := _PANIC.search(step.text):
        return {"kind": "panic", "setup": {"stress": panic[2]}, "faces": {"dice": [int(panic[1])]}}
    if relief := _RELIEF.match(step.text):
        stress, face = map(int, relief.groups())
        return {"kind": "relief", "setup": {"stress": stress}, "faces": {"dice": [face]}}
    kind, _, query = step.link.removeprefix("#").partition("?")
    keys = dict(parse_qsl(query))
    try:
        faces = {key: _FACES.read(keys[key]) for key in _FACE_KEYS if key in keys}
        return {"kind": WORD.read(kind), "setup": without(keys, *_FACE_KEYS), "faces": faces}
    except InputError:
        return {"kind": step.what[: WORD.longest], "outcome": step.text[: WORD.longest]}


def _changes(old: _OldChange) -> dict[_Counted, int]:
    amounts = {}
    for counter, amount in sorted(old.counters.items()):
        count, moved = ("left", -amount) if counter is _Counter.REMOVED else (counter.value, amount)
        amounts[_Counted(count, _LABELS[count])] = moved
    for amount, effects in ((-1, old.spent), (1, old.gained)):
        for effect in effects:
            name, once = effect.get("name") or "Modifier", effect.get("once")
            label = f"{str(once).title()} from {name}" if once else name
            amounts[_Counted("effects", label, effect)] = amount
    return amounts


def records(games: Games, data: Mapping[str, object]) -> list[Record]:
    kind, fields = data.get("kind"), without(data, "kind")
    if kind not in _KINDS:
        raise InputError(f"Tableside saves nothing of the kind {quoted(kind)}.")
    if kind == "desk":
        return [Nested("The desk", _OldDesk).read(without(fields, *_DROPPED_DESK_FIELDS))]
    if kind == "settings":
        settings = Nested("The settings", Settings).read(without(fields, *_RULES))
        rules = {name: fields[name] for name in _RULES if name in fields}
        return (
            [settings, games.record_type("table-rules")().updated(rules)] if rules else [settings]
        )
    found = version_2.record(games, without(data, "luck") if kind == "adventurer" else data)
    if kind == "adventurer" and isinstance(found, Character):
        left = Integer("LUC dice left", 0, 100).read(fields.get("luck", 0))
        return [found.but(base={"luck": found.limits["luck"] - left})]
    return [found]


def seated(games: Games, table: Table) -> Table:
    """Converted records, with the casts, the seats and the desk that version 1 did without.

    The table's log need only hold the rolls that were on show.
    """
    old = table.get(_OldDesk())
    had_desk, table = old.id in table.records, table.without(old.id)
    table = table.put(*_tasks(games, table))
    living = [each for each in table.every(Character) if not each.deleted]
    in_use = {}
    for game in games.all:
        keys = [each.id for each in living if game.key == each.GAME]
        if keys:
            chosen = in_use[game.key] = (
                old.chosen[game.key] if old.chosen.get(game.key) in keys else keys[0]
            )
            members = sorted([chosen, *(key for key in keys if key != chosen)][:MOST_IN_PLAY])
            table = table.put(Cast.of(table, game.key).but(members=members))
        if game.key in old.shown or getattr(old, game.key, None):
            sheet = table.find(in_use.get(game.key, ""), Character) or game.nobody
            table = table.put(*_seats(table, old, game, sheet))
    return table.put(Selection(in_use=in_use)) if had_desk else table


def _tasks(games: Games, table: Table) -> Iterator[Record]:
    """The tasks whose rules are neither the defaults nor the table's, marked as their own."""
    for task in table.every(Tracker):
        if task.KIND == "task":
            defaults = games.record_type("table-rules")()
            usual = [values_of(each, "scale", "ties") for each in (defaults, table.get(defaults))]
            if values_of(task.terms, "scale", "ties") not in usual:
                yield task.updated({"own_rules": True})


def _seats(table: Table, old: _OldDesk, game: Game, sheet: Character) -> list[Seat]:
    seat = game.plugin.seat_type(id=Seat.id_for(sheet.id))
    # A form that cannot be read is set up again in a few taps, so it stops nothing.
    with suppress(InputError, TypeError):
        seat = (_at_check if game.key == "check" else _at_pool)(table, old, seat, sheet)
    if old.chosen.get(game.key) not in (None, "", sheet.id) and not sheet.is_nobody:
        # The form holds the numbers of a character who has been deleted.
        seat = seat.but(edits={})
    shown = old.shown.get(game.key, "")
    roller = table.find(table.log[shown].subject, Character) if shown in table.log else None
    if roller and roller.id != sheet.id and game.key == roller.GAME:
        return [seat, game.plugin.seat_type(id=Seat.id_for(roller.id), last_roll=shown)]
    return [seat.but(last_roll=shown)]


def _at_check(table: Table, old: _OldDesk, seat: Seat, sheet: Character) -> Seat:
    pick = ("skill", "uses")
    seat = seat.but(**{name: old.check.get(name) for name in pick})
    derived = seat.setup(table, sheet, None)
    return _edited(seat, derived, type(derived)(**old.check), *pick, "effects", "influences")


def _at_pool(table: Table, old: _OldDesk, seat: Seat, sheet: Any) -> Seat:  # noqa: ANN401
    if any(check.id == old.named for check in sheet.checks):
        seat = seat.updated({"check": old.named})
    else:
        training = sheet.skill_named(str(old.pool.get("trained", "")))
        pick = {"uses": old.pool.get("uses"), "training": training.id if training else ""}
        seat = seat.updated({"check": "own-pool", **pick})
    derived = seat.setup(table, sheet, None)
    # Version 1 held a monster to a grade's cap unless the player lifted it.
    unchosen = () if "cap" in old.pool else ("cap",)
    return _edited(seat, derived, type(derived)(**old.pool), *_RULES, *unchosen)


def _edited(seat: Seat, derived: Model, form: Model, *ignored: str) -> Seat:
    """The seat with an edit wherever the old form differs from what the pick comes to."""
    fields = without(values_of(form), *ignored)
    return seat.changed(
        **{name: each for name, each in fields.items() if each != getattr(derived, name)}
    )
