"""From version 2, whose counts were fields of their records, and whose rolls held their changes."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tableside.core.model.characters import DEAD, HP, NOBODY, Character
from tableside.core.model.counts import AMOUNT
from tableside.core.model.games import Games
from tableside.core.model.records import (
    EMPTY,
    ID,
    WORD,
    DictOf,
    JsonObject,
    Nested,
    Record,
    without,
)
from tableside.core.model.table import Table
from tableside.rules.fields import LABEL, Flag, ListOf, Model, Nullable, normalized
from tableside.storage.migrations import version_2_dice

_Fields = dict[str, Any]

# For each kind, the fields that are now counts, and the name of each count.
_COUNTS = {
    "colonist": {
        "harm": HP,
        **{name: name for name in ("stress", "stress_gained", "inspiration", "panic", "cover")},
    },
    "adventurer": {
        "harm": HP,
        "luck_spent": "luck",
        "death_dice_lost": "death_dice",
        **{name: name for name in ("initiative", "tie_rank", "initiative_dice", "halted")},
    },
    "colony": {name: name for name in ("food", "textile", "ore", "components", "meals")},
    "project": {"done": "left"},
    "task": {"won": "won", "lost": "lost"},
    "chase": {"won": "won", "lost": "lost"},
    "countdown": {},
}
# The effects that rolls gave, which are now conditions.
_CONDITIONS = (
    {"name": "Anxious", "amount": -2, "attribute": "dexterity"},
    {"name": "Lung injury", "attribute": "vigor", "edges": -1},
    {"name": "Eye or ear injury", "skill": "shooting", "edges": -1},
)
_BOOK_ENEMIES = (
    *("Tribal Warrior", "Pirate Gunner", "Elite Mercenary", "Muffalo", "Warg", "Boomalope"),
    *("Thrumbo", "Megascarab", "Spelopede", "Megaspider", "Lancer", "Scyther", "Centipede"),
)
_BANDS = {
    "close": ("Short bow", "Revolver", "Pump shotgun", "Frag grenade"),
    "medium": ("Minigun", "Great bow", "Assault rifle", "Charge rifle"),
    "far": ("Bolt-action rifle", "Sniper rifle"),
}
_TOTALS = ("against_total", "pool_total")
_OF_A_GROUP = ("target", "left_out", "pools", "totals", "group_luck")
_OF_A_TARGET = ("soak", "trade", "against", *_TOTALS, *_OF_A_GROUP)
_OBJECTS = ListOf("A list", JsonObject("Each of the list"), 200)
_NUMBERED = re.compile(r"(.*?) ([1-9]\d{0,2})")


def record(games: Games, data: Mapping[str, object]) -> Record:
    """A record of version 2 as today's, with its counts moved into `base`."""
    record_type, fields = games.record_type(data.get("kind")), without(data, "kind")
    kind = record_type.KIND
    if kind in _COUNTS:
        base = {
            new: fields[old] for old, new in _COUNTS[kind].items() if fields.get(old) is not None
        }
        fields = without(fields, "pins", *_COUNTS[kind]) | {"base": base}
    converters = {
        "colonist": _colonist,
        "adventurer": _adventurer,
        "pool-seat": pool_seat,
        **dict.fromkeys(("task", "chase"), _tracker),
        "countdown": _countdown,
    }
    found = Nested(f"The {kind}", record_type).read(converters.get(kind, dict)(fields))
    if isinstance(found, Character) and found.is_dead:
        return found.but(base={**found.base, DEAD: 1})
    return found


def _colonist(fields: _Fields) -> _Fields:
    effects, conditions = [], Counter[str]()
    for effect in _OBJECTS.read(fields.get("effects", ())):
        if once := effect.get("once"):
            story = {"edge": "Twist of Fate", "bane": "Complication"}.get(once)
            source = effect["name"] if effect.get("name") in ("Aid", "Inspiration") else story
            conditions[f"{str(once).title()} from {source}"] += 1
        elif without(effect, "id") in _CONDITIONS:
            conditions[effect["name"].removesuffix(" injury")] += 1
        else:
            effects.append(without(effect, "once"))
    weapons = [{**each, **_band_of(each)} for each in _OBJECTS.read(fields.get("weapons", ()))]
    return fields | {"effects": effects, "weapons": weapons, "base": fields["base"] | conditions}


