"""The pool as a kind of roll: its dice, its words and what it changes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from tableside.core.model.facts import Move
from tableside.core.model.ledger import ResolvedEntry
from tableside.core.model.log import VICTIM, Entry
from tableside.core.model.records import EMPTY, without
from tableside.core.model.state import App, Intent
from tableside.core.model.table import Table, expect
from tableside.core.play.kinds import Card, Face, Fixable, Form, Totalled
from tableside.games.woin.characters import luck
from tableside.games.woin.characters.counts import HALTED
from tableside.games.woin.characters.sheet import Adventurer
from tableside.games.woin.combat import fight, initiative
from tableside.games.woin.pools.against import DEFENSE_MET
from tableside.games.woin.pools.seat import PoolSeat
from tableside.games.woin.pools.table_rules import RULES, rules_for
from tableside.rules.dice import Source, Verdict
from tableside.rules.fields import Model
from tableside.rules.woin import Defense, Modifier, Pool, PoolResult
from tableside.rules.woin.throws import Throw

_MOST_SPELLED = 10
# The roles of someone who gets first aid, and of a roller who takes a place in the turn order.
PATIENT, FIGHTER = "patient", "fighter"
# The role of someone who is attacked on an immune defense, and so is no victim (ruling 10).
IMMUNE = "immune"
# Among a pool's circumstances: the defense that it met, and its roller's conditions.
MET, HELD = "defense", "conditions"


def defense_met(intent: Intent[Model]) -> Defense:
    return DEFENSE_MET.parse(intent.circumstances.get(MET)) or Defense.MELEE


def attacked(victim: Adventurer, defense: Defense) -> dict[str, str]:
    """The targets of an attack on this defense."""
    return {IMMUNE if defense in victim.immune_defenses else VICTIM: victim.id}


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
    building = "" if pool.building == str(pool.dice_set) else pool.building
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
        inflicts=result.inflicts,
        line=f"{result.total} Attack ({result.working})" if is_called_out else "",
    )


class PoolKind(Fixable[Pool, PoolResult], Totalled[Pool, PoolResult]):
    name = "pool"
    setup_type = Pool
    always = RULES
    situation = Pool.SITUATION

    def blank(self, app: App) -> Pool:
        return Pool(**rules_for(app.table, Pool))

    def objection(self, setup: Pool) -> str | None:
        """A pool with no dice is a fair start for a form, but a trade that is too large is not."""
        return setup.problem if setup.traded > setup.most_trade else None

    def card(self, setup: Pool, result: PoolResult) -> Card:
        return pool_card(result)

    def final_card(self, card: Card, result: PoolResult, resolved: ResolvedEntry) -> Card:
        if FIGHTER in resolved.entry.targets:
            turn = card._replace(verdict="Initiative", outcome="", flags=(), remarks=())
            return turn.with_amount(result.total)
        if IMMUNE in resolved.entry.targets:
            why = ("The target is immune",)
            immune = card._replace(verdict="No effect", outcome="", flags=(), aftermath=why)
            return immune.with_amount(result.total)
        if (aid := resolved.change(HALTED)) and aid.wanted and aid.after:
            return card._replace(aftermath=(f"The death countdown of {aid.whose} is halted",))
        if _is_called_out(result.setup):
            met = DEFENSE_MET.parse(resolved.entry.current.circumstances.get(MET))
            details = (
                f" against {met.label}" if met else "",
                ", three sixes" if result.sure_hit else "",
            )
            return card._replace(gains=f"Call it out{''.join(details)}")
        return card

    def read_total(self, setup: Pool, total: str) -> PoolResult:
        return setup.read_total(total)

    def entered_total(self, result: PoolResult) -> int:
        return result.total

    def fix(self, earlier: Sequence[PoolResult], setup: Pool, source: Source) -> PoolResult:
        return earlier[0].fix(setup, source)

    def on_sheet(self, intent: Intent[Pool]) -> Mapping[str, object]:
        sheet, pool = expect(Adventurer, intent.roller), intent.setup
        if sheet.is_nobody:
            return EMPTY
        skill = sheet.skill_named(pool.trained)
        return {
            "grade": sheet.grade,
            **(sheet.attribute_fields(pool.uses) if pool.uses else {}),
            **(sheet.skill_fields(skill.id) if skill else {}),
        }

    def corrected(self, app: App, entry: Entry, before: Pool, intent: Intent[Pool]) -> Intent[Pool]:
        pool, victim = intent.setup, app.table.find(intent.targets.get(VICTIM, ""), Adventurer)
        if not pool.attack and (victim or IMMUNE in intent.targets):
            unopposed = pool.but(target=None, soak=0, vital=None)
            return intent._replace(setup=unopposed, targets=without(intent.targets, VICTIM, IMMUNE))
        sheet = expect(Adventurer, intent.roller)
        if HELD in intent.circumstances and (pool.uses, pool.attack) != (
            before.uses,
            before.attack,
        ):
            # The conditions are those of the throw, but others of them may bear on this pool.
            then = sheet.but(base=dict.fromkeys(intent.circumstances[HELD], 1), facts=())
            pool = pool.but(conditions=then.condition_dice(pool.uses, attack=pool.attack))
            intent = intent._replace(setup=pool)
        is_called = Modifier.CALLED_SHOT in pool.modifiers
        if victim and is_called != (Modifier.CALLED_SHOT in before.modifiers):
            return intent._replace(setup=pool.but(vital=victim.vital_against(pool.modifiers)))
        return intent

    def prepared(self, app: App, form: Form, intent: Intent[Pool]) -> tuple[App, Intent[Pool]]:
        if not isinstance(seat := form.seat, PoolSeat):
            return app, intent
        sheet = expect(Adventurer, form.sheet)
        held = {HELD: tuple(sheet.conditions)} if sheet.conditions else {}
        intent = intent._replace(circumstances={MET: seat.defense(sheet).value, **held})
        if patient := seat.patient(app.table):
            return app, intent._replace(targets={PATIENT: patient.id})
        if intent.setup.attack and (victim := seat.victim(app.table)):
            return app, intent._replace(targets=attacked(victim, seat.defense(sheet)))
        if (check := seat.named_check(sheet)) and check.initiative:
            return fight.starting(app), intent._replace(targets={FIGHTER: sheet.id})
        return app, intent

    def costs(self, table: Table, intent: Intent[Pool]) -> Iterable[Move]:
        return luck.spent(table, intent.roller.id, intent.setup.luck)

    def moves(self, table: Table, intent: Intent[Pool], result: PoolResult) -> Iterator[Move]:
        if patient := intent.targets.get(PATIENT):
            yield Move(patient, HALTED, int(result.outcome is Verdict.SUCCESS))
        if fighter := intent.targets.get(FIGHTER):
            yield from initiative.placed(fighter, result.throw)
