"""The building blocks of everything that is saved."""

import os
import re
import time
from collections.abc import Mapping
from typing import TypeVar

from tableside.rules.fields import Described, Field, InputError, Text, quoted

K = TypeVar("K", bound=str)
V = TypeVar("V")
D = TypeVar("D", bound=Described)

# In the 23rd century, and within what an id can hold.
LATEST = 2**43
NAME = Text("Name", 60)


def now() -> int:
    """Milliseconds since 1970."""
    return time.time_ns() // 1_000_000


def new_id(after: str = "0") -> str:
    """An id that sorts by age, and after the given one even if the clock was put back."""
    moment = max(now(), min(int(after[:12], 16) + 1, LATEST))
    return f"{moment:012x}{os.urandom(4).hex()}"


class _Id(Field[str]):
    pattern = re.compile(r"(?:0[0-9a-f]{19})?")

    def parse(self, value: object) -> str | None:
        return value if isinstance(value, str) and self.pattern.fullmatch(value) else None


ID = _Id("An id", "20 hexadecimal digits that start with 0")


class Record(Described):
    """Something that keeps its identity through changes. Without an id, it is not saved yet."""

    id: str = ID.default("")


class Nested(Field[D]):
    """Another described value. A key that it does not know is refused: dropping it loses data."""

    def __init__(self, label: str, kind: type[D]) -> None:
        super().__init__(label, "a JSON object")
        self.kind = kind

    def parse(self, value: object) -> D | None:
        if isinstance(value, self.kind):
            return value
        if not isinstance(value, dict):
            return None
        if unknown := value.keys() - self.kind.declared().keys():
            raise InputError(f"{self.label} has an unknown field, {quoted(min(unknown))}.")
        if issubclass(self.kind, Record) and not value.get("id"):
            raise InputError(f"{self.label} has no id.")
        return self.kind(**value)

    def write(self, value: D) -> object:
        return value.written()


class Keyed(Field[Mapping[K, V]]):
    """A table from one field's values to another's."""

    def __init__(self, label: str, key: Field[K], value: Field[V]) -> None:
        super().__init__(label, "a JSON object")
        self.key = key
        self.value = value

    def parse(self, value: object) -> Mapping[K, V] | None:
        if not isinstance(value, dict):
            return None
        return {self.key.read(key): self.value.read(item) for key, item in value.items()}

    def write(self, value: Mapping[K, V]) -> object:
        return {key: self.value.write(item) for key, item in value.items()}
