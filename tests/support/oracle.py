"""The odds as icepool works them out, from the rulebooks and with none of our code."""

from fractions import Fraction

from icepool import Die, Vector
from icepool import map as map_dice


def die(sides):
    """A fresh die, since icepool's standard ones remember their sums."""
    return Die(range(1, sides + 1))


def check_chances(modifier, edges, banes, mode, dc=None):
    d10, shift = die(10), 0
    if mode == "normal":
        dice = 2 @ d10
        lean = (edges > banes) - (edges < banes)
        if min(edges, banes) == 0 and max(edges, banes) >= 2 and dc is None:
            shift = lean
        else:
            modifier += 2 * lean
    else:
        dice = d10.highest(3, 2) if mode == "augmented" else d10.lowest(3, 2)
    if dc is not None:
        passes = dice.probability(">=", dc - modifier)
        return {"failure": 1 - passes, "success": passes}
    tiers = (dice + modifier).map(lambda total: min(max((total > 11) + (total > 16) + shift, 0), 2))
    return {
        name: tiers.probability(at) for at, name in enumerate(("struggle", "success", "triumph"))
    }


def pool_chance(size, luck, needed, *, attack=False):
    d6 = die(6)
    # A LUC die that explodes more often than this has met the target by then, so this is exact.
    depth = max(needed - size, 0) // 6 + 1
    if not attack:
        total = size @ d6 + luck @ d6.explode(depth=depth) if luck else size @ d6
        return total.probability(">=", needed)

    def with_sixes(dice):
        return dice.map(lambda total: Vector((total, int(total >= 6))))

    throws = [with_sixes(d6)] * size + [with_sixes(d6.explode(depth=depth))] * luck
    state = Die([Vector((0, 0))])
    for throw in throws:
        state = (state + throw).map(
            lambda total, sixes: Vector((min(total, needed), min(sixes, 3)))
        )
    return state.map(lambda total, sixes: total >= needed or sixes >= 3).probability(True)


def opposed_chances(ours, theirs):
    margin = ours @ die(6) - theirs @ die(6)
    signs = {"success": ">", "tie": "==", "failure": "<"}
    return {name: margin.probability(sign, 0) for name, sign in signs.items()}


def task_chance(size, needed, successes, failures):
    def advance(won, lost, succeeded):
        is_over = won == successes or lost == failures
        return (won, lost) if is_over else (won + succeeded, lost + (not succeeded))

    attempt, state = size @ die(6) >= needed, Die([(0, 0)])
    for _ in range(successes + failures - 1):
        state = map_dice(lambda score, result: advance(*score, result), state, attempt, star=False)
    return state.map(lambda won, _: won == successes).probability(True)


def mean_turns(size, removes_from):
    stays, means = die(6) < removes_from, [Fraction(0)]
    for count in range(1, size + 1):
        left = count @ stays
        later = sum(left.probability(fewer) * means[fewer] for fewer in range(count))
        means.append((1 + later) / (1 - left.probability(count)))
    return means[size]


def mean_rolls(modifier, gains, points):
    """The expected number of rolls is the sum of the chances that each further one is needed."""
    gain = (2 @ die(10) + modifier).map(lambda total: gains[(total > 11) + (total > 16)])
    earned, mean = Die([0]), Fraction(0)
    while unfinished := earned.probability("<", points):
        mean += unfinished
        earned += gain
    return mean
