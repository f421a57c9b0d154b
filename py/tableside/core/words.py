"""The words for a logged roll, drawn from its facts."""

from functools import lru_cache
from typing import Any, NamedTuple

from tableside.core.games import Games
from tableside.core.kinds import Card, Kind
from tableside.core.links import Link
from tableside.core.log import Entry, Reading
from tableside.core.state import App
from tableside.core.table import GoneError
from tableside.rules.fields import Described, InputError


class Resolved(NamedTuple):
    kind: Kind[Any, Any]
    setup: Described
    result: Any
    card: Card


@lru_cache(maxsize=256)
def resolved(games: Games, reading: Reading) -> Resolved | None:
    """The reading by today's rules. None if they cannot read it, or come to another result."""
    try:
        kind = games.kind(reading.kind)
        setup = kind.setup_type(**reading.setup)
        result = kind.read(setup, reading.faces)
    except (InputError, TypeError):
        return None
    card = kind.card(setup, result)
    agrees = reading.total is None or (card.total, card.outcome) == (reading.total, reading.outcome)
    return Resolved(kind, setup, result, card) if agrees else None


def require_resolved(app: App, entry: Entry) -> Resolved:
    """The standing result of a roll that a command is about to change."""
    if entry.undone or not (found := resolved(app.games, entry.current)):
        raise GoneError
    return found


def card(games: Games, reading: Reading) -> Card:
    if found := resolved(games, reading):
        return found.card
    faces = ", ".join(str(face) for faces in reading.faces.values() for face in faces)
    outcome = reading.outcome
    return Card(outcome.capitalize(), reading.total, (), reading.text or faces, outcome)


def title(games: Games, reading: Reading) -> str:
    found = None if reading.what else resolved(games, reading)
    return found.kind.title(found.setup) if found else reading.what or reading.kind.capitalize()


def text(games: Games, reading: Reading) -> str:
    """The result in one line."""
    if reading.text:
        return reading.text
    if found := resolved(games, reading):
        return found.kind.line(found.setup, found.result)
    past = card(games, reading)
    return f"{past.total} {past.verdict} ({past.working})"


def heading(games: Games, entry: Entry) -> str:
    roll = ", ".join(filter(None, (entry.who, title(games, entry.current))))
    return f"{roll} on {entry.victim_name}" if _has_victim(games, entry) else roll


def _has_victim(games: Games, entry: Entry) -> bool:
    if not entry.victim_name:
        return False
    found = None if entry.current.what else resolved(games, entry.current)
    return found is None or found.kind.has_victim(found.setup)


def changes(entry: Entry) -> tuple[str, ...]:
    """What the roll has changed, with a name before whatever is not the roller's own."""
    return tuple(
        str(each) if each.record == entry.subject else f"{each.whose}: {each}"
        for each in entry.changes
        if each.amount and each.label
    )


def consequences(games: Games, entry: Entry) -> str:
    """What a standing roll has given and changed."""
    # A reading that came with its words is listed by those, which loads no game.
    found = None if entry.undone or entry.current.text else resolved(games, entry.current)
    gains = found.card.gains if found else ""
    aftermath = found.kind.aftermath(entry, found.result) if found else ()
    return " · ".join(filter(None, (gains, *changes(entry), *aftermath)))


def beside_text(games: Games, entry: Entry) -> str:
    """The consequences, less any that the result's one line has said already."""
    said = f"{text(games, entry.current)} "
    parts = consequences(games, entry).split(" · ")
    return " · ".join(each for each in parts if not _says(said, each))


def _says(text: str, phrase: str) -> bool:
    return text.startswith(f"{phrase} ") or text.endswith(f". {phrase} ")


def line(games: Games, entry: Entry) -> str:
    """The whole roll as one line for a chat."""
    parts = " · ".join(filter(None, (text(games, entry.current), beside_text(games, entry))))
    return f"{heading(games, entry)}: {parts} [{entry.origin}]"


def link(games: Games, entry: Entry) -> Link | None:
    """A link that shows this roll on another phone."""
    if not (found := resolved(games, entry.current)):
        return None
    shown = found.kind.link(found.setup, entry.current.faces)
    about = {"who": entry.who, "undone": "1" if entry.undone else ""}
    return Link(shown.screen, {**shown.keys, **{key: each for key, each in about.items() if each}})
