"""What can follow a check: a Push, the Story Die's offer, and spending Inspiration on its dice."""

from collections.abc import Iterator

from tableside.core import forms, journal, words
from tableside.core.actions import command
from tableside.core.counts import Move
from tableside.core.log import Entry, Reading
from tableside.core.records import new_id
from tableside.core.state import App, expect
from tableside.games.colonist.sheet import Colonist, Effect, Once
from tableside.rules.colonist import CheckResult, StoryDie
from tableside.rules.colonist.parts import STORY_DIE
from tableside.rules.fields import InputError

PUSH, OFFER, INSPIRATION = "push", "offer", "inspiration"
REROLL, STORY_REROLL = "reroll", "story reroll"
SETBACK = "setback"


def _standing(app: App, key: str) -> tuple[Entry, CheckResult, Colonist]:
    entry = app.table.entry(key)
    result = expect(CheckResult, words.require_resolved(app, entry).result)
    return entry, result, expect(Colonist, forms.roller(app, entry))


def spend_inspiration(colonist: Colonist) -> Move:
    if colonist.inspiration < 1:
        raise InputError(f"{colonist.title} has no Inspiration to spend.")
    return Move(colonist.id, INSPIRATION, -1)


def waiting(colonist: Colonist, once: Once, source: str) -> Move:
    """Gives an Edge or a Bane that waits for the colonist's next check."""
    return Move(colonist.id, "effects", 1, Effect(id=new_id(), name=source, once=once))


@command
def push(app: App, key: str) -> App:
    entry, before, colonist = _standing(app, key)
    result = before.push(app.hand.source)
    costs = [*colonist.stressed(1), Move(colonist.id, "panic", int(result.panic), is_quiet=True)]
    return journal.amend(app, entry, PUSH, result.check, result, costs)


def _offer_taken(entry: Entry) -> Reading | None:
    """The step that answered the Story Die, unless that die was rerolled since."""
    steps = [each for each in entry.standing if each.step in (OFFER, STORY_REROLL)]
    return steps[-1] if steps and steps[-1].step == OFFER else None


def open_offer(entry: Entry, result: CheckResult) -> StoryDie | None:
    """The Twist or Complication that a roll brought, until it is answered."""
    return None if _offer_taken(entry) else result.story


@command
def take(app: App, key: str, gift: str) -> App:
    """Answer a Twist with `inspiration` or `edge`, or a Complication with `bane` or `setback`."""
    entry, result, colonist = _standing(app, key)
    story = expect(StoryDie, open_offer(entry, result))
    if gift == INSPIRATION:
        moves = [Move(colonist.id, INSPIRATION, 1)]
    elif gift == SETBACK:
        moves = []
    else:
        moves = [waiting(colonist, Once(gift), story.label)]
    return journal.amend(app, entry, OFFER, result.check, result, moves)


@command
def inspire(app: App, key: str) -> App:
    entry, before, colonist = _standing(app, key)
    cost = spend_inspiration(colonist)
    return journal.amend(
        app, entry, INSPIRATION, before.check, before.inspire(app.hand.source), [cost]
    )


@command
def reroll(app: App, key: str, position: str) -> App:
    entry, before, colonist = _standing(app, key)
    costs = [spend_inspiration(colonist)]
    at = int(position)
    is_story = at < len(before.dice) and before.dice[at].die == STORY_DIE
    if is_story:
        # Ruling 5: a new Story Die replaces the old one's effect, so its gift goes back.
        costs += _gift_returned(entry)
        owed = -sum(each.amount for each in costs if each.name == INSPIRATION)
        if owed > colonist.inspiration:
            raise InputError(
                "A new Story Die takes back the Inspiration that this one gave, "
                f"and {colonist.title} has no other to pay with."
            )
    step, result = STORY_REROLL if is_story else REROLL, before.reroll(at, app.hand.source)
    return journal.amend(app, entry, step, before.check, result, costs)


def _gift_returned(entry: Entry) -> Iterator[Move]:
    """The opposite of whatever was gained by answering the Story Die."""
    if not (offer := _offer_taken(entry)):
        return
    step_before = entry.standing[entry.standing.index(offer) - 1]
    earlier = {each.key: each.wanted for each in step_before.changes}
    for change in offer.changes:
        gained = change.wanted - earlier.get(change.key, 0)
        if gained and not change.follows_result:
            effect = Effect(**change.item) if change.item else None
            yield Move(change.record, change.count, -gained, effect)
