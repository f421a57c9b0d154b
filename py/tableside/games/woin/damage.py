"""The damage that follows a hit, from its dice to the victim's HEALTH."""

from collections.abc import Iterable, Mapping

from htpy import Node

from tableside.core import forms, journal, words
from tableside.core.actions import command, field_command, panel
from tableside.core.characters import Seat
from tableside.core.counts import Move
from tableside.core.dispatch import as_typed
from tableside.core.forms import Form
from tableside.core.kinds import Card, Rolled
from tableside.core.log import VICTIM, Entry
from tableside.core.state import App, expect
from tableside.games.woin import luck, pool_fields
from tableside.games.woin.pool_kind import faces_of
from tableside.games.woin.pool_view import pool_size
from tableside.games.woin.seat import DAMAGE_EDITS
from tableside.games.woin.sheet import Adventurer
from tableside.rules.fields import InputError
from tableside.rules.woin import Damage, Pool, inputs
from tableside.rules.woin.damage import DamageResult
from tableside.rules.woin.tables import MOST_DICE
from tableside.ui import forecast, frame
from tableside.ui.controls import (
    button,
    form_number,
    pairs,
    row,
    stepper,
    taking_button,
    waiting_field,
)
from tableside.ui.kinds import KindOnScreen, lead
from tableside.ui.regions import Group, Region


class _Damage(KindOnScreen[Damage, DamageResult]):
    name = "damage"
    setup_type = Damage
    face_keys = ("dice", "total")
    always = ("pool",)
    situation = ("luck",)
    can_fix = True

    def card(self, setup: Damage, result: DamageResult) -> Card:
        return Card(
            "damage",
            result.total,
            faces_of(result.throw),
            f"{result.total} before SOAK ({result.working})" if setup.soak else result.working,
            remarks=result.notes,
            damage=result.dealt,
        )

    def entered_total(self, result: DamageResult) -> int:
        return result.throw.total

    def tally(self, setup: Damage, result: DamageResult) -> Mapping[str, int]:
        return {"damage": result.dealt}

    def aftermath(self, entry: Entry, result: DamageResult) -> Iterable[str]:
        return map(Adventurer.fate, entry.changes)

    def moves(self, app: App, roll: Rolled[Damage, DamageResult]) -> Iterable[Move]:
        victim = app.table.find(roll.targets.get(VICTIM, ""), Adventurer)
        return [
            *luck.spent(app, roll.roller, roll.setup.luck),
            *(victim.harmed(roll.result.dealt) if victim else ()),
        ]

    def fields(self, app: App, form: Form) -> Iterable[Region]:
        dice = pool_fields.luck_field(form, expect(Damage, form.setup).luck)
        return (
            frame.field_row(
                "damage-dice", form_number(form, "pool", "d6"), form_number(form, "bonus", "Bonus")
            ),
            frame.field_row("damage-soak", dice, form_number(form, "soak")),
        )

    def forecast(self, app: App, form: Form) -> Group:
        damage = expect(Damage, form.setup)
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


def _attack(app: App, key: str) -> tuple[Entry, Pool]:
    entry = app.table.entry(key)
    return entry, expect(Pool, words.require_resolved(app, entry).setup)


def _adjusted(app: App, entry: Entry, damage: Damage) -> Damage:
    """A hit's damage with what its roller has set for just this hit."""
    sheet = expect(Adventurer, forms.roller(app, entry))
    edits = app.seat(sheet).edits
    return damage.but(
        pool=min(max(damage.pool + edits.get("damage_dice", 0), 1), MOST_DICE),
        luck=min(edits.get("damage_luck", 0), luck.available(sheet)),
        soak=edits.get("damage_soak", damage.soak),
    )


def buttons(app: App, entry: Entry, attack: Pool) -> Iterable[Node]:
    if journal.follow_up(app, entry, DAMAGE.name):
        return ()
    if attack.damage_roll is None:
        return [button(damage_panel(entry.id), "Damage…", style="push")]
    damage = _adjusted(app, entry, attack.damage_roll)
    note = forecast.phrase(
        damage.luck and f"{damage.luck} LUC", damage.soak and f"SOAK {damage.soak}"
    )
    return (
        button(deal(entry.id), f"Damage {damage}", note, style="push"),
        button(damage_panel(entry.id), "Adjust", style="square quiet"),
    )


@panel
def damage_panel(app: App, key: str) -> Group:
    entry, attack = _attack(app, key)
    form = forms.find(app, Seat.id_for(forms.roller(app, entry).id))
    edits = expect(Seat, form.seat).edits
    soak = edits.get("damage_soak", attack.soak)
    fields = pairs(
        stepper(
            forms.change(form.id, "damage_dice"),
            "Extra damage dice",
            edits.get("damage_dice", 0),
            -20,
            20,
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
        waiting_field("weapon-damage", "The weapon’s damage", "3d6+2"),
        taking_button(deal_typed(key), "weapon-damage", "Throw", style="fit primary"),
    )
    return frame.panel("Damage for this hit", frame.panel_body(weapon, fields))


@command
def deal(app: App, key: str) -> App:
    return _dealt(as_typed(app), *_attack(app, key))


@field_command
def deal_typed(app: App, value: str, key: str) -> App:
    entry, attack = _attack(app, key)
    return _dealt(app, entry, attack.but(damage=Damage.of(value)))


def _dealt(app: App, entry: Entry, attack: Pool) -> App:
    if journal.follow_up(app, entry, DAMAGE.name):
        raise InputError("This hit has had its damage. Fix or undo that instead.")
    roller = forms.roller(app, entry)
    damage = _adjusted(app, entry, expect(Damage, attack.damage_roll))
    app, dealt = journal.begin(app, DAMAGE, damage, roller, targets=entry.targets, parent=entry)
    return journal.show(*journal.without_situation(app, dealt, app.seat(roller), *DAMAGE_EDITS))
