"""This game's log entries that have no dice, such as called work or the end of a round."""

from collections.abc import Iterable, Iterator

from tableside.core.model.characters import HP
from tableside.core.model.counts import Change
from tableside.core.model.facts import Move
from tableside.core.model.ledger import ResolvedEntry
from tableside.core.model.log import Message
from tableside.core.model.state import App
from tableside.core.play import words
from tableside.core.play.cards import Card
from tableside.core.play.events import PlainEventKind
from tableside.games.colonist.characters.counts import BLEEDING_OUT, PANIC, STRESS, UNTENDED
from tableside.games.colonist.combat import tending
from tableside.games.colonist.work import colony
from tableside.rules.colonist.panic import WOUND_STRESS


class _Event(PlainEventKind):
    name = "event"

    def final_card(self, card: Card, result: None, resolved: ResolvedEntry) -> Card:
        aftermath = (*colony.progress(resolved), *tending.aftermath(resolved))
        return card._replace(tally=colony.banked(resolved.changes), aftermath=aftermath)


class _Ending(_Event):
    """The end of a round, a scene or a day."""

    name = "ending"
    is_ordered = True

    def final_card(self, card: Card, result: None, resolved: ResolvedEntry) -> Card:
        card = super().final_card(card, result, resolved)
        if (own := resolved.change(HP, resolved.entry.subject)) and own.amount:
            card = card._replace(verdict="damage", total=-own.amount, working="from bleeding")
        return card._replace(
            aftermath=(*_stress(resolved), *_due(resolved)),
            worded=(STRESS,),
            is_harm=any(each.name == HP and each.amount for each in resolved.changes),
        )

    def end(
        self, app: App, label: str, verdict: str, moves: Iterable[Move], messages: Iterable[Message]
    ) -> App:
        """Log an ending. On a phone with one colonist it is theirs, so its card repeats no name."""
        alone = app.character if len(app.cast) == 1 else None
        return self.record(app, label, verdict, moves, alone, messages)


EVENT, ENDING = _Event(), _Ending()


def _stress(resolved: ResolvedEntry) -> Iterator[str]:
    """Each colonist's Stress as one change, though both hunger and a wound may have added to it."""
    merged: dict[str, Change] = {}
    for each in resolved.changes:
        if each.name == STRESS:
            merged[each.record] = merged.get(each.record, each)._replace(after=each.after)
    yield from words.changes(resolved._replace(changes=tuple(merged.values())))


def _due(resolved: ResolvedEntry) -> Iterator[str]:
    """What an ending has brought on each colonist, where its numbers do not say it."""
    for each in resolved.changes:
        if each.name == HP and each.before > 0 == each.after:
            yield f"{each.whose} is Downed by bleeding"
        elif each.name == BLEEDING_OUT:
            yield f"{each.whose} is bleeding out (+{WOUND_STRESS} Stress)"
        elif each.name == UNTENDED:
            yield f"{each.whose} has an untended wound (+{WOUND_STRESS} Stress)"
        elif each.name == PANIC and each.amount > 0:
            yield f"A Panic Check is due for {each.whose}"


def together(messages: Iterable[Message]) -> Iterator[Message]:
    """One message for all who are to be told the same."""
    listeners: dict[Message, list[str]] = {}
    for each in messages:
        listeners.setdefault(each._replace(to=""), []).append(each.to)
    for message, (*others, last) in listeners.items():
        yield message._replace(to=f"{', '.join(others)} and {last}" if others else last)
