"""A dose of medicine, which heals HP and comes out of the stockpile."""

from collections.abc import Iterable
from typing import TypeAlias

from tableside.core.model.facts import Move, Verb
from tableside.core.model.ledger import ResolvedEntry
from tableside.core.model.log import Message
from tableside.core.model.state import App, Intent
from tableside.core.model.table import Table
from tableside.core.play import harm, roll_steps, rolling
from tableside.core.play.actions import field_command
from tableside.core.play.cards import Card
from tableside.games.colonist.characters.sheet import Colonist
from tableside.games.colonist.checks.faces import faces_of
from tableside.games.colonist.work.colony import Colony, Workplace, banked, stockpile
from tableside.rules.colonist.fights import Healing, HealingResult, Medicine
from tableside.rules.fields import InputError
from tableside.ui.drawing.controls import action_list
from tableside.ui.drawing.html import Node
from tableside.ui.rolls.kinds import KindOnScreen

_Dose: TypeAlias = Intent[Healing, Colonist, Workplace]


class _Medicine(KindOnScreen[Healing, HealingResult, Colonist, Workplace]):
    name = "medicine"
    setup_type = Healing
    context_type = Workplace

    def card(self, setup: Healing, result: HealingResult) -> Card:
        dice, tally = faces_of(result.dice), {"healed": result.total}
        return Card("healed", result.total, dice, result.working, tally=tally)

    def costs(self, table: Table, intent: _Dose) -> Iterable[Move]:
        store = intent.context.stockpile
        return [Move(store, intent.setup.medicine.value, -1, Verb.PAID)] if store else []

    def final_card(self, card: Card, result: HealingResult, resolved: ResolvedEntry) -> Card:
        healed = harm.as_healed(card, resolved)
        return healed._replace(tally={**healed.tally, **banked(resolved.changes)})

    def moves(self, table: Table, intent: _Dose, result: HealingResult) -> Iterable[Move]:
        return intent.roller.healed(result.total)

    def messages(self, table: Table, intent: _Dose, result: HealingResult) -> Iterable[Message]:
        patient = intent.roller
        return [Message(patient.title, result.total, "healed")] if patient.guest else []


MEDICINE = _Medicine()


def field(app: App, patient: Colonist) -> Node:
    """A guest may be hurt without this phone knowing."""
    if patient.is_dead or not (patient.is_hurt or patient.guest):
        return None
    stock = None if patient.enemy else stockpile(app.table)
    options = tuple((it, f"{it.title()} d{it.die.sides}{_left(stock, it)}") for it in Medicine)
    return action_list(give(patient.id), "Medicine", options)


def _left(stock: Colony | None, medicine: Medicine) -> str:
    return f" · {max(stock.value(medicine), 0) or 'none'} left" if stock else ""


@field_command
def give(app: App, value: str, who: str) -> App:
    if not value:
        return app
    patient, stock = app.sheet_as(Colonist, who), stockpile(app.table)
    if patient.is_dead:
        raise InputError(f"{patient.title} is dead, and medicine cannot help.")
    store = Workplace(stockpile=stock.id if stock and not patient.enemy else "")
    intent = Intent(patient, Healing(medicine=value), context=store)
    return rolling.announce(*roll_steps.begin(app, MEDICINE, intent))
