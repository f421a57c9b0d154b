"""A colonist's counts, and what a change to one does to the others when the facts are replayed.

The end of a round, a scene or a day is one fact, and what it does is worked out here. So it follows
any correction to what came before it.
"""

from collections.abc import Callable

from tableside.core.model.characters import DEAD, HP, Character
from tableside.core.model.conditions import End
from tableside.core.model.facts import BY_HAND, Counter, Fact, Replay, Verb, Wording
from tableside.core.model.records import FrozenDict
from tableside.games.colonist.characters.conditions import BLEEDING, CONCUSSION, CONDITIONS, STUNNED
from tableside.rules.colonist import panic

STRESS, INSPIRATION, PANIC, COVER = "stress", "inspiration", "panic", "cover"
STRESS_GAINED, STRESS_TYPED, SCENE_CHECKED = "stress_gained", "stress_typed", "scene_checked"
SCENES = "scenes"
ACTED, STUN_WAITS, TENDED, MOURNED, SPREE = "acted", "stun_waits", "tended", "mourned", "spree"
# Names that facts and changes carry, though no count is kept under them.
WITNESSED, SCENE_CHECK, UNTENDED = "witnessed", "scene check", "untended"
BLEEDING_OUT = "Bleeding out"
# What can end, besides a fight and a scene. A phone that runs no fight knows nobody's turn, so its
# round only deals the bleeding.
ROUND, ROUND_ELSEWHERE, DAY = "round", "round elsewhere", "day"


def _quiet(label: str, high: int = 1) -> Counter:
    return Counter(label, 0, high, Wording.QUIET)


COUNTS = FrozenDict(
    {
        **Character.COUNTS,
        STRESS: Counter("Stress", high=panic.STRESS.high),
        STRESS_GAINED: _quiet("Stress gained in this scene", panic.STRESS.high),
        STRESS_TYPED: _quiet("Stress added by hand in this scene", panic.STRESS.high),
        INSPIRATION: Counter("Inspiration", high=999, spendable=True),
        PANIC: _quiet("Panic Checks due", 999),
        SCENE_CHECKED: _quiet("Has made this scene’s Panic Check"),
        SCENES: _quiet("Scenes ended", 999_999),
        SPREE: _quiet("Insulting sprees that have yet to give Stress", 99),
        COVER: _quiet("Cover", 2),
        ACTED: _quiet("Has acted"),
        STUN_WAITS: _quiet("Stunned after acting"),
        TENDED: _quiet("Tended while Downed"),
        MOURNED: _quiet("Mourned"),
        **{name: each.counter for name, each in CONDITIONS.items()},
    }
)


def adjusted(replay: Replay, fact: Fact) -> Fact:
    """The fact as it applies at this point. A correction may have taken its reason away."""
    if fact.verb is Verb.HIT and fact.amount and not replay.value(HP):
        replay.move(fact.source, DEAD, 1)
    if fact.name == WITNESSED:
        # Ruling 21: the Downed witness nothing.
        return fact._replace(name=STRESS, amount=fact.amount if _is_conscious(replay) else 0)
    is_moot = (fact.name == TENDED and replay.value(HP)) or (
        fact.name == MOURNED and not replay.value(DEAD)
    )
    return fact._replace(amount=0) if is_moot else fact


def follow(replay: Replay, fact: Fact) -> None:
    """Move the counts that depend on a fact which has just been applied."""
    source, verb, name, amount, _ = fact
    if verb is Verb.ENDED:
        _end(replay, fact)
    elif verb in (Verb.CLOSED, Verb.LIMIT):
        return
    elif name == HP and replay.value(HP):
        replay.reset(TENDED)
    elif name == DEAD and not amount:
        replay.reset(MOURNED)
    elif name == STUNNED and amount > 0 and replay.value(ACTED):
        replay.move(source, STUN_WAITS, 1)
    elif name == STUNNED:
        replay.reset(STUN_WAITS)
    elif name == STRESS:
        _note_stress(replay, fact)
    elif name == SCENE_CHECK:
        _count_scene_check(replay, source, amount)


def _is_conscious(replay: Replay) -> bool:
    # Someone with no character has no hit points to lose.
    return not replay.value(DEAD) and bool(replay.value(HP) or not replay.most(HP))


def _note_stress(replay: Replay, fact: Fact) -> None:
    """Lowering Stress leaves the scene's rise as it is, unless it takes back a rise by hand."""
    if fact.verb is Verb.SET:
        replay.reset(STRESS_GAINED, STRESS_TYPED)
    elif fact.source == BY_HAND:
        replay.move(fact.source, STRESS_TYPED, fact.amount)
    elif fact.amount > 0:
        replay.move(fact.source, STRESS_GAINED, fact.amount)


def _count_scene_check(replay: Replay, source: str, scene: int) -> None:
    """Settle a Panic Check that is due. If its scene's end was undone, the next end owes none."""
    if replay.value(PANIC):
        replay.move(source, PANIC, -1)
    elif replay.value(SCENES) < scene:
        replay.move(source, SCENE_CHECKED, 1)


def _end(replay: Replay, fact: Fact) -> None:
    """The amount is the break threshold, or 0 for a guest, whose own phone applies the rules."""
    source, _, what, threshold, _ = fact
    is_kept_here = threshold > 0
    if is_kept_here and what in (ROUND, ROUND_ELSEWHERE):
        _bleed(replay, source)
    if what == ROUND:
        if is_kept_here and replay.value(STUNNED) and not replay.value(STUN_WAITS):
            replay.move(source, STUNNED, -1)
        replay.reset(ACTED, STUN_WAITS)
    elif what == DAY and is_kept_here:
        _end_day(replay, source)
    elif what == End.SCENE:
        _end_scene(replay, source, threshold)


def _bleed(replay: Replay, source: str) -> None:
    """Ruling 16: bleeding stops at 0 HP, so it never kills."""
    if (bleeding := replay.value(BLEEDING)) and not replay.value(DEAD):
        replay.move(source, HP, -bleeding * CONDITIONS[BLEEDING].damage)


def _end_day(replay: Replay, source: str) -> None:
    """Ruling 21: an untended wound gives 1 Stress."""
    if replay.value(DEAD):
        return
    is_bleeding_out = not (_is_conscious(replay) or replay.value(TENDED))
    if is_bleeding_out or replay.value(BLEEDING) or replay.value(CONCUSSION):
        replay.move(source, BLEEDING_OUT if is_bleeding_out else UNTENDED, 1)
        replay.move(source, STRESS, panic.WOUND_STRESS)
        replay.move(source, STRESS_GAINED, panic.WOUND_STRESS)


def scene_calls_for_panic(value: Callable[[str], int], threshold: int) -> bool:
    """Whether Stress has risen in this scene and is at the threshold. `value` reads a count."""
    has_risen = value(STRESS_GAINED) > 0 or value(STRESS_TYPED) > 0
    return has_risen and value(STRESS) >= threshold and not value(SCENE_CHECKED)


def _end_scene(replay: Replay, source: str, threshold: int) -> None:
    if replay.value(DEAD):
        replay.move(source, MOURNED, 1)
    if not _is_conscious(replay):
        replay.reset(PANIC)
    elif threshold and scene_calls_for_panic(replay.value, threshold):
        replay.move(source, PANIC, 1)
    replay.reset(STRESS_GAINED, STRESS_TYPED, SCENE_CHECKED, SPREE)
    replay.move(BY_HAND, SCENES, 1)
