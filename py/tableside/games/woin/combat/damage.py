"""The damage that follows a hit, from its dice to the victim's HEALTH."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from tableside.core.model import ledger
from tableside.core.model.contexts import Context
from tableside.core.model.facts import Move
from tableside.core.model.ledger import ResolvedEntry
from tableside.core.model.log import Entry, Message
from tableside.core.model.records import NAME
from tableside.core.model.seats import Seat
from tableside.core.model.state import App, Intent
from tableside.core.model.table import Table
from tableside.core.play import forms, messages, results, roll_steps
from tableside.core.play.actions import command, field_command, panel
from tableside.core.play.cards import Card
from tableside.core.play.dispatch import require_valid_fields
from tableside.core.play.kinds import Evaluation, Fixable, Form, Totalled
from tableside.games.woin.characters import conditions, luck
from tableside.games.woin.characters.sheet import Adventurer
from tableside.games.woin.combat import turns
from tableside.games.woin.pools import pool_fields
from tableside.games.woin.pools.pool_fields import pool_size
from tableside.games.woin.pools.pool_kind import (
    PoolContext,
    PoolIntent,
    PoolKind,
    faces_of,
    listener,
    offers_damage,
)
from tableside.games.woin.pools.seat import DAMAGE_EDITS, PoolSeat, pool_form
from tableside.rules.dice import Source
from tableside.rules.fields import Flag, InputError, Integer
from tableside.rules.woin import Damage, Defense, Pool, PoolResult, inputs
from tableside.rules.woin.damage import BONUS, DamageResult
from tableside.rules.woin.tables import MOST_DICE
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import (
    button,
    filled_in,
    form_number,
    hint,
    pairs,
    row,
    stepper,
    taking_button,
    waiting_field,
)
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Group, Region
from tableside.ui.rolls import forecast
from tableside.ui.rolls.kinds import KindOnScreen, lead


class Hit(Context):
    # Whom to tell the damage, where this phone does not keep the victim's HEALTH.
    listener: str = NAME.default("")
    # Psychic damage meets no SOAK (ruling 10).
    mental: bool = Flag("Against MENTAL DEFENSE").default(False)


DamageIntent: TypeAlias = Intent[Damage, Adventurer, Hit]


class _Damage(
    Fixable[Damage, DamageResult, Adventurer, Hit, PoolSeat],
    Totalled[Damage, DamageResult, Adventurer, Hit, PoolSeat],
    KindOnScreen[Damage, DamageResult, Adventurer, Hit, PoolSeat],
):
    name = "damage"
    setup_type = Damage
    context_type = Hit
    always = ("pool",)
    situation = ("luck",)

    def card(self, setup: Damage, result: DamageResult) -> Card:
        return Card(
            "damage",
            result.total,
            faces_of(result.throw),
            _working(result),
            remarks=result.notes,
            damage=result.dealt,
            tally={"damage": result.dealt},
        )

    def entered_total(self, result: DamageResult) -> int:
        return result.throw.total

    def read_total(self, setup: Damage, total: str) -> DamageResult:
        return setup.read_total(total)

    def fix(self, earlier: Sequence[DamageResult], setup: Damage, source: Source) -> DamageResult:
        return earlier[0].fix(setup, source)

    def final_card(self, card: Card, result: DamageResult, resolved: ResolvedEntry) -> Card:
        who, victim = resolved.entry.who, resolved.entry.current.victim_name
        heading = f"{who} hits {victim} for {result.setup}" if who and victim else ""
        return card._replace(heading=heading, aftermath=(turns.aftermath(resolved),))

    def costs(self, table: Table, intent: DamageIntent) -> Iterable[Move]:
        return luck.spent(table, intent.roller.id, intent.setup.luck)

    def moves(self, table: Table, intent: DamageIntent, result: DamageResult) -> Iterable[Move]:
        victim = table.find(intent.context.victim, Adventurer)
        return victim.hit(result.dealt) if victim else ()

    def messages(
        self, table: Table, intent: DamageIntent, result: DamageResult
    ) -> Iterable[Message]:
        hit, details = intent.context, ("past SOAK",) if intent.context.mental else ()
        return (
            [Message(hit.listener, result.total, messages.DAMAGE, details)] if hit.listener else ()
        )

    def following(
        self, table: Table, intent: DamageIntent, was: Evaluation, cause: Evaluation
    ) -> DamageIntent | None:
        before, result, context = was.setup, cause.result, PoolContext.of(cause.step)
        is_hit = isinstance(result, PoolResult) and offers_damage(result) and not context.immune
        if not (is_hit and isinstance(before, Pool) and isinstance(cause.setup, Pool)):
            return None
        attack = cause.setup
        damage = _for_attack(intent.setup, before, attack)
        if attack.soak != before.soak or context.victim != intent.context.victim:
            damage = damage.but(soak=attack.soak)
        return _aimed(table, intent.roller, damage, context)

    def buttons(self, app: App, entry: Entry, result: DamageResult) -> Iterable[Node]:
        """The damage takes its hit's place on screen, so it carries on that hit's offer."""
        attack = app.table.log.get(entry.parent)
        return [conditions.offer(app, attack)] if attack else ()

    def fields(self, app: App, form: Form[Damage, Adventurer, PoolSeat]) -> Iterable[Region]:
        dice = pool_fields.luck_field(form, form.setup.luck)
        return (
            frame.field_row(
                "damage-dice", form_number(form, "pool", "d6"), form_number(form, "bonus", "Bonus")
            ),
            frame.field_row("damage-soak", dice, form_number(form, "soak")),
        )

    def forecast(self, app: App, form: Form[Damage, Adventurer, PoolSeat]) -> Group:
        damage = form.setup
        sentence = forecast.phrase(
            f"{damage} damage",
            damage.luck and f"{damage.luck} LUC",
            damage.soak and f"SOAK {damage.soak}",
        )
        average = forecast.remark(
            f"{float(damage.mean()):.1f} on average", mean_damage=damage.mean()
        )
        return forecast.forecast(pool_size(lead(app) + sentence, damage.pool), average)


DAMAGE = _Damage()


def _working(result: DamageResult) -> str:
    if not (soak := result.setup.soak):
        return result.working
    unsoaked = DamageResult(result.setup.but(soak=0), result.throw)
    return f"{result.total} before SOAK ({unsoaked.working}), less {soak}"


def _within_limits(dice: int) -> int:
    return min(max(dice, 1), MOST_DICE)


def _for_attack(damage: Damage, was: Pool, attack: Pool) -> Damage:
    """Damage whose attack has been fixed. What its roller set for just this hit stays."""
    dice, bonus = damage.pool + attack.traded - was.traded, damage.bonus
    if attack.damage and was.damage:
        dice += attack.damage.pool - was.damage.pool
        bonus += attack.damage.bonus - was.damage.bonus
    elif attack.damage:
        dice, bonus = attack.damage.pool + attack.traded, attack.damage.bonus
    return damage.but(pool=_within_limits(dice), bonus=min(max(bonus, BONUS.low), BONUS.high))


def _aimed(table: Table, roller: Adventurer, damage: Damage, attack: PoolContext) -> DamageIntent:
    """An attack's damage. Another phone is told the amount before SOAK, and takes that off."""
    # With no victim, a SOAK that was set by hand means that the table wants the amount after it.
    to = listener(table, roller, attack.victim) if attack.victim or not damage.soak else ""
    hit = Hit(victim=attack.victim, listener=to, mental=attack.defense is Defense.MENTAL)
    return Intent(roller, damage.but(soak=0) if to else damage, context=hit)


