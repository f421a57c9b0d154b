"""What can follow a check: a Push, the Story Die's offer, and spending Inspiration on its dice."""

from functools import partial

from tableside.core.model.facts import Move, Verb
from tableside.core.model.log import Entry, Step
from tableside.core.model.state import App
from tableside.core.model.table import expect
from tableside.core.play import forms, roll_steps, words
from tableside.core.play.actions import command
from tableside.games.colonist.characters.effects import Once
from tableside.games.colonist.characters.sheet import INSPIRATION, STRESS, Colonist
from tableside.rules.colonist import CheckResult, StoryDie
from tableside.rules.colonist.parts import STORY_DIE
from tableside.rules.fields import InputError

# The names of steps, as they read after "Undo the".
PUSH, INSPIRED, REROLL, STORY_REROLL = "push", "inspiration", "reroll", "story reroll"
ANSWERS = {StoryDie.TWIST: "Twist", StoryDie.COMPLICATION: "Complication"}
SETBACK = "setback"


def _standing(app: App, key: str) -> tuple[Entry, CheckResult, Colonist]:
    entry = app.table.entry(key)
    result = expect(CheckResult, words.require_rolled(app, entry).result)
    return entry, result, expect(Colonist, forms.roller(app, entry))


def spend_inspiration(colonist: Colonist) -> Move:
    if colonist.inspiration < 1:
        raise InputError(f"{colonist.title} has no Inspiration to spend.")
    return Move(colonist.id, INSPIRATION, -1, Verb.PAID)


@command
def push(app: App, key: str) -> App:
    entry, result, colonist = _standing(app, key)
    return roll_steps.amend(app, entry, PUSH, result.push, [Move(colonist.id, STRESS, 1)])


def _answer(entry: Entry) -> Step | None:
    """The step that answered the Story Die, unless that die was rerolled since."""
    steps = [each for each in entry.standing if each.step in (*ANSWERS.values(), STORY_REROLL)]
    return steps[-1] if steps and steps[-1].step != STORY_REROLL else None


def answer_in_words(entry: Entry) -> str:
    if not (answer := _answer(entry)):
        return ""
    if not answer.costs:
        # A roll from before format 3 does not say what each step gave.
        return "answered." if answer.thrown is None else "a setback in the story."
    gift = answer.costs[0].name
    if gift == INSPIRATION:
        return "took 1 Inspiration."
    return "took an Edge." if answer.step == ANSWERS[StoryDie.TWIST] else "took a Bane."


def open_offer(entry: Entry, result: CheckResult) -> StoryDie | None:
    """The Twist or Complication that a roll brought, until it is answered."""
    return None if _answer(entry) else result.story


@command
def take(app: App, key: str, gift: str) -> App:
    """Answer a Twist with `inspiration` or `edge`, or a Complication with `bane` or `setback`."""
    entry, result, colonist = _standing(app, key)
    story, gains = expect(StoryDie, open_offer(entry, result)), []
    if gift != SETBACK:
        name = gift if gift == INSPIRATION else Once(gift).given_by(story.label)
        gains.append(Move(colonist.id, name, 1))
    return roll_steps.amend(app, entry, ANSWERS[story], lambda _: result, gains)


@command
def inspire(app: App, key: str) -> App:
    entry, result, colonist = _standing(app, key)
    return roll_steps.amend(app, entry, INSPIRED, result.inspire, [spend_inspiration(colonist)])


def _gift_returned(entry: Entry) -> list[Move]:
    """Ruling 5: a new Story Die replaces the old one's effect, so its gift goes back."""
    answer = _answer(entry)
    return [each._replace(amount=-each.amount) for each in answer.costs] if answer else []


def can_reroll_story(entry: Entry, colonist: Colonist) -> bool:
    """The Inspiration that a Twist gave cannot pay for rerolling that Twist."""
    owed = -sum(each.amount for each in _gift_returned(entry) if each.name == INSPIRATION)
    return colonist.inspiration > owed


@command
def reroll(app: App, key: str, position: str) -> App:
    entry, result, colonist = _standing(app, key)
    step, costs, at = REROLL, [spend_inspiration(colonist)], int(position)
    if at < len(result.dice) and result.dice[at].die == STORY_DIE:
        if not can_reroll_story(entry, colonist):
            raise InputError(
                "A new Story Die takes back the Inspiration that this one gave, "
                f"and {colonist.title} has no other to pay with."
            )
        step, costs = STORY_REROLL, [*costs, *_gift_returned(entry)]
    return roll_steps.amend(app, entry, step, partial(result.reroll, at), costs)
