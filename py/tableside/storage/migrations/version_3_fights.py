"""Gives a fight that is under way its encounter, which versions 2 and 3 did without.

They kept the pool game's round in a record of its own, and the colonists' on each of their sheets.
"""

from collections.abc import Iterator, Mapping

from tableside.core.model.casts import in_play
from tableside.core.model.characters import Character
from tableside.core.model.counts import Counted
from tableside.core.model.encounters import Encounter
from tableside.core.model.records import ID, Nested, without
from tableside.core.model.table import Table
from tableside.core.model.versions import Versioned
from tableside.rules.fields import Integer

KIND = "fight"


class _OldFight(Versioned):
    id: str = ID.default("pool-fight")
    round: int = Integer("Round", 1, 9999).default(1)
    # Whose turn it was. Until one had been passed on, it was that of whoever was first.
    turn: str = ID.default("")


def record(data: Mapping[str, object]) -> Versioned:
    """A record of this kind, which `with_encounters` takes out again."""
    return Nested("The fight", _OldFight).read(without(data, "kind", "id", "toll"))


def with_encounters(table: Table) -> Table:
    changed = [*_colonists_fight(table), *_pool_fight(table)]
    return table.without(_OldFight.id).put(*changed)


def _colonists_fight(table: Table) -> Iterator[Counted]:
    sheets = in_play(table, "check")
    if ended := max((each.base.get("round", 0) for each in sheets), default=0):
        # It has every change that the sheets have, so a device that was ahead stays so.
        stamps = sorted(stamp for each in sheets for stamp in each.version.items())
        yield Encounter.of(table, "check").but(base={"round": ended}, version=dict(stamps))
    for sheet in table.every(Character):
        if sheet.GAME == "check" and "round" in sheet.base:
            yield sheet.but(base=without(sheet.base, "round"))


def _pool_fight(table: Table) -> Iterator[Counted]:
    if not (fight := table.find(_OldFight.id, _OldFight)) or not fight.turn:
        return
    counts = {"round": fight.round - 1, "turn": 1}
    yield Encounter.of(table, "pool").but(base=counts, version=fight.version)
    if (
        not (holder := table.find(fight.turn, Character))
        or (total := holder.value("initiative")) < 0
    ):
        return
    for sheet in in_play(table, "pool"):
        if sheet.id == holder.id:
            # The turn that has begun counts for the conditions that last one.
            known = sheet.known_conditions
            had = {f"{name},had": 1 for name in sheet.conditions if known[name].end == "turn"}
            begun = {"round": fight.round, "turn": 2, "turn_total": total, **had}
            yield sheet.but(base={**sheet.base, **begun})
            return
        if sheet.turn_order <= holder.turn_order:
            yield sheet.but(base={**sheet.base, "round": fight.round})
