"""What the Story Die has offered, and how the player has answered it."""

from collections.abc import Iterator

from tableside.core.model.facts import Move, Verb
from tableside.core.model.log import Entry, Step
from tableside.core.model.records import WORD
from tableside.core.model.state import Intent
from tableside.core.model.table import Table
from tableside.core.play.cards import Card
from tableside.core.play.kinds import Evaluation, Event, EventKind
from tableside.games.colonist.characters.conditions import NextCheck
from tableside.games.colonist.characters.counts import INSPIRATION
from tableside.rules.colonist import CheckResult, StoryDie
from tableside.rules.fields import Choice, Integer

# The names of steps, as they read after "Undo the".
ANSWERS = {StoryDie.TWIST: "Twist", StoryDie.COMPLICATION: "Complication"}
STORY_REROLL = "story reroll"


def answer_to(entry: Entry) -> Step | None:
    """The step that answered the Story Die, unless that die was rerolled since."""
    steps = [each for each in entry.standing if each.step in (*ANSWERS.values(), STORY_REROLL)]
    return steps[-1] if steps and steps[-1].step != STORY_REROLL else None


def answer_in_words(entry: Entry) -> str:
    """What became of the Story Die's offer. Empty while it is open and has given nothing."""
    answer = answer_to(entry)
    if twist_inspiration(entry):
        return f"1 Inspiration for a later roll{'' if answer else ', or an Edge instead'}."
    if not answer:
        return ""
    if answer.step == ANSWERS[StoryDie.TWIST]:
        return "an Edge on the next check." if answer.costs else "answered."
    return "a Bane on the next check." if answer.costs else "a setback in the story."


def open_offer(table: Table, entry: Entry, result: CheckResult) -> StoryDie | None:
    """The Twist or Complication that a roll brought, until it is answered or its roller is gone."""
    late = (it for it in table.follow_ups(entry) if it.current.kind == LATE_ANSWER.name)
    is_answered = answer_to(entry) or any(not each.is_void for each in late)
    has_left = bool(entry.who) and entry.subject not in table.records
    return None if is_answered or has_left else result.story


def twist_inspiration(entry: Entry) -> int:
    """The Inspiration that this roll's Twist has given, less any that was traded for an Edge."""
    answer = answer_to(entry)
    moves = (*entry.current.moves, *(answer.costs if answer else ()))
    return sum(each.amount for each in moves if each.name == INSPIRATION)


class Answer(Event):
    """What a player has made of a Twist or a Complication."""

    story: StoryDie = Choice("Story Die", StoryDie).default(StoryDie.TWIST)
    gift: str = WORD.default(INSPIRATION)
    # The change to the Inspiration that the Twist had given by itself.
    inspiration: int = Integer("Inspiration", -1, 1).default(0)

    @property
    def title(self) -> str:
        return self.story.label


class _LateAnswer(EventKind[Answer]):
    """A closed roll takes no more steps, so its Story Die is answered in a follow-up."""

    name = "answer"
    setup_type = Answer

    def card(self, setup: Answer, result: None) -> Card:
        return Card(setup.gift.title(), None, (), "")

    def moves(self, table: Table, intent: Intent[Answer], result: None) -> Iterator[Move]:
        return moves(intent.roller.id, intent.setup)

    def following(
        self, table: Table, intent: Intent[Answer], was: Evaluation, cause: Evaluation
    ) -> Intent[Answer] | None:
        stands = isinstance(cause.result, CheckResult) and cause.result.story is intent.setup.story
        return intent if stands else None


LATE_ANSWER = _LateAnswer()


def moves(who: str, answer: Answer) -> Iterator[Move]:
    if answer.gift in tuple(NextCheck):
        yield Move(who, NextCheck(answer.gift).given_by(answer.story.label), 1)
    if change := answer.inspiration:
        yield Move(who, INSPIRATION, change, Verb.PAID if change < 0 else Verb.MOVED)
