"""The Python library: its odds beside icepool's, and every public call."""

import gc
import sys
import time
from functools import partial
from random import Random
from statistics import median

import icepool

from bench import report
from tableside import Check, Damage, Dice, Pool
from tableside.rules.colonist import PanicCheck, StressRelief
from tableside.rules.colonist.fights import Healing, Initiative, MajorInjury
from tableside.rules.colonist.work import rolls_left
from tableside.rules.woin import Countdown, ExtendedTask, GroupCheck, Opposed, turn_order
from tableside.rules.woin import Initiative as Turn
from tests.support import oracle

MOST_SECONDS = 1
dice = Random()


def forget():
    """Empty the caches of both libraries. The oracle makes its dice afresh, with empty ones."""
    for name, module in list(sys.modules.items()):
        if name.startswith(("tableside.rules", "icepool")):
            for value in vars(module).values():
                if hasattr(value, "cache_clear"):
                    value.cache_clear()
                if isinstance(value, icepool.MultisetEvaluator) and hasattr(value, "_cache"):
                    value._cache.clear()


def cold(call, runs):
    """The microseconds of each run, and the answer. A slow call gets fewer runs."""
    times = []
    gc.disable()
    while len(times) < runs and sum(times) < MOST_SECONDS:
        forget()
        began = time.perf_counter()
        answer = call()
        times.append(time.perf_counter() - began)
    gc.enable()
    return [1e6 * each for each in times], answer


def pool_question(size, luck=0, *, attack=False):
    target = round(3.5 * size + 4 * luck) + dice.randint(-1, 3)
    name = f"{size}d6{f' + {luck} LUC' * bool(luck)} vs {target}{', attack' * attack}"
    setup = {
        "attribute": f"{size}d6",
        "cap": "none",
        "luck": luck,
        "target": target,
        "attack": attack,
    }
    theirs = partial(oracle.pool_chance, size, luck, target, attack=attack)
    # A small pool takes either library little more than the making of its objects.
    wanted = 10 if size >= 10 or attack else 1
    return name, wanted, lambda: Pool(**setup).odds()["success"], theirs


def fight_questions():
    size, soak = dice.randint(5, 9), dice.randint(4, 10)
    yield (
        f"mean of {size}d6+2 through SOAK {3 * size}",
        1,
        lambda: Damage(pool=size, bonus=2, soak=3 * size).mean(),
        partial(oracle.damage_mean, size, 2, 3 * size),
    )
    for attack, luck in ((size, 0), (size, 2), (20, 2)):
        setup = {"attribute": f"{attack}d6", "cap": "none", "luck": luck, "target": 2 * attack}
        yield (
            f"every trade of {attack}d6 with {luck} LUC",
            10,
            lambda setup=setup: Pool(**setup, attack=True, damage="2d6+2", soak=soak).trades(),
            partial(oracle.trade_means, attack, luck, 2 * attack, 2, 2, soak),
        )
    yield (
        f"{size}d6 + 2 LUC against 8d6",
        1,
        lambda: Opposed(pool=size, luck=2, against=8).odds(),
        partial(oracle.opposed_chances, size, 8, 2),
    )
    yield (
        f"chase, {size}d6 against 6d6",
        1,
        lambda: Opposed(pool=size, against=6, wins=3).odds()["success"],
        partial(oracle.chase_chance, size, 6, 3, 3),
    )
    yield (
        "extended task with 2 LUC",
        1,
        lambda: ExtendedTask(pool=size, luck=2, target=21).odds()["success"],
        partial(oracle.task_chance, size, 21, 3, 3, 2),
    )
    pools = [dice.randint(2, 8) for _ in range(5)]
    yield (
        "group of 5",
        1,
        lambda: GroupCheck(pools=pools, target=16).odds()["success"],
        partial(oracle.group_chance, [(each, 0) for each in pools], 16),
    )


