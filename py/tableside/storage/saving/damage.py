"""Stored items that cannot be read. They are skipped and offered as a download, never lost."""

from collections.abc import Collection

from tableside.core.model.records import new_id
from tableside.storage.saving.database import Stored

# A damaged item whose id is needed again is first copied to a key that starts with this.
SET_ASIDE = "damaged "


class DamagedItems:
    """What a tab has found damaged, by its key in storage."""

    def __init__(self) -> None:
        self.items: Stored = {}

    def note(self, key: str, text: object) -> None:
        self.items[key] = text

    def start_over(self, records: Stored) -> None:
        """Forget what was noted, and take the items that were set aside out of fresh `records`."""
        self.items = {key: records.pop(key) for key in list(records) if key.startswith(SET_ASIDE)}

    @property
    def message(self) -> str:
        """Empty if the player has been told of all of it at an earlier start."""
        if all(key.startswith(SET_ASIDE) for key in self.items):
            return ""
        return "Some saved data is damaged. It is untouched, and the rest is open."

    def copies(self, keys: Collection[str]) -> dict[str, str]:
        """What a write over these keys must add, so that no damaged item is lost."""
        items = self.items.items()
        return {f"{SET_ASIDE}{key} {new_id()}": str(text) for key, text in items if key in keys}

    def note_copied(self, keys: Collection[str]) -> None:
        items = self.items.items()
        self.items = {SET_ASIDE + key if key in keys else key: text for key, text in items}
