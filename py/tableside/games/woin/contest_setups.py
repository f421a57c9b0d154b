"""A seat's own pool as one side of an opposed check, a chase, an extended task or a group check."""

from tableside.core.characters import Seat
from tableside.core.records import new_id, vars_of
from tableside.core.table import Table
from tableside.core.trackers import Tracker
from tableside.games.woin import luck
from tableside.games.woin.against import GROUP, NEW_CHASE, OPPOSED
from tableside.games.woin.seat import PoolSeat
from tableside.games.woin.sheet import Adventurer, adventurers
from tableside.games.woin.table_rules import RULES
from tableside.games.woin.trackers import CHASE_WINS, RunningChase, RunningTask
from tableside.rules.fields import Described
from tableside.rules.woin import GroupCheck, Opposed, Pool
from tableside.rules.woin.group import MOST_MEMBERS


def setup(table: Table, seat: PoolSeat, sheet: Adventurer, pool: Pool) -> Described:
    """The contest that a seat has picked, or just its pool if that contest is gone."""
    side = {"pool": pool.but(trade=0).size, "luck": pool.luck}
    totals = {name: seat.edits.get(name) for name in ("pool_total", "against_total")}
    tracker = table.find(seat.contest, Tracker)
    if seat.contest == OPPOSED:
        against = seat.edits.get("against", Opposed.default("against"))
        return Opposed(label=pool.label or pool.tested).updated(
            {"against": against, **side, **totals}
        )
    if seat.contest == GROUP:
        return _group(table, seat, sheet, pool)
    if tracker is None or tracker.deleted:
        return pool
    return tracker.setup(table).but(**side, **(totals if isinstance(tracker, RunningChase) else {}))


def running(table: Table, picked: str) -> list[Tracker]:
    """The chases and tasks that a seat can pick."""
    trackers = (*table.every(RunningChase), *table.every(RunningTask))
    return [
        each for each in trackers if not each.deleted and (each.id == picked or not each.is_over)
    ]


def new_tracker(choice: str, pool: Pool) -> Tracker:
    if choice == NEW_CHASE:
        return RunningChase(id=new_id(), pool=pool.size, wins=CHASE_WINS)
    task = RunningTask(id=new_id(), pool=pool.size)
    return task.but(target=pool.target) if pool.target else task


def party(table: Table, sheet: Adventurer) -> list[Adventurer]:
    """The roller, and everyone else on their side who is up and has a sheet here."""
    others = (each for each in adventurers(table) if each.id != sheet.id)
    able = (each for each in others if not (each.guest or each.is_down))
    return [sheet, *(each for each in able if each.monster == sheet.monster)]


def members(table: Table, seat: Seat, sheet: Adventurer) -> list[Adventurer]:
    left_out = seat.edits.get("left_out", ())
    return [each for each in party(table, sheet) if each.id not in left_out][:MOST_MEMBERS]


def member_pool(
    table: Table, seat: Seat, sheet: Adventurer, pool: Pool, member: Adventurer
) -> Pool:
    """A member's check of the same name, or else their own attribute and skill.

    The roller's modifiers apply to everyone.
    """
    if member.id == sheet.id:
        return pool
    call = Pool(**vars_of(pool, "uses", "trained", "modifiers", "extra", *RULES))
    own = table.get(PoolSeat(id=Seat.id_for(member.id))).answering(member, call)
    if pool.label and (check := member.check_named(pool.label)):
        own = PoolSeat(check=check.id)
    dice = min(seat.edits.get("group_luck", {}).get(member.id, 0), luck.available(member))
    return own.pool(table, member, call).but(luck=dice)


def _group(table: Table, seat: PoolSeat, sheet: Adventurer, pool: Pool) -> GroupCheck:
    pools = [member_pool(table, seat, sheet, pool, each) for each in members(table, seat, sheet)]
    sizes = (*(each.size for each in pools), *seat.edits.get("pools", ()))
    return GroupCheck(
        pools=sizes[:MOST_MEMBERS],
        luck=tuple(each.luck for each in pools) if any(each.luck for each in pools) else (),
        totals=seat.edits.get("totals", ()),
        target=pool.target or GroupCheck.target,
        **vars_of(pool, "scale", "ties"),
    )
