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
        return lucky(size, luck, depth).probability(">=", needed)

    def with_sixes(dice):
        return dice.map(lambda total: Vector((total, int(total >= 6))))

    throws = [with_sixes(d6)] * size + [with_sixes(d6.explode(depth=depth))] * luck
    state = Die([Vector((0, 0))])
    for throw in throws:
        state = (state + throw).map(
            lambda total, sixes: Vector((min(total, needed), min(sixes, 3)))
        )
    return state.map(lambda total, sixes: total >= needed or sixes >= 3).probability(True)


def lucky(size, luck, depth):
    """A pool whose LUC dice are thrown again at most `depth` times."""
    d6 = die(6)
    return size @ d6 + luck @ d6.explode(depth=depth) if luck else size @ d6


def damage_mean(size, bonus, soak, luck=0):
    """Exact without LUC. With it, the rethrows that are left out are worth under 1e-15."""
    return lucky(size, luck, 22).map(lambda total: max(max(total + bonus, 0) - soak, 0)).mean()


def trade_means(size, luck, needed, weapon, bonus, soak):
    return {
        trade: pool_chance(size - trade, luck, needed, attack=True)
        * damage_mean(weapon + trade, bonus, soak)
        for trade in range(min(size, 21))
    }


def _opposed(ours, theirs, luck=0):
    # A LUC die with more sixes than they have dice has won already.
    return (lucky(ours, luck, theirs + 1) - theirs @ die(6)).sign()


def opposed_chances(ours, theirs, luck=0):
    sign = _opposed(ours, theirs, luck)
    return {
        name: sign.probability(at) for name, at in (("success", 1), ("tie", 0), ("failure", -1))
    }


def _race(first, later, successes, failures):
    """Each roll is 1 for a success, -1 for a failure and 0 for neither."""

    def advance(score, sign):
        won, lost = score
        is_over = won == successes or lost == failures
        return score if is_over else (won + (sign > 0), lost + (sign < 0))

    state = Die([(0, 0)])
    for roll in [first] + [later] * (successes + failures - 1):
        state = map_dice(advance, state, roll, star=False)
    return state.map(lambda won, _: won == successes).probability(True)


def chase_chance(ours, theirs, successes, failures, luck=0):
    later = _opposed(ours, theirs).reroll([0], depth="inf")
    return _race(_opposed(ours, theirs, luck), later, successes, failures)


def task_chance(size, needed, successes, failures, luck=0):
    def attempt(luck):
        return (lucky(size, luck, needed // 6) >= needed).if_else(1, -1)

    later = attempt(0)
    return _race(attempt(luck) if luck else later, later, successes, failures)


def group_chance(members, needed, totals=()):
    """Each member is (dice, LUC dice)."""
    rolls = [lucky(size, luck, needed // 6) for size, luck in members] + [Die([n]) for n in totals]
    successes = sum((roll >= needed).if_else(1, 0) for roll in rolls)
    return (2 * successes).probability(">", len(rolls))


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
