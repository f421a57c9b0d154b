"""The pool as a kind of roll: its dice, its words and what it changes."""

from collections.abc import Iterable, Mapping

from tableside.core.counts import Move
from tableside.core.forms import Form
from tableside.core.kinds import Card, Face, Kind, Rolled
from tableside.core.log import VICTIM
from tableside.core.state import App, Notice, expect
from tableside.games.woin import luck, picks
from tableside.games.woin.seat import CALLED, PoolSeat
from tableside.games.woin.sheet import HALTED, Adventurer
from tableside.games.woin.table_rules import RULES, rules_for
from tableside.rules.dice import Verdict
from tableside.rules.woin import Pool, PoolResult
from tableside.rules.woin.hand import Throw
from tableside.rules.words import signed

_MOST_SPELLED = 10
_PATIENT = "patient"


def faces_of(throw: Throw, style: str = "") -> tuple[Face, ...]:
    """A throw's own dice, then its LUC dice with their rethrows."""
    own = len(throw.dice)
    return tuple(
        Face(6, face, style if at < own else "luck") for at, face in enumerate(throw.faces)
    )


def _may_do_damage(pool: Pool) -> bool:
    return pool.attack or pool.damage is not None


def offers_damage(result: PoolResult) -> bool:
    return result.outcome is not Verdict.FAILURE and _may_do_damage(result.setup)


def _is_called_out(pool: Pool) -> bool:
    """An attack with no target is for a victim on another phone, so a benchmark means nothing."""
    return pool.attack and pool.target is None


def pool_card(result: PoolResult) -> Card:
    pool = result.setup
    working = result.working if len(result.faces) <= _MOST_SPELLED else f"{len(result.faces)} dice"
    if pool.target:
        # An attack meets a defense, which is no benchmark even where the numbers agree.
        benchmark = None if pool.attack else pool.scale.name_of(pool.target)
        working += f" against {benchmark or pool.target}"
    is_called_out = _is_called_out(pool)
    verdict, meaning = "Attack" if is_called_out else result.verdict, ""
    if pool.target is None and not pool.attack and (best := result.best):
        verdict, meaning = best.name, f"Enough for a target of {best.number}."
    building = "" if pool.building == str(pool.hand) else pool.building
    return Card(
        verdict,
        result.total,
        faces_of(result.throw),
        working,
        result.outcome or "",
        flags=tuple(
            note for note in result.notes if not (is_called_out and note == pool.ties.note)
        ),
        remarks=tuple(filter(None, (meaning, building))),
    )


class PoolKind(Kind[Pool, PoolResult]):
    name = "pool"
    setup_type = Pool
    face_keys = ("dice", "total")
    always = RULES
    call_keys = ("uses", "trained", *CALLED, "label")
    situation = Pool.SITUATION
    can_fix = True

    def blank(self, app: App) -> Pool:
        return Pool(**rules_for(app.table, Pool))

    def objection(self, setup: Pool) -> str | None:
        """A pool with no dice is a fair start for a form, but a trade that is too large is not."""
        return setup.problem if setup.traded > setup.most_trade else None

    def card(self, setup: Pool, result: PoolResult) -> Card:
        return pool_card(result)

    def line(self, setup: Pool, result: PoolResult) -> str:
        if _is_called_out(setup):
            return f"{result.total} Attack ({result.working})"
        return str(result)

    def targets(self, app: App, form: Form) -> Mapping[str, str]:
        if not isinstance(seat := form.seat, PoolSeat):
            return {}
        if patient := seat.patient_in(app.table):
            return {_PATIENT: patient.id}
        if expect(Pool, form.setup).attack and (victim := seat.victim_in(app.table)):
            return {VICTIM: victim.id}
        return {}

    def moves(self, app: App, roll: Rolled[Pool, PoolResult]) -> Iterable[Move]:
        yield from luck.spent(app, roll.roller, roll.setup.luck)
        if _PATIENT in roll.targets:
            halts = roll.result.outcome is Verdict.SUCCESS
            yield Move(roll.targets[_PATIENT], HALTED, int(halts), is_quiet=True)

    def has_victim(self, setup: Pool) -> bool:
        return _may_do_damage(setup)

    def keeps_follow_up(self, before: PoolResult, after: PoolResult, follow_up: str) -> bool:
        """Damage stands while the attack still hits with the same damage dice."""
        return (
            after.outcome is not Verdict.FAILURE
            and after.setup.damage_roll == before.setup.damage_roll
        )

    def in_words(self, call: Pool) -> str:
        what = call.tested or "any pool"
        if call.attack:
            what += " attack"
        if call.target:
            what += f" against {call.scale.name_of(call.target) or call.target}"
        parts = [what, *(f"{signed(each.dice)} for {each.label}" for each in call.modifiers)]
        if call.extra:
            parts.append(f"{signed(call.extra)}d6")
        return f"{call.label}: {', '.join(parts)}" if call.label else ", ".join(parts)

    def call_notice(self, app: App, call: Pool) -> Notice:
        text, sheet = super().call_notice(app, call).text, expect(Adventurer, app.character)
        if call.trained and not sheet.is_nobody and not sheet.training_named(call.trained):
            text += f" {sheet.title} has no skill of that name: pick one if it fits."
        if call.but(**rules_for(app.table, Pool)) != call:
            return Notice(
                f"{text} Its table rules differ from yours.", "Keep them", picks.keep_called_rules()
            )
        return Notice(text)