def _adjusted(app: App, attack: PoolIntent, damage: Damage) -> DamageIntent:
    """A hit's damage with what its roller has set for just this hit."""
    edits = app.seat(attack.roller).edits
    damage = damage.but(
        pool=_within_limits(damage.pool + edits.get("damage_dice", 0)),
        luck=min(edits.get("damage_luck", 0), attack.roller.luck_to_spend),
        soak=edits.get("damage_soak", damage.soak),
    )
    return _aimed(app.table, attack.roller, damage, attack.context)


def buttons(app: App, entry: Entry, attack: Pool) -> Iterable[Node]:
    if ledger.resolve(app.table, entry).follow_up(DAMAGE.name):
        return ()
    if attack.damage_roll is None:
        return [button(damage_panel(entry.id), "Damage…", style="suggested")]
    damage = _adjusted(app, forms.intent_of(app, entry), attack.damage_roll).setup
    note = forecast.phrase(
        damage.luck and f"{damage.luck} LUC", damage.soak and f"SOAK {damage.soak}"
    )
    return (
        button(deal(entry.id), f"Damage {damage}", note, style="suggested"),
        button(damage_panel(entry.id), "Adjust", style="fit"),
    )


@panel
def damage_panel(app: App, key: str) -> Group:
    _, intent, _ = roll_steps.standing(app, PoolKind(), key)
    attack, victim = intent.setup, app.table.find(intent.context.victim, Adventurer)
    form, edits = pool_form(app, Seat.id_for(intent.roller.id)), app.seat(intent.roller).edits

    def edit(name: str, label: str, usual: int, field: Integer) -> Node:
        value = edits.get(name, usual)
        return stepper(forms.change(form.id, name), label, value, field.low, field.high)

    is_soaked_here = not (victim and victim.guest)
    fields = pairs(
        edit("damage_dice", "Extra damage dice", 0, inputs.EXTRA),
        pool_fields.luck_field(form, edits.get("damage_luck", 0), "damage_luck"),
        is_soaked_here and edit("damage_soak", "SOAK for this hit", attack.soak, inputs.SOAK),
    )
    weapon = attack.damage is None and row(
        waiting_field("weapon-damage", "The weapon’s damage", "such as 3d6+2"),
        taking_button(deal_typed(key), "weapon-damage", "Throw", style="fit primary"),
    )
    remark = victim.damage_remark if victim else ""
    body = frame.panel_body(remark and hint(remark), weapon, fields)
    return frame.panel("Damage for this hit", body)


@command
def deal(app: App, key: str) -> App:
    return _dealt(require_valid_fields(app), key, None)


@field_command
def deal_typed(app: App, value: str, key: str) -> App:
    return _dealt(app, key, Damage.of(filled_in(value, "the weapon’s damage")))


def _dealt(app: App, key: str, weapon: Damage | None) -> App:
    """Roll a hit's damage. `weapon` is for an attack that was rolled without one."""
    entry, attack, _ = roll_steps.standing(app, PoolKind(), key)
    if ledger.resolve(app.table, entry).follow_up(DAMAGE.name):
        raise InputError("This hit has had its damage. Fix or undo that instead.")
    pool = attack.setup.but(damage=weapon) if weapon else attack.setup
    if pool.damage_roll is None:
        raise InputError(pool.problem or "Type the weapon’s damage first.")
    app, dealt = roll_steps.begin(
        app, DAMAGE, _adjusted(app, attack, pool.damage_roll), parent=entry
    )
    seat = app.seat(attack.roller)
    return results.show(*results.without_situation(app, dealt, seat, DAMAGE_EDITS))