def check_question(mode, edges=0):
    modifier = dice.randint(-1, 6)
    name = f"check {modifier:+}, {mode}, {edges} Edges"
    theirs = partial(oracle.check_chances, modifier, edges, 0, mode)
    return name, 1, lambda: Check(attribute=modifier, mode=mode, edges=edges).odds(), theirs


def questions():
    yield from (pool_question(size) for size in (1, 3, 5, 10, 20, 100))
    yield from (pool_question(size, luck) for size, luck in ((5, 1), (20, 5), (100, 20)))
    yield from (pool_question(size, luck, attack=True) for size, luck in ((5, 0), (8, 2), (20, 5)))
    yield from (check_question(*each) for each in (("normal",), ("normal", 2), ("augmented",)))
    cost = dice.randint(20, 60)
    rolls = partial(oracle.mean_rolls, 0, (2, 5, 10), cost)
    yield f"rolls for {cost} CP", 1, lambda: rolls_left(Check(skill="construction"), cost), rolls
    ours, theirs = dice.randint(3, 9), dice.randint(3, 9)
    opposed = partial(oracle.opposed_chances, ours, theirs)
    yield (
        f"{ours}d6 against {theirs}d6",
        1,
        lambda: Opposed(pool=ours, against=theirs).odds(),
        opposed,
    )
    task = partial(oracle.task_chance, ours, 3 * ours, 3, 3)
    yield (
        "extended task",
        1,
        lambda: ExtendedTask(pool=ours, target=3 * ours).odds()["success"],
        task,
    )
    turns = partial(oracle.mean_turns, theirs, 6)
    yield f"countdown of {theirs}", 1, lambda: Countdown(pool=theirs).mean_turns(), turns
    yield from fight_questions()


def compared(name, wanted, ours, theirs):
    (our_times, our_answer), (their_times, their_answer) = cold(ours, 41), cold(theirs, 41)
    if our_answer != their_answer:
        raise AssertionError(f"icepool has another answer for {name}.")
    # icepool may take so long that it runs only once, so our runs are the samples.
    ratios = [median(their_times) / each for each in our_times]
    figures = report.spread(our_times), report.spread(their_times), f"{median(ratios):,.1f}"
    return name, *figures, wanted, report.median_at_least(wanted, ratios)


def against_icepool():
    return report.table(
        "Odds with empty caches, in µs.",
        ("Question", "Tableside", "icepool", "Times faster", "Target", "Verdict"),
        (compared(*question) for question in questions()),
    )


