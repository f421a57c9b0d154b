"""Typing in a field counts as one step, whatever values it passes through on the way."""

from enum import StrEnum
from typing import NamedTuple

from tableside.core.model.characters import NOTES
from tableside.core.model.state import App, Control
from tableside.core.model.table import Table
from tableside.core.play.dispatch import perform
from tableside.rules.dice import Source


class Typing(StrEnum):
    """How a text field has sent its value: at a pause, or when it was left."""

    DRAFT = "draft"
    FINAL = "final"


class _Typed(NamedTuple):
    control: Control
    before: Table
    after: Table


class Drafts:
    """Remembers the last draft, so that typing 12 keeps nothing that 1 did to other values."""

    def __init__(self) -> None:
        self._last: _Typed | None = None

    def perform(
        self, app: App, control: Control, value: str | None, typing: Typing | None, source: Source
    ) -> App:
        """Run a command in place of its own last draft. A refused draft changes nothing."""
        if value is None or typing is None:
            return perform(app, control, value, source)
        start, is_draft = self._without_draft(app, control), typing is Typing.DRAFT
        after = perform(start, control, value, source, is_typed=True)
        if control in after.refused_text:
            # More typing may mend a draft, but not one that is too long for any field.
            may_mend = is_draft and len(value) <= NOTES.longest
            return app if may_mend else after._replace(table=app.table)
        # Taking back a draft that made a record would make a second one.
        can_take_back = is_draft and start.table.records.keys() == after.table.records.keys()
        self._last = _Typed(control, start.table, after.table) if can_take_back else None
        return after

    def _without_draft(self, app: App, control: Control) -> App:
        last = self._last
        if last and last.control == control and last.after.records == app.table.records:
            return app._replace(table=app.table._replace(records=last.before.records))
        return app
