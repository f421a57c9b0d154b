"""The damage that follows a hit, from its dice to the victim's HEALTH."""

from collections.abc import Iterable, Sequence

from tableside.core.model import ledger
from tableside.core.model.characters import HP, Seat
from tableside.core.model.contexts import Context
from tableside.core.model.facts import Move
from tableside.core.model.ledger import ResolvedEntry
from tableside.core.model.log import VICTIM, Entry
from tableside.core.model.state import App, Intent
from tableside.core.model.table import Table, expect
from tableside.core.play import forms, harm, results, roll_steps, words
from tableside.core.play.actions import command, field_command, panel
from tableside.core.play.dispatch import as_typed
from tableside.core.play.kinds import Card, Fixable, Form, Rolled, Totalled
from tableside.games.woin.characters import conditions, luck
from tableside.games.woin.characters.sheet import Adventurer
from tableside.games.woin.pools import pool_fields
from tableside.games.woin.pools.pool_fields import pool_size
from tableside.games.woin.pools.pool_kind import faces_of, offers_damage
from tableside.games.woin.pools.seat import DAMAGE_EDITS, PoolSeat, pool_form
from tableside.rules.dice import Source
from tableside.rules.fields import InputError
from tableside.rules.woin import Damage, Pool, PoolResult, inputs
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


class _Damage(
    Fixable[Damage, DamageResult, Adventurer, Context, PoolSeat],
    Totalled[Damage, DamageResult, Adventurer, Context, PoolSeat],
    KindOnScreen[Damage, DamageResult, Adventurer, Context, PoolSeat],
):
    name = "damage"
    setup_type = Damage
    always = ("pool",)
    situation = ("luck",)

    def card(self, setup: Damage, result: DamageResult) -> Card:
        return Card(
            "damage",
            result.total,
            faces_of(result.throw),
            f"{result.total} before SOAK ({result.working})" if setup.soak else result.working,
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
        if resolved.entry.parent and not (resolved.change(HP) or result.setup.soak):
            return card._replace(gains="Call it out: before SOAK")
        return card._replace(aftermath=(harm.aftermath(resolved),))

    def costs(self, table: Table, intent: Intent[Damage, Adventurer]) -> Iterable[Move]:
        return luck.spent(table, intent.roller.id, intent.setup.luck)

    def moves(
        self, table: Table, intent: Intent[Damage, Adventurer], result: DamageResult
    ) -> Iterable[Move]:
        victim = table.find(intent.context.victim, Adventurer)
        return victim.hit(result.dealt) if victim else ()

    def following(
        self, table: Table, intent: Intent[Damage, Adventurer], was: Rolled, cause: Rolled
    ) -> Intent[Damage, Adventurer] | None:
        if not offers_damage(expect(PoolResult, cause.result)) or "immune" in cause.targets:
            return None
        before, attack = expect(Pool, was.setup), expect(Pool, cause.setup)
        damage, victim = _for_attack(intent.setup, before, attack), cause.targets.get(VICTIM, "")
        if attack.soak != before.soak or victim != intent.context.victim:
            damage = damage.but(soak=attack.soak)
        return intent._replace(setup=damage, context=Context(victim=victim))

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


def _some_dice(dice: int) -> int:
    return min(max(dice, 1), MOST_DICE)


def _for_attack(damage: Damage, was: Pool, attack: Pool) -> Damage:
    """Damage whose attack has been fixed. What its roller set for just this hit stays."""
    dice, bonus = damage.pool + attack.traded - was.traded, damage.bonus
    if attack.damage and was.damage:
        dice += attack.damage.pool - was.damage.pool
        bonus += attack.damage.bonus - was.damage.bonus
    elif attack.damage:
        dice, bonus = attack.damage.pool + attack.traded, attack.damage.bonus
    return damage.but(pool=_some_dice(dice), bonus=min(max(bonus, BONUS.low), BONUS.high))


def _attack(app: App, key: str) -> tuple[Entry, Pool]:
    entry = app.table.entry(key)
    return entry, expect(Pool, words.require_rolled(app, entry).setup)


def _adjusted(app: App, entry: Entry, damage: Damage) -> Damage:
    """A hit's damage with what its roller has set for just this hit."""
    sheet = expect(Adventurer, forms.roller(app, entry))
    edits = app.seat(sheet).edits
    return damage.but(
        pool=_some_dice(damage.pool + edits.get("damage_dice", 0)),
        luck=min(edits.get("damage_luck", 0), sheet.luck_to_spend),
        soak=edits.get("damage_soak", damage.soak),
    )


def buttons(app: App, entry: Entry, attack: Pool) -> Iterable[Node]:
    if ledger.resolve(app.table, entry).follow_up(DAMAGE.name):
        return ()
    if attack.damage_roll is None:
        return [button(damage_panel(entry.id), "Damage…", style="suggested")]
    damage = _adjusted(app, entry, attack.damage_roll)
    note = forecast.phrase(
        damage.luck and f"{damage.luck} LUC", damage.soak and f"SOAK {damage.soak}"
    )
    return (
        button(deal(entry.id), f"Damage {damage}", note, style="suggested"),
        button(damage_panel(entry.id), "Adjust", style="fit"),
    )


@panel
def damage_panel(app: App, key: str) -> Group:
    entry, attack = _attack(app, key)
    form = pool_form(app, Seat.id_for(forms.roller(app, entry).id))
    edits = expect(Seat, form.seat).edits
    soak = edits.get("damage_soak", attack.soak)
    fields = pairs(
        stepper(
            forms.change(form.id, "damage_dice"),
            "Extra damage dice",
            edits.get("damage_dice", 0),
            inputs.EXTRA.low,
            inputs.EXTRA.high,
        ),
        pool_fields.luck_field(form, edits.get("damage_luck", 0), "damage_luck"),
        stepper(
            forms.change(form.id, "damage_soak"),
            "SOAK for this hit",
            soak,
            inputs.SOAK.low,
            inputs.SOAK.high,
        ),
    )
    weapon = attack.damage is None and row(
        waiting_field("weapon-damage", "The weapon’s damage", "such as 3d6+2"),
        taking_button(deal_typed(key), "weapon-damage", "Throw", style="fit primary"),
    )
    victim = app.table.find(entry.targets.get(VICTIM, ""), Adventurer)
    remark = victim.damage_remark if victim else ""
    body = frame.panel_body(remark and hint(remark), weapon, fields)
    return frame.panel("Damage for this hit", body)


@command
def deal(app: App, key: str) -> App:
    return _dealt(as_typed(app), *_attack(app, key))


@field_command
def deal_typed(app: App, value: str, key: str) -> App:
    entry, attack = _attack(app, key)
    return _dealt(app, entry, attack.but(damage=Damage.of(filled_in(value, "the weapon’s damage"))))


def _dealt(app: App, entry: Entry, attack: Pool) -> App:
    if ledger.resolve(app.table, entry).follow_up(DAMAGE.name):
        raise InputError("This hit has had its damage. Fix or undo that instead.")
    roller = app.sheet_as(Adventurer, forms.roller(app, entry).id)
    damage = _adjusted(app, entry, expect(Damage, attack.damage_roll))
    intent = Intent(roller, damage, context=Context(victim=entry.targets.get(VICTIM, "")))
    app, dealt = roll_steps.begin(app, DAMAGE, intent, parent=entry)
    return results.show(*results.without_situation(app, dealt, app.seat(roller), DAMAGE_EDITS))