def _band_of(weapon: Mapping[str, Any]) -> _Fields:
    bands = (band for band, names in _BANDS.items() if weapon.get("name") in names)
    return {"band": next(bands, None)}


def _adventurer(fields: _Fields) -> _Fields:
    checks = _OBJECTS.read(fields.get("checks", ()))
    named = [normalized(str(each.get("name"))) == "initiative" for each in checks]
    flagged = ({**each, "initiative": flag} for each, flag in zip(checks, named, strict=True))
    return fields | {"checks": list(flagged)}


def _tracker(fields: _Fields) -> _Fields:
    own = ("id", "base", "deleted", "own_rules")
    return _only(fields, *own) | {"terms": without(fields, *own)}


def _countdown(fields: _Fields) -> _Fields:
    left = AMOUNT.read(fields.get("pool", 4)) - AMOUNT.read(fields.get("removed", 0))
    return _tracker(without(fields, "removed") | {"base": {"left": max(left, 0)}})


def _only(fields: Mapping[str, Any], *names: str) -> _Fields:
    return {name: fields[name] for name in names if name in fields}


def pool_seat(fields: _Fields) -> _Fields:
    """The victim, the patient, the contest and their edits become the seat's one opposition."""
    edits = JsonObject("Edits").read(fields.get("edits", {}))
    seat = without(fields, "victim", "patient", "contest") | {
        "edits": without(edits, *_OF_A_TARGET)
    }
    contest = fields.get("contest")
    if patient := fields.get("patient"):
        opposition = {
            "is": "patient",
            "who": patient,
            "left": _only(seat, "check", "uses", "training"),
        }
    elif contest == "opposed-check":
        opposition = {"is": "opponent", **_only(edits, "against", *_TOTALS)}
    elif contest == "group-check":
        opposition = {"is": "party", **{k: v for k, v in _only(edits, *_OF_A_GROUP).items() if v}}
    elif contest:
        opposition = {"is": "round", "tracker": contest, **_only(edits, *_TOTALS)}
    elif victim := fields.get("victim"):
        opposition = {"is": "victim", "who": victim, **_only(edits, "soak", "trade")}
    else:
        opposition = {"is": "number", **_only(edits, "target", "soak", "trade")}
    return seat | {"opposition": opposition}


def with_copies_marked(table: Table) -> Table:
    """A numbered enemy is a copy if it is the book's, or if another has the rest of its name."""
    enemies = [each for each in table.every(Character) if each.is_enemy]
    numbered = [(each, found) for each in enemies if (found := _NUMBERED.fullmatch(each.name))]
    stems = Counter((*_BOOK_ENEMIES, *(each.name for each in enemies)))
    stems.update(found[1] for _, found in numbered)
    copies = ((each, found) for each, found in numbered if stems[found[1]] > 1)
    return table.put(*(each.but(copy_of=found[1], number=found[2]) for each, found in copies))


class _OldChange(Model):
    record: str = ID.default("")
    count: str = WORD.default("")
    item: Mapping[str, Any] = JsonObject("An item").default(EMPTY)
    whose: str = LABEL.default("")
    label: str = LABEL.default("")
    before: int | None = Nullable(AMOUNT).default(None)
    wanted: int = AMOUNT.default(0)
    amount: int = AMOUNT.default(0)


_DROPPED_CHANGE_FIELDS = ("overshoot", "follows_result", "step", "earlier_pin")
_DROPPED_READING_FIELDS = ("changes", "follow_ups", "set_aside", "earlier_targets")
_TARGETS = DictOf("Targets", WORD, ID)


