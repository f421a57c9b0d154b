"""Giving and lifting a condition. Each is a logged step, so that it can be undone."""

from collections.abc import Iterable

from tableside.core.model.characters import Character
from tableside.core.model.conditions import CONDITION_NAME
from tableside.core.model.facts import Move
from tableside.core.model.log import VICTIM, Entry
from tableside.core.model.state import App, Intent
from tableside.core.model.table import GoneError, Table
from tableside.core.play import roll_steps, rolling
from tableside.core.play.actions import command, field_command
from tableside.core.play.kinds import Card, Rolled
from tableside.rules.dice import Source
from tableside.rules.fields import Flag, InputError
from tableside.rules.setup import Setup
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import row
from tableside.ui.drawing.html import Node
from tableside.ui.rolls.kinds import KindOnScreen


class Marking(Setup["Marking"]):
    """A condition that is given to its roller, or lifted. It is its own result."""

    name: str = CONDITION_NAME.default("")
    lifted: bool = Flag("Lifted").default(False)

    faces = ()

    @property
    def title(self) -> str:
        return "Condition"

    def roll(self, source: Source = None) -> "Marking":
        return self

    def __str__(self) -> str:
        return f"No longer {self.name}" if self.lifted else self.name


class _Marking(KindOnScreen[Marking, Marking]):
    name = "condition"
    setup_type = Marking

    def card(self, setup: Marking, result: Marking) -> Card:
        return Card(str(setup), None, (), "")

    def moves(self, table: Table, intent: Intent[Marking], result: Marking) -> Iterable[Move]:
        sheet = intent.roller
        is_known = result.name in sheet.known_conditions
        return [Move(sheet.id, result.name, -1 if result.lifted else 1)] if is_known else []

    def following(
        self, entry: Entry, intent: Intent[Marking], was: Rolled, cause: Rolled
    ) -> Intent[Marking] | None:
        still_stands = cause.card.inflicts and cause.targets.get(VICTIM) == intent.roller.id
        return intent if still_stands else None


MARKING = _Marking()


def given(app: App, who: str, name: str, cause: Entry | None = None) -> App:
    """With a `cause`, the condition lasts only while that roll inflicts one on this character."""
    sheet = app.sheet(who)
    if not (condition := sheet.known_conditions.get(name)):
        raise GoneError
    if sheet.value(name) >= condition.most:
        raise InputError(f"{sheet.title} has {name} already.")
    intent = Intent(sheet, Marking(name=name))
    return rolling.announce(*roll_steps.begin(app, MARKING, intent, parent=cause), str(condition))


@field_command
def give(app: App, value: str, who: str) -> App:
    return given(app, who, value) if value else app


@command
def lift(app: App, who: str, name: str) -> App:
    if name not in (sheet := app.sheet(who)).conditions:
        raise GoneError
    intent = Intent(sheet, Marking(name=name, lifted=True))
    return rolling.announce(*roll_steps.begin(app, MARKING, intent))


def held(sheet: Character) -> list[Node]:
    """A row for each of a character's conditions, with the button that lifts it."""
    return [
        row(
            h.p[h.b[h.bdi[marker]], f" {sheet.known_conditions[name]}"],
            h.button(".fit", data_do=lift(sheet.id, name), aria_label=f"Lift {name}")["Lift"],
        )
        for name, marker in zip(sheet.conditions, sheet.markers, strict=True)
    ]
