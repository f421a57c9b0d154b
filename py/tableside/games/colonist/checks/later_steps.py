"""The steps that can follow a check: a Push, an answer to the Story Die, and Inspiration."""

from functools import partial

from tableside.core.model import ledger
from tableside.core.model.facts import Move, Verb
from tableside.core.model.log import Entry
from tableside.core.model.state import App, Intent
from tableside.core.model.table import GoneError
from tableside.core.play import roll_steps, rolling
from tableside.core.play.actions import command
from tableside.games.colonist.characters.counts import INSPIRATION, STRESS
from tableside.games.colonist.characters.sheet import Colonist
from tableside.games.colonist.checks import story
from tableside.games.colonist.checks.check_kind import CheckKind
from tableside.rules.colonist import CheckResult
from tableside.rules.colonist.dice import STORY_DIE
from tableside.rules.fields import InputError


def standing_check(app: App, key: str) -> tuple[Entry, CheckResult, Colonist]:
    entry, intent, result = roll_steps.standing(app, CheckKind(), key)
    return entry, result, intent.roller


def spend_inspiration(colonist: Colonist) -> Move:
    if colonist.inspiration < 1:
        raise InputError(f"{colonist.title} has no Inspiration to spend.")
    return Move(colonist.id, INSPIRATION, -1, Verb.PAID)


@command
def push(app: App, key: str) -> App:
    entry, result, colonist = standing_check(app, key)
    return roll_steps.amend(app, entry, "push", result.push, [Move(colonist.id, STRESS, 1)])


@command
def take(app: App, key: str, gift: str) -> App:
    """Answer a Twist with `inspiration` or `edge`, or a Complication with `bane` or `setback`."""
    entry, result, colonist = standing_check(app, key)
    if not (offer := story.open_offer(app.table, entry, result)):
        raise GoneError
    inspiration = (gift == INSPIRATION) - story.twist_inspiration(entry)
    answer = story.Answer(story=offer, gift=gift, inspiration=inspiration)
    moves = list(story.moves(colonist.id, answer))
    if not roll_steps.why_closed(app, entry):
        return roll_steps.amend(app, entry, story.ANSWERS[offer], lambda _: result, moves)
    ledger.require_affordable(app.table, moves)
    intent = Intent(colonist, answer)
    return rolling.announce(*roll_steps.record(app, story.LATE_ANSWER, intent, parent=entry))


def spendable(entry: Entry, colonist: Colonist) -> int:
    """The Inspiration that can go on this roll. Ruling 20: its own Twist's is for a later one."""
    return colonist.inspiration - story.twist_inspiration(entry)


def _spend_on(entry: Entry, colonist: Colonist) -> Move:
    cost = spend_inspiration(colonist)
    if spendable(entry, colonist) < 1:
        raise InputError("The Inspiration from this Twist is for a later roll.")
    return cost


@command
def inspire(app: App, key: str) -> App:
    entry, result, colonist = standing_check(app, key)
    return roll_steps.amend(app, entry, "inspiration", result.inspire, [_spend_on(entry, colonist)])


@command
def reroll(app: App, key: str, position: str) -> App:
    entry, result, colonist = standing_check(app, key)
    step, costs, at = "reroll", [_spend_on(entry, colonist)], int(position)
    if at < len(result.dice) and result.dice[at].die == STORY_DIE:
        # Ruling 5: a new Story Die replaces the old one's effect, so its answer is reversed.
        given = answer.costs if (answer := story.answer_to(entry)) else ()
        step = story.STORY_REROLL
        costs += (each._replace(amount=-each.amount) for each in given)
    return roll_steps.amend(app, entry, step, partial(result.reroll, at), costs)
