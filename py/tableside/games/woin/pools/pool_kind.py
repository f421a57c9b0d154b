"""The pool as a kind of roll: its dice, its words and what it changes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Self, TypeAlias

from tableside.core.model.conditions import CONDITION_NAME
from tableside.core.model.contexts import TARGET, Context
from tableside.core.model.facts import Move
from tableside.core.model.ledger import ResolvedEntry
from tableside.core.model.log import Entry, Message
from tableside.core.model.records import EMPTY
from tableside.core.model.state import App, Intent
from tableside.core.model.table import Table
from tableside.core.play.cards import Card, Face
from tableside.core.play.kinds import Fixable, Totalled
from tableside.games.woin.characters import luck
from tableside.games.woin.characters.counts import HALTED
from tableside.games.woin.characters.sheet import MOST_CONDITIONS, Adventurer
from tableside.games.woin.combat import fight, initiative
from tableside.games.woin.pools.against import DEFENSE_MET, Number, Victim
from tableside.games.woin.pools.seat import PoolForm, PoolSeat
from tableside.games.woin.pools.table_rules import RULES, rules_for
from tableside.rules.dice import Source, Verdict
from tableside.rules.fields import Flag, ListOf, Nullable
from tableside.rules.woin import Defense, Modifier, Pool, PoolResult
from tableside.rules.woin.throws import Throw

_MOST_SPELLED = 10


class PoolContext(Context):
    # Someone who is attacked on an immune defense, and so is no victim (ruling 10).
    immune: str = TARGET.default("")
    # Someone who gets first aid, and a roller who takes a place in this phone's turn order.
    patient: str = TARGET.default("")
    fighter: str = TARGET.default("")
    initiative: bool = Flag("Initiative").default(False)
    # The defense that an attack meets, and the names of the roller's conditions.
    defense: Defense | None = Nullable(DEFENSE_MET).default(None)
    conditions: tuple[str, ...] = ListOf("Conditions", CONDITION_NAME, MOST_CONDITIONS).default(())

    @property
    def attacked(self) -> str:
        """The id of whoever is attacked, whether or not they are immune."""
        return self.victim or self.immune

    def attacking(self, sheet: Adventurer, defense: Defense) -> Self:
        is_immune = defense in sheet.immune_defenses
        victim, immune = ("", sheet.id) if is_immune else (sheet.id, "")
        return self.but(victim=victim, immune=immune, defense=defense)


PoolIntent: TypeAlias = Intent[Pool, Adventurer, PoolContext]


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
    verdict, gains, notes, line = result.verdict, "", result.notes, ""
    if _is_called_out(pool):
        verdict, line = "to hit", f"{result.total} Attack ({result.working})"
        notes = tuple(note for note in notes if note != pool.ties.note)
    elif pool.target is None:
        easiest = pool.scale.benchmarks[0]
        verdict = "in all"
        gains = f"Enough for {result.best}" if result.best else f"Not enough for {easiest}"
    return Card(
        verdict,
        result.total,
        faces_of(result.throw),
        working,
        result.outcome or "",
        aftermath=(gains,),
        flags=notes,
        remarks=() if pool.building == str(pool.dice_set) else (pool.building,),
        hooks=(("critical", "1"),) if result.critical else (),
        inflicts=result.inflicts,
        line=line,
    )


def without_victim(attack: PoolIntent) -> PoolIntent:
    """An attack without its victim, and without the numbers that their sheet gave it."""
    pool = attack.setup.but(soak=0, vital=None) if attack.context.attacked else attack.setup
    return attack._replace(setup=pool, context=attack.context.but(victim="", immune="", patient=""))


def listener(table: Table, roller: Adventurer, victim: str) -> str:
    """Whom to tell of an attack, since their phone keeps its victim. Empty if this one does."""
    if sheet := table.find(victim, Adventurer):
        return sheet.title if sheet.guest else ""
    return "the player" if roller.monster else "the GM"


class PoolKind(
    Fixable[Pool, PoolResult, Adventurer, PoolContext, PoolSeat],
    Totalled[Pool, PoolResult, Adventurer, PoolContext, PoolSeat],
):
    name = "pool"
    setup_type = Pool
    context_type = PoolContext
    always = RULES
    situation = Pool.SITUATION

    def blank(self, app: App) -> Pool:
        return Pool().updated(rules_for(app.table, Pool))

    def objection(self, setup: Pool) -> str | None:
        """A pool with no dice is a fair start for a form, but a trade that is too large is not."""
        return setup.problem if setup.traded > setup.most_trade else None

    def card(self, setup: Pool, result: PoolResult) -> Card:
        return pool_card(result)

    def final_card(self, card: Card, result: PoolResult, resolved: ResolvedEntry) -> Card:
        step, who = resolved.entry.current, resolved.entry.who
        context, label = PoolContext.of(step), result.setup.label
        if who and step.victim_name:
            weapon = f" with {label}" if label else ""
            card = card._replace(heading=f"{who} attacks {step.victim_name}{weapon}")
        if context.fighter or context.initiative:
            turn = card._replace(verdict="Initiative", outcome="", flags=(), aftermath=())
            return turn.with_amount(result.total)
        if context.immune:
            why = ("The target is immune",)
            immune = card._replace(verdict="No effect", outcome="", flags=(), aftermath=why)
            return immune.with_amount(result.total)
        if (aid := resolved.change(HALTED)) and aid.wanted and aid.after:
            return card._replace(aftermath=(f"The death countdown of {aid.whose} is halted",))
        return card

    def read_total(self, setup: Pool, total: str) -> PoolResult:
        return setup.read_total(total)

    def entered_total(self, result: PoolResult) -> int:
        return result.total

    def fix(self, earlier: Sequence[PoolResult], setup: Pool, source: Source) -> PoolResult:
        return earlier[0].fix(setup, source)

    def on_sheet(self, intent: PoolIntent) -> Mapping[str, object]:
        sheet, pool = intent.roller, intent.setup
        if sheet.is_nobody:
            return EMPTY
        skill = sheet.skill_named(pool.trained)
        return {
            "grade": sheet.grade,
            **(sheet.attribute_fields(pool.uses) if pool.uses else {}),
            **(sheet.skill_fields(skill.id) if skill else {}),
        }

    def corrected(self, app: App, entry: Entry, before: Pool, intent: PoolIntent) -> PoolIntent:
        pool, context = intent.setup, intent.context
        if context.conditions and (pool.uses, pool.attack) != (before.uses, before.attack):
            # The conditions are those of the throw, but others of them may bear on this pool.
            dice = intent.roller.condition_dice(context.conditions, pool.uses, attack=pool.attack)
            pool = pool.but(conditions=dice)
        if context.attacked and not pool.attack:
            return without_victim(intent._replace(setup=pool.but(target=None)))
        victim = app.table.find(context.victim, Adventurer)
        is_called, was_called = (Modifier.CALLED_SHOT in each.modifiers for each in (pool, before))
        if victim and is_called != was_called:
            pool = pool.but(vital=victim.vital_against(pool.modifiers))
        return intent._replace(setup=pool)

    def prepared(self, app: App, form: PoolForm, intent: PoolIntent) -> tuple[App, PoolIntent]:
        if (seat := form.seat) is None:
            return app, intent
        sheet, check = form.sheet, seat.named_check(form.sheet)
        context = PoolContext(defense=seat.defense(sheet), conditions=tuple(sheet.conditions))
        if patient := seat.patient(app.table):
            context = context.but(patient=patient.id)
        elif intent.setup.attack and (victim := seat.victim(app.table)):
            context = context.attacking(victim, seat.defense(sheet))
        elif check and check.initiative and fight.runs_here(app.table):
            app, context = fight.starting(app), context.but(fighter=sheet.id)
        elif check and check.initiative:
            context = context.but(initiative=True)
        return app, intent._replace(context=context)

    def after_fix(self, app: App, was: PoolIntent, now: PoolIntent) -> App:
        """A seat that still aims at the wrong victim turns to the right one."""
        seat, victim = app.seat_as(PoolSeat, now.roller), now.context.attacked
        aimed_at = sheet.id if (sheet := seat.victim(app.table)) else ""
        is_free = isinstance(seat.opposition, Victim) or seat.opposition == Number()
        is_stale = aimed_at == was.context.attacked and aimed_at != victim
        if victim and is_free and is_stale:
            return app.put(seat.but(opposition=Victim(who=victim)))
        return app

    def messages(self, table: Table, intent: PoolIntent, result: PoolResult) -> Iterator[Message]:
        context, patient = intent.context, table.find(intent.context.patient, Adventurer)
        if context.initiative:
            yield Message("the GM", result.total, "initiative")
        if patient and patient.guest and result.outcome is Verdict.SUCCESS:
            yield Message(patient.title, None, "first aid has halted your death countdown")
        to = listener(table, intent.roller, context.victim)
        if to and context.defense and _is_called_out(intent.setup) and not context.immune:
            sixes = ", with three sixes" if result.sure_hit else ""
            yield Message(to, None, f"{result.total} against {context.defense.label}{sixes}")

    def costs(self, table: Table, intent: PoolIntent) -> Iterable[Move]:
        return luck.spent(table, intent.roller.id, intent.setup.luck)

    def moves(self, table: Table, intent: PoolIntent, result: PoolResult) -> Iterator[Move]:
        if patient := intent.context.patient:
            yield Move(patient, HALTED, int(result.outcome is Verdict.SUCCESS))
        if fighter := intent.context.fighter:
            yield from initiative.placed(fighter, result.throw)
