"""What the Story Die has offered, and what a check's later steps have made of that."""

from tableside.core.model.log import Entry, Step
from tableside.games.colonist.characters.counts import INSPIRATION
from tableside.rules.colonist import CheckResult, StoryDie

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


def open_offer(entry: Entry, result: CheckResult) -> StoryDie | None:
    """The Twist or Complication that a roll brought, until it is answered."""
    return None if answer_to(entry) else result.story


def twist_inspiration(entry: Entry) -> int:
    """The Inspiration that this roll's Twist has given, less any that was traded for an Edge."""
    answer = answer_to(entry)
    moves = (*entry.current.moves, *(answer.costs if answer else ()))
    return sum(each.amount for each in moves if each.name == INSPIRATION)