def roll(fields: Mapping[str, Any]) -> _Fields:
    """A roll as version 3 saved it. One that moved a count is as if folded, and so closed."""
    old = _OBJECTS.read(fields.get("readings", ()))
    standing = [each for each in old if not Flag("Undone").read(each.get("undone", False))]
    key, subject = ID.read(fields.get("id", "")), ID.read(fields.get("subject", ""))
    readings = _readings(fields, old)
    dice = version_2_dice.thrown(old, subject or NOBODY, str(fields.get("who", "")))
    for reading, thrown in zip(readings, dice, strict=True):
        reading["thrown"] = thrown
    entry = without(fields, "targets", "victim_name") | {"readings": readings}
    ids = ListOf("Follow-ups", ID, 50)
    if follow_ups := [each for step in old for each in ids.read(step.get("follow_ups", ()))]:
        entry["follow_ups"] = follow_ups[-50:]
    if any(step.get("changes") for step in standing):
        # Where the last step has taken every change back, a blank one still closes the roll.
        last = _old_changes(standing[-1]) or [_OldChange(record=subject)]
        entry["changes"] = [row for each in last for row in _rows(key, each)]
        moves = [[each.record, each.count, each.amount, "moved"] for each in last]
        readings[old.index(standing[-1])]["moves"] = moves
    return entry


def _readings(fields: Mapping[str, Any], old: Sequence[Mapping[str, Any]]) -> list[_Fields]:
    targets, name, readings = fields.get("targets"), fields.get("victim_name", ""), []
    for at, step in reversed(list(enumerate(old))):
        reading = without(step, *_DROPPED_READING_FIELDS)
        if targets:
            reading["targets"] = without(_TARGETS.read(targets), "cover")
            reading["victim_name"] = name if _has_victim(step) else ""
        if step.get("step") == "offer":
            reading |= _answer(step, old[at - 1])
        if step.get("kind") == "check":
            reading["circumstances"] = {"conditions": _conditions_in(step)}
        if "earlier_targets" in step and not step.get("undone"):
            targets, name = step["earlier_targets"], ""
        readings.append(reading)
    return readings[::-1]


def _conditions_in(check: Mapping[str, Any]) -> Counter[str]:
    """The roller's conditions, which a check listed among their traits."""
    listed = str(JsonObject("A setup").read(check.get("setup", {})).get("influences"))
    names = (str(each["name"]) for each in _CONDITIONS)
    return +Counter({name.removesuffix(" injury"): listed.count(name) for name in names})


def _answer(step: Mapping[str, Any], before: Mapping[str, Any]) -> _Fields:
    """The answer to a Story Die, named after that die, with what it gave."""
    story = JsonObject("Faces").read(step.get("faces", {})).get("dice", ())
    had = _old_changes(before)
    gifts = [each for each in _old_changes(step) if each.amount > 0 and each not in had]
    return {
        "step": "Twist" if story[1:2] == (1,) else "Complication",
        "costs": [[it.record, it.label if it.item else it.count, 1, "moved"] for it in gifts[:1]],
    }


def _has_victim(reading: Mapping[str, Any]) -> bool:
    setup = JsonObject("A setup").read(reading.get("setup", {}))
    if reading.get("kind") == "check":
        return "weapon" in setup and setup.get("use") != "hunt"
    return reading.get("kind") != "pool" or "attack" in setup or "damage" in setup


def _old_changes(step: Mapping[str, Any]) -> list[_OldChange]:
    changes = (
        without(it, *_DROPPED_CHANGE_FIELDS) for it in _OBJECTS.read(step.get("changes", ()))
    )
    return [Nested("A change", _OldChange).read(each) for each in changes]


def _rows(source: str, old: _OldChange) -> Iterator[list[object]]:
    """A change as version 3 saved it, and the death that it caused, if any."""
    wording = "numbers"
    if not old.label or old.item:
        wording = "held" if old.label else "quiet"
    elif old.before is None:
        wording = "amount"
    before, owner = old.before or 0, (source, old.record, old.whose)
    yield [*owner, old.count, old.label, wording, before, before + old.amount, old.wanted]
    is_last = (old.label, old.before) == ("HP", 0) or (old.count, old.before) == ("death_dice", 1)
    if is_last and old.wanted < 0:
        yield [*owner, DEAD, old.label, "quiet", 0, 1, 1]