def calls(size, luck):
    setup = {
        "attribute": f"{size}d6",
        "cap": "none",
        "luck": luck,
        "target": 4 * size,
        "attack": True,
    }
    pool, check = Pool(**setup), Check(skill="crafting", mode="augmented" if luck > 5 else "normal")
    pooled, checked = pool.roll(), check.roll()
    goal = min(size, 20)
    armed, soaked = pool.but(damage="2d6+2", soak=8), Damage(pool=size, luck=luck, soak=100)
    chase = Opposed(pool=size, against=size, luck=luck, wins=goal)
    group = GroupCheck(
        pools=[size - each for each in range(goal)], luck=[luck] * goal, target=4 * size
    )
    task = ExtendedTask(pool=size, target=3 * size, successes=goal, failures=goal)
    opposed, countdown, damage = (
        Opposed(pool=size, against=size),
        Countdown(pool=size),
        Damage(pool=size),
    )
    plain, order = (
        Dice(notation=f"{size}d10"),
        {who: Turn(dice.randint(3, 30)) for who in range(goal)},
    )
    five = GroupCheck(pools=[size] * 5, luck=[luck] * 5, target=4 * size)
    thrown = {each: each.roll() for each in (plain, damage, opposed, chase, five, task, countdown)}
    return {
        "Check()": lambda: Check(skill="mining", attribute=2, points=size % 30),
        "Check.roll": lambda: str(check.roll()),
        "Check.read": lambda: check.read(checked.faces).outcome,
        "Check.odds": check.odds,
        "CheckResult.push": checked.push,
        "CheckResult.push_odds": checked.push_odds,
        "CheckResult.inspire": checked.inspire,
        "CheckResult.reroll": lambda: checked.reroll(1),
        "CheckResult.fix": lambda: checked.fix(check.but(mode="impaired")),
        "PanicCheck.roll": lambda: PanicCheck(stress=size).roll().outcome,
        "Check.mean_damage": lambda: check.but(weapon=6, armor=2).mean_damage(),
        "Check.chance_to_down": lambda: check.but(weapon=6, armor=2, hp=9).chance_to_down(),
        "rolls_left, 70 RP a die": lambda: rolls_left(Check(skill="intellectual"), 70 * size),
        "StressRelief.roll": StressRelief(stress=size).roll,
        "Initiative.roll": Initiative().roll,
        "MajorInjury.roll": MajorInjury().roll,
        "Healing.roll": Healing().roll,
        "Dice()": lambda: Dice(notation=f"{size - 1}d10+1d4+3"),
        "Dice.roll": plain.roll,
        "Dice.read": lambda: plain.read(thrown[plain].faces),
        "Dice.read_total": lambda: plain.read_total(thrown[plain].total),
        "Pool()": lambda: Pool(**setup),
        "Pool.roll": lambda: str(pool.roll()),
        "Pool.read": lambda: pool.read(pooled.faces),
        "Pool.read_total": lambda: pool.read_total(pooled.total),
        "Pool.odds": pool.odds,
        "Pool.chance": lambda: pool.chance(5 * size),
        "Pool.totals": lambda: pool.totals(5 * size),
        "PoolResult.fix": lambda: pooled.fix(pool.but(extra=-1)),
        "Pool.mean_damage": armed.mean_damage,
        "Pool.trades": armed.trades,
        "Damage.of": lambda: Damage.of(f"{size}d6+2"),
        "Damage.roll": damage.roll,
        "Damage.read": lambda: damage.read(thrown[damage].faces),
        "Damage.read_total": lambda: damage.read_total(3 * size),
        "DamageResult.fix": lambda: thrown[damage].fix(soaked),
        "Damage.mean": soaked.mean,
        "Opposed.roll": opposed.roll,
        "Opposed.odds": opposed.odds,
        "Opposed.odds, a chase": chase.odds,
        "Opposed.round_odds": chase.round_odds,
        "Opposed.read": lambda: opposed.read(thrown[opposed].faces),
        "Opposed.after": lambda: chase.after(thrown[chase]),
        "OpposedResult.fix": lambda: thrown[opposed].fix(opposed.but(pool=size - 1)),
        "GroupCheck.roll": group.roll,
        "GroupCheck.read, of five": lambda: five.read(thrown[five].faces),
        "GroupResult.fix, of five": lambda: thrown[five].fix(five.but(target=size)),
        "GroupCheck.odds": group.odds,
        "ExtendedTask.odds": task.odds,
        "ExtendedTask.round_odds": task.round_odds,
        "ExtendedTask.roll": task.roll,
        "ExtendedTask.read": lambda: task.read(thrown[task].faces),
        "TaskResult.fix": lambda: thrown[task].fix(task.but(pool=size - 1)),
        "ExtendedTask.after": lambda: task.after(pooled),
        "Countdown.roll": lambda: countdown.roll().after,
        "Countdown.read": lambda: countdown.read(thrown[countdown].faces),
        "turn_order": lambda: turn_order(order),
        "Countdown.mean_turns": countdown.mean_turns,
        "Countdown.chance_to_end": countdown.chance_to_end,
    }


def every_call():
    small, large = calls(dice.randint(3, 8), 1), calls(dice.randint(90, 100), 20)
    return report.table(
        "Every public call with empty caches, in µs.",
        ("Call", "3–8 dice", "90–100 dice"),
        (
            (name, *(report.spread(cold(each[name], 15)[0]) for each in (small, large)))
            for name in small
        ),
    )
