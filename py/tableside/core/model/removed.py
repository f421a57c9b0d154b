"""What has left the table and can still be restored: a replaced record, or an item of a sheet."""

from collections.abc import Mapping
from typing import Any, Self

from tableside.core.model.records import EMPTY, ID, WORD, JsonObject, Record, new_id
from tableside.rules.fields import LABEL


class Removed(Record):
    """A deleted record needs none of these: it stays where it is, marked as `deleted`."""

    KIND = "removed"

    name: str = LABEL.default("")
    # The record that it was, or the sheet that it was on.
    owner: str = ID.default("")
    # The kind of that record, or else the name of that sheet's list.
    owner_kind: str = WORD.default("")
    items: str = WORD.default("")
    fields: Mapping[str, Any] = JsonObject("What was removed").default(EMPTY)

    @classmethod
    def record(cls, record: Record, name: str) -> Self:
        return cls(
            id=new_id(), name=name, owner=record.id, owner_kind=record.KIND, fields=record.dump()
        )

    @classmethod
    def item(cls, sheet: Record, items: str, item: Record) -> Self:
        return cls(id=new_id(), name=item.title, owner=sheet.id, items=items, fields=item.dump())

    @property
    def title(self) -> str:
        return self.name
