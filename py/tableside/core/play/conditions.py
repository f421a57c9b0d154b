"""Giving and lifting a condition, by hand or after a hit. Each is an event, with an Undo."""

from collections.abc import Iterable

from tableside.core.model.conditions import CONDITION_NAME
from tableside.core.model.contexts import Context
from tableside.core.model.facts import Move
from tableside.core.model.ledger import ResolvedEntry
from tableside.core.model.log import VICTIM, Entry, Message
from tableside.core.model.state import App, Intent
from tableside.core.model.table import GoneError, Table
from tableside.core.play import roll_steps, rolling
from tableside.core.play.actions import command, field_command
from tableside.core.play.cards import Card
from tableside.core.play.kinds import Evaluation, Event, EventKind
from tableside.rules.fields import LABEL, Flag, InputError


class ConditionChange(Event):
    """A condition that is given to the entry's subject, or lifted."""

    name: str = CONDITION_NAME.default("")
    lifted: bool = Flag("Lifted").default(False)
    effect: str = LABEL.default("")

    @property
    def title(self) -> str:
        return "Condition"


class _ConditionChangeKind(EventKind[ConditionChange]):
    name = "condition"
    setup_type = ConditionChange
    may_move_guests = True

    def card(self, setup: ConditionChange, result: None) -> Card:
        verdict = f"No longer {setup.name}" if setup.lifted else setup.name
        gains = setup.effect[:1].upper() + setup.effect[1:]
        return Card(verdict, None, (), "", gains=gains, worded=(setup.name,))

    def final_card(self, card: Card, result: None, resolved: ResolvedEntry) -> Card:
        return card._replace(heading=resolved.entry.who)

    def moves(self, table: Table, intent: Intent[ConditionChange], result: None) -> Iterable[Move]:
        sheet, change = intent.roller, intent.setup
        is_known = change.name in sheet.known_conditions
        return [Move(sheet.id, change.name, -1 if change.lifted else 1)] if is_known else []

    def messages(
        self, table: Table, intent: Intent[ConditionChange], result: None
    ) -> Iterable[Message]:
        """A guest knows what they have reported, but not what an attack here has given them."""
        sheet, is_inflicted = intent.roller, bool(intent.context.victim)
        message = Message(to=sheet.title, amount=None, unit=intent.setup.name)
        return [message] if sheet.guest and is_inflicted else []

    def following(
        self, table: Table, intent: Intent[ConditionChange], was: Evaluation, cause: Evaluation
    ) -> Intent[ConditionChange] | None:
        still_stands = cause.card.inflicts and cause.targets.get(VICTIM) == intent.roller.id
        return intent if still_stands else None


CONDITION_CHANGE = _ConditionChangeKind()


def with_condition(app: App, who: str, name: str, cause: Entry | None = None) -> App:
    """The state with a condition given and logged.

    With a `cause`, the condition lasts only while that roll inflicts one on this character.
    """
    sheet = app.sheet(who)
    if not (condition := sheet.known_conditions.get(name)):
        raise GoneError
    if sheet.value(name) >= condition.most:
        raise InputError(f"{sheet.title} has {name} already.")
    change = ConditionChange(name=name, effect=str(condition))
    # Naming the bearer as the victim marks it as inflicted, so that a guest is told.
    intent = Intent(sheet, change, Context(victim=who if cause else ""))
    return rolling.announce(*roll_steps.record(app, CONDITION_CHANGE, intent, parent=cause))


@field_command
def give(app: App, value: str, who: str) -> App:
    return with_condition(app, who, value) if value else app


@command
def lift(app: App, who: str, name: str) -> App:
    if name not in (sheet := app.sheet(who)).conditions:
        raise GoneError
    intent = Intent(sheet, ConditionChange(name=name, lifted=True))
    return rolling.announce(*roll_steps.record(app, CONDITION_CHANGE, intent))
