"""The words for a logged roll, drawn from its facts."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from operator import attrgetter

from tableside.core.model.counts import Change
from tableside.core.model.facts import Wording
from tableside.core.model.games import Games
from tableside.core.model.ledger import ResolvedEntry
from tableside.core.model.log import Entry, Step
from tableside.core.model.state import App
from tableside.core.model.table import GoneError
from tableside.core.play import messages
from tableside.core.play.cards import Card
from tableside.core.play.kinds import Evaluation, EventKind, entry_kind_named
from tableside.core.play.roll_links import link_to
from tableside.core.text.links import Link
from tableside.rules.fields import InputError


@lru_cache(maxsize=256)
def evaluate(games: Games, step: Step) -> Evaluation | None:
    """The step by today's rules. None if they cannot read it, or come to another result."""
    try:
        kind = entry_kind_named(games, step.kind)
        setup = kind.setup_type(**step.setup)
        result = kind.read(setup, step.faces)
    except (InputError, TypeError):
        return None
    card = kind.card(setup, result)
    if step.total is not None and (card.total, card.outcome) != (step.total, step.outcome):
        return None
    line = card.line or (card.headline if result is None else str(result))
    return Evaluation(kind, setup, result, card._replace(line=line), step)


def require_evaluation(app: App, entry: Entry) -> Evaluation:
    """The standing result of a roll that a command is about to change."""
    if entry.is_void or not (found := evaluate(app.games, entry.current)):
        raise GoneError
    return found


def _as_thrown(games: Games, step: Step) -> Card:
    if found := evaluate(games, step):
        return found.card
    faces = ", ".join(str(face) for faces in step.faces.values() for face in faces)
    outcome = step.outcome
    past = Card(outcome.capitalize(), step.total, (), faces, outcome)
    return past._replace(line=f"{past.headline} ({past.working})", tally=step.tally)


@lru_cache(maxsize=64)
def card(games: Games, resolved: ResolvedEntry) -> Card:
    """What a roll says now. The result, the log line and the summary all read this."""
    entry = resolved.entry
    if entry.is_void or not (found := evaluate(games, entry.current)):
        return _as_thrown(games, entry.current)
    told = found.kind.final_card(found.card, found.result, resolved)
    follow_ups = [(each, card(games, each)) for each in resolved.follow_ups]
    return told._replace(
        flags=(*told.flags, *(_follow_up(games, *each) for each in follow_ups)),
        # An event shows the dice that it has led to, such as a called Triumph's injury die.
        dice=told.dice or tuple(die for _, each in follow_ups for die in each.dice),
    )


def _follow_up(games: Games, resolved: ResolvedEntry, told: Card) -> str:
    """What came of a follow-up, for its parent's card."""
    name = title(games, resolved.entry.current)
    outcome = f"{name}: {told.headline}"
    if told.damage is None and told.total is not None:
        outcome = f"{name} {told.total}: {told.verdict}"
    return sentences(outcome, *_effects(resolved, told), *told.remarks)


def sentences(*parts: str) -> str:
    """Those of the parts that say something, each with its full stop."""
    return " ".join(
        each if each.endswith((".", "!", "?")) else f"{each}." for each in parts if each
    )


def title(games: Games, step: Step) -> str:
    found = evaluate(games, step)
    return found.setup.title if found else step.kind.capitalize()


def step_text(games: Games, step: Step) -> str:
    """One step's result in one line."""
    return _as_thrown(games, step).line


def text(games: Games, resolved: ResolvedEntry) -> str:
    """The standing result in one line."""
    return card(games, resolved).line


def heading(games: Games, entry: Entry) -> str:
    roll = ", ".join(filter(None, (entry.who, title(games, entry.current))))
    victim = entry.current.victim_name
    return f"{roll} on {victim}" if victim not in ("", entry.who) else roll


def changes(resolved: ResolvedEntry) -> tuple[str, ...]:
    return _worded(resolved.entry, resolved.changes)


def _worded(entry: Entry, changes: Iterable[Change]) -> tuple[str, ...]:
    """Changes in words. Those of a record other than the roller's stand together, by its name."""
    worded: list[str] = []
    for (key, whose), its in groupby(filter(str, changes), attrgetter("record", "whose")):
        each = [*map(str, its)]
        worded += each if key == entry.subject else [f"{whose}: {', '.join(each)}"]
    return tuple(worded)


def tell(resolved: ResolvedEntry) -> str:
    """What an entry and its follow-ups ask the player to tell other phones."""
    entries = (resolved.entry, *(each.entry for each in resolved.follow_ups))
    return messages.told(message for each in entries for message in each.messages)


def consequences(games: Games, resolved: ResolvedEntry, correction: str = "") -> tuple[str, ...]:
    """What a standing entry asks to tell, and what it has given and changed.

    A `correction` takes the place of what it first asked to tell.
    """
    if resolved.entry.is_void:
        return changes(resolved)
    told, to_tell = card(games, resolved), (correction or tell(resolved)).removesuffix(".")
    return tuple(filter(None, (to_tell, *_effects(resolved, told))))


def _effects(resolved: ResolvedEntry, told: Card) -> tuple[str, ...]:
    """What an entry has given and changed, what that means, and last what can be done about it."""
    unsaid = [each for each in resolved.changes if each.name not in told.worded]
    moved = (each for each in unsaid if each.wording is not Wording.ADVICE)
    advice = (each for each in unsaid if each.wording is Wording.ADVICE)
    entry = resolved.entry
    return told.gains, *_worded(entry, moved), *told.aftermath, *_worded(entry, advice)


def is_listed(games: Games, resolved: ResolvedEntry) -> bool:
    """False for a turn in which nothing happened, which would only clutter the log."""
    entry = resolved.entry
    if not entry.is_event or entry.messages or changes(resolved):
        return True
    found = evaluate(games, entry.current)
    return not (found and isinstance(found.kind, EventKind) and found.kind.is_routine)


def beside_text(games: Games, resolved: ResolvedEntry) -> str:
    """The consequences, less any that the result's one line has said already."""
    said = f"{text(games, resolved)} "
    return " · ".join(each for each in consequences(games, resolved) if not _says(said, each))


def _says(text: str, phrase: str) -> bool:
    return text.startswith(f"{phrase} ") or text.endswith(f". {phrase} ")


def line(games: Games, resolved: ResolvedEntry) -> str:
    """The whole roll as one line for a chat."""
    parts = " · ".join(filter(None, (text(games, resolved), beside_text(games, resolved))))
    return f"{heading(games, resolved.entry)}: {parts} [{resolved.entry.origin}]"


def link(games: Games, entry: Entry) -> Link | None:
    """A link that shows this roll on another phone."""
    if not (found := evaluate(games, entry.current)):
        return None
    shown = link_to(found.kind, found.setup, entry.current.faces)
    about = {"who": entry.who, "undone": "1" if entry.is_void else ""}
    return Link(shown.screen, {**shown.keys, **{key: each for key, each in about.items() if each}})
