"""Whether play is being saved, and what to tell the player if it is not."""

from enum import Enum


class Status(Enum):
    SAVING = ""
    LOG_FULL = "Not saving new rolls: storage is nearly full. Characters are still saved."
    FULL = "Not saving: this phone’s storage is full. Free some space, or back up from the menu."
    TIMED_OUT = (
        "Not saving yet: storage does not answer. "
        "Play on, and back up from the menu before you close this page."
    )
    DISCONNECTED = (
        "Not saving: the connection to storage is lost. Back up from the menu, and then reload."
    )
    BLOCKED = "Not saving: this browser blocks storage. Back up from the menu before you close it."
    TOO_NEW = (
        "Not saving: the data here is from a newer Tableside, and is untouched. "
        "Back up from the menu, and then reload to update."
    )
    UNREADABLE = "Not saving: the data here is damaged. It is untouched."

    @property
    def message(self) -> str:
        return self.value

    @property
    def saves_records(self) -> bool:
        return self in (Status.SAVING, Status.LOG_FULL)

    @property
    def is_locked(self) -> bool:
        """Whether storage holds data that this version must not write over."""
        return self in (Status.TOO_NEW, Status.UNREADABLE)
