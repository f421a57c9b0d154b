"""The steps that can follow a check: a Push, an answer to the Story Die, and Inspiration."""

from functools import partial

from tableside.core.model.facts import Move, Verb
from tableside.core.model.log import Entry, Step
from tableside.core.model.state import App
from tableside.core.model.table import GoneError, expect
from tableside.core.play import forms, roll_steps, words
from tableside.core.play.actions import command
from tableside.games.colonist.characters.conditions import NextCheck
from tableside.games.colonist.characters.sheet import INSPIRATION, STRESS, Colonist
from tableside.rules.colonist import CheckResult, StoryDie
from tableside.rules.colonist.dice import STORY_DIE
from tableside.rules.fields import InputError

# The names of steps, as they read after "Undo the".
PUSH, INSPIRED, REROLL, STORY_REROLL = "push", "inspiration", "reroll", "story reroll"
ANSWERS = {StoryDie.TWIST: "Twist", StoryDie.COMPLICATION: "Complication"}
SETBACK = "setback"


def standing_check(app: App, key: str) -> tuple[Entry, CheckResult, Colonist]:
    entry = app.table.entry(key)
    result = expect(CheckResult, words.require_rolled(app, entry).result)
    return entry, result, expect(Colonist, forms.roller(app, entry))


def spend_inspiration(colonist: Colonist) -> Move:
    if colonist.inspiration < 1:
        raise InputError(f"{colonist.title} has no Inspiration to spend.")
    return Move(colonist.id, INSPIRATION, -1, Verb.PAID)


@command
def push(app: App, key: str) -> App:
    entry, result, colonist = standing_check(app, key)
    return roll_steps.amend(app, entry, PUSH, result.push, [Move(colonist.id, STRESS, 1)])


def _answer(entry: Entry) -> Step | None:
    """The step that answered the Story Die, unless that die was rerolled since."""
    steps = [each for each in entry.standing if each.step in (*ANSWERS.values(), STORY_REROLL)]
    return steps[-1] if steps and steps[-1].step != STORY_REROLL else None


def answer_in_words(entry: Entry) -> str:
    """What became of the Story Die's offer. Empty while it is open and has given nothing."""
    answer = _answer(entry)
    if _twist_inspiration(entry):
        return f"1 Inspiration for a later roll{'' if answer else ', or an Edge instead'}."
    if not answer:
        return ""
    if answer.step == ANSWERS[StoryDie.TWIST]:
        return "an Edge on the next check." if answer.costs else "answered."
    return "a Bane on the next check." if answer.costs else "a setback in the story."


def open_offer(entry: Entry, result: CheckResult) -> StoryDie | None:
    """The Twist or Complication that a roll brought, until it is answered."""
    return None if _answer(entry) else result.story


def _twist_inspiration(entry: Entry) -> int:
    """The Inspiration that this roll's Twist has given, less any that was traded for an Edge."""
    answer = _answer(entry)
    moves = (*entry.current.moves, *(answer.costs if answer else ()))
    return sum(each.amount for each in moves if each.name == INSPIRATION)


@command
def take(app: App, key: str, gift: str) -> App:
    """Answer a Twist with `inspiration` or `edge`, or a Complication with `bane` or `setback`."""
    entry, result, colonist = standing_check(app, key)
    if not (story := open_offer(entry, result)):
        raise GoneError
    gains = []
    if gift in tuple(NextCheck):
        gains.append(Move(colonist.id, NextCheck(gift).given_by(story.label), 1))
    if owed := (gift == INSPIRATION) - _twist_inspiration(entry):
        gains.append(Move(colonist.id, INSPIRATION, owed, Verb.PAID if owed < 0 else Verb.MOVED))
    return roll_steps.amend(app, entry, ANSWERS[story], lambda _: result, gains)


def spendable(entry: Entry, colonist: Colonist) -> int:
    """The Inspiration that can go on this roll. Ruling 20: its own Twist's is for a later one."""
    return colonist.inspiration - _twist_inspiration(entry)


def _spend_on(entry: Entry, colonist: Colonist) -> Move:
    cost = spend_inspiration(colonist)
    if spendable(entry, colonist) < 1:
        raise InputError("The Inspiration from this Twist is for a later roll.")
    return cost


@command
def inspire(app: App, key: str) -> App:
    entry, result, colonist = standing_check(app, key)
    return roll_steps.amend(app, entry, INSPIRED, result.inspire, [_spend_on(entry, colonist)])


@command
def reroll(app: App, key: str, position: str) -> App:
    entry, result, colonist = standing_check(app, key)
    step, costs, at = REROLL, [_spend_on(entry, colonist)], int(position)
    if at < len(result.dice) and result.dice[at].die == STORY_DIE:
        # Ruling 5: a new Story Die replaces the old one's effect, so its answer is reversed.
        given = answer.costs if (answer := _answer(entry)) else ()
        step = STORY_REROLL
        costs += (each._replace(amount=-each.amount) for each in given)
    return roll_steps.amend(app, entry, step, partial(result.reroll, at), costs)
