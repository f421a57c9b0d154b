"""The counts on a pool sheet, and how one bears on another in the replay."""

from collections.abc import Callable

from tableside.core.model.characters import DEAD, HP, MOST_IN_PLAY, Character
from tableside.core.model.facts import BY_HAND, Counter, Fact, Replay, Verb, Wording
from tableside.core.model.records import FrozenDict
from tableside.rules.fields import Integer
from tableside.rules.woin.fights import TOTAL, first_aid_target
from tableside.rules.woin.tables import MOST_DICE

LUCK, INITIATIVE, DEATH_DICE, HALTED = "luck", "initiative", "death_dice", "halted"
# These two settle tied initiative. The GM's ranking, highest first, comes before the dice.
TIE_RANK, INITIATIVE_DICE = "tie_rank", "initiative_dice"
# Whether a guest has been left out of this fight's initiative.
LEFT_OUT = "left_out"
# The round in which their latest turn began, that turn's number in the fight, their initiative
# as it began, and whether they have put off the rest of it.
ROUND, TURN, TURN_TOTAL, DELAYED = "round", "turn", "turn_total", "delayed"
TURN_ORDER = (INITIATIVE, TIE_RANK, INITIATIVE_DICE, ROUND, TURN, TURN_TOTAL, DELAYED)
# The target of first aid, which each step that leaves someone dying states on its card.
FIRST_AID = "first_aid"
# How often a death countdown has started, which tells one time of dying from the next.
FALLS = "falls"
# The initiative of someone who is not in a fight. A pool with no dice has a total of 0.
NO_INITIATIVE = -1
HEALTH = Integer("HEALTH", 1, 999)

COUNTS = FrozenDict(
    {
        **Character.COUNTS,
        HP: Counter("HEALTH", -HEALTH.high),
        LUCK: Counter("LUC", spendable=True),
        DEATH_DICE: Counter("Death dice"),
        HALTED: Counter("First aid", 0, 1, Wording.QUIET),
        FALLS: Counter("Falls", 0, 99_999, Wording.QUIET),
        INITIATIVE: Counter("Initiative", NO_INITIATIVE, TOTAL.high, Wording.QUIET),
        TIE_RANK: Counter("Rank in a tie", 0, MOST_IN_PLAY, Wording.QUIET),
        INITIATIVE_DICE: Counter("Initiative dice", 0, MOST_DICE, Wording.QUIET),
        LEFT_OUT: Counter("Left out", 0, 1, Wording.QUIET),
        ROUND: Counter("Round", 0, 999_999, Wording.QUIET),
        TURN: Counter("Turn", 0, 999_999, Wording.QUIET),
        TURN_TOTAL: Counter("Initiative as the turn began", 0, TOTAL.high, Wording.QUIET),
        DELAYED: Counter("Delayed", 0, 1, Wording.QUIET),
        FIRST_AID: Counter("First aid needs a LOG check of", 0, HEALTH.high, Wording.ADVICE),
    }
)


def report(replay: Replay, source: str, name: str, value: int) -> None:
    """Put a number on a step's card. It follows corrections as a change does, but is not kept."""
    replay.move(source, name, value)
    replay.reset(name)


def apply_to_dying(replay: Replay, fact: Fact, apply: Callable[[Replay, Fact], None]) -> None:
    """Apply a fact about HEALTH, the death countdown, first aid or death, with what it leads to.

    `apply` moves just the count that the fact names.
    """
    was_down, was_counting = replay.value(HP) <= 0, _is_counting_down(replay)
    if fact.name == DEATH_DICE and fact.source != BY_HAND and not was_counting:
        fact = fact._replace(amount=0)
    apply(replay, fact)
    if replay.value(HP) > 0:
        replay.reset(DEATH_DICE, HALTED)
        return
    is_damage = fact.name == HP and fact.amount < 0 and fact.source != BY_HAND
    if is_damage and was_down:
        # Any damage restarts a halted countdown, but only a hit takes a die (ruling 12).
        replay.reset(HALTED)
        if fact.verb is Verb.HIT:
            replay.move(fact.source, DEATH_DICE, -1)
    _settle_death(replay, fact)
    if _is_counting_down(replay) and not was_counting:
        replay.move(BY_HAND, FALLS, 1)
    if _is_counting_down(replay) and fact.name in (HP, DEATH_DICE) and fact.source != BY_HAND:
        report(replay, fact.source, FIRST_AID, first_aid_target(replay.value(HP)))


def _is_counting_down(replay: Replay) -> bool:
    return replay.value(HP) <= 0 and not (replay.value(HALTED) or replay.value(DEAD))


def _settle_death(replay: Replay, fact: Fact) -> None:
    """The last die kills. A die put back by hand, or the table's word, brings someone back."""
    has_run_out = replay.most(DEATH_DICE) and not replay.value(DEATH_DICE)
    if fact.name == DEAD and not fact.amount and has_run_out:
        replay.reset(DEATH_DICE)
    elif fact.name == DEATH_DICE and fact.verb is Verb.MOVED and fact.amount > 0:
        replay.reset(DEAD)
    elif has_run_out and fact.amount < 0 and not replay.value(DEAD):
        replay.move(fact.source, DEAD, 1)
