"""The building blocks of everything that is saved."""

import os
import re
import time
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, NoReturn, Self, TypeVar

from tableside.rules.fields import Field, InputError, Model, Text, quoted

K = TypeVar("K", bound=str)
V = TypeVar("V")
D = TypeVar("D", bound=Model)
Row = TypeVar("Row", bound=tuple[object, ...])

# The latest time allowed, in milliseconds: in the 23rd century, and within what an id can hold.
LATEST = 2**43
NAME = Text("Name", 60)
WORD = Text("A word", 40)
_LONGEST_ABBREVIATION = 3


def now() -> int:
    """Milliseconds since 1970."""
    return time.time_ns() // 1_000_000


class _Ids:
    """Makes ids that sort by age, even within a millisecond or after the clock was put back."""

    def __init__(self) -> None:
        self._latest = 0

    def __call__(self, after: str = "0") -> str:
        self._latest = min(max(now(), self._latest + 1, int(after[:12], 16) + 1), LATEST)
        return f"{self._latest:012x}{os.urandom(4).hex()}"


new_id = _Ids()


def is_generated(key: str) -> bool:
    """Whether an id came from `new_id`, and is not a fixed one such as `phone-settings`."""
    return "-" not in key


def created_at(key: str) -> int:
    """When an id was made, in milliseconds since 1970. A fixed one has always been there."""
    return min(int(key[:12], 16), LATEST) if is_generated(key) else 0


class _Id(Field[str]):
    """A made id, or a fixed name for a record that there is one of, such as `cast-check`."""

    pattern = re.compile(
        r"(?:[a-z]{1,12}-){0,3}0[0-9a-f]{19}|(?:[a-z]{1,12}-){1,3}[a-z][a-z0-9]{0,11}|"
    )

    def parse(self, value: object) -> str | None:
        return value if isinstance(value, str) and self.pattern.fullmatch(value) else None


ID = _Id("An id", "20 hexadecimal digits that start with 0")


class Record(Model):
    """Something that keeps its identity through changes. `KIND` names it in the saved format."""

    KIND: ClassVar[str] = ""

    id: str = ID.default("")

    @property
    def title(self) -> str:
        """What the player calls it."""
        return self.KIND.replace("-", " ").capitalize()

    def with_field(self, name: str, typed: object) -> Self:
        """The record with one field as the player has set it."""
        return self.but(**{name: typed})


class FrozenDict(dict[K, V]):
    """A dict that cannot be changed, and so can be hashed."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[type[Self], tuple[dict[K, V]]]:
        # Copying and unpickling would otherwise set the items one by one.
        return type(self), (dict(self),)

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("A FrozenDict cannot be changed.")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse


EMPTY: FrozenDict[Any, Any] = FrozenDict()


def without(mapping: Mapping[K, V], *keys: str) -> dict[K, V]:
    return {key: value for key, value in mapping.items() if key not in keys}


def label_of(key: str) -> str:
    """How a sheet writes the key of one of its numbers, such as `AGI` or `Vigor`."""
    return key.upper() if len(key) <= _LONGEST_ABBREVIATION else key.title()


def values_of(value: Model, *names: str) -> dict[str, Any]:
    """The named fields of a value, or all of them."""
    return {name: getattr(value, name) for name in names or value.model_fields()}


class MultilineText(Field[str]):
    """Lines of a player's own words. Control codes, which come with pasted text, are dropped."""

    unprintable = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")

    def __init__(self, label: str, longest: int) -> None:
        super().__init__(label, "text")
        self.longest = longest

    def parse(self, value: object) -> str | None:
        if not isinstance(value, str):
            return None
        text = self.unprintable.sub("", "\n".join(value.splitlines())).strip()
        if len(text) > self.longest:
            raise InputError(
                f"{self.label} hold {self.longest:,} characters at most, not {len(text):,}."
            )
        return text


class Nested(Field[D]):
    """Another model. A key that it does not know is refused: dropping it loses data."""

    def __init__(self, label: str, kind: type[D]) -> None:
        super().__init__(label, "a JSON object")
        self.kind = kind

    def parse(self, value: object) -> D | None:
        if isinstance(value, self.kind):
            return value
        if not isinstance(value, dict):
            return None
        if unknown := value.keys() - self.kind.model_fields().keys():
            raise InputError(f"{self.label} has an unknown field, {quoted(min(unknown))}.")
        if issubclass(self.kind, Record) and not value.get("id", self.kind.id):
            raise InputError(f"{self.label} has no id.")
        return self.kind(**value)

    def write(self, value: D) -> object:
        return value.dump()


class DictOf(Field[Mapping[K, V]]):
    """A table from one field's values to another's."""

    def __init__(self, label: str, key: Field[K], value: Field[V]) -> None:
        super().__init__(label, "a JSON object")
        self.key = key
        self.value = value

    def parse(self, value: object) -> Mapping[K, V] | None:
        if not isinstance(value, dict):
            return None
        return FrozenDict(
            {self.key.read(key): self.value.read(item) for key, item in value.items()}
        )

    def write(self, value: Mapping[K, V]) -> object:
        return {key: self.value.write(item) for key, item in value.items()}


class Rows(Field[tuple[Row, ...]]):
    """Named tuples, saved as lists. A record may hold hundreds, so each cell is only converted."""

    def __init__(self, label: str, row: type[Row], *cells: Callable[[Any], object]) -> None:
        super().__init__(label, f"a list of rows of {len(cells)} values")
        self.row = row
        self.cells = cells

    def parse(self, value: object) -> tuple[Row, ...] | None:
        if not isinstance(value, list | tuple):
            return None
        if set(map(type, value)) <= {self.row}:
            return tuple(value)
        try:
            return tuple(each if type(each) is self.row else self._row(each) for each in value)
        except (TypeError, ValueError, OverflowError):
            return None

    def _row(self, listed: list[object]) -> Row:
        cells = (convert(each) for convert, each in zip(self.cells, listed, strict=True))
        return tuple.__new__(self.row, cells)


class OneOf(Field[D]):
    """A value of one of several classes. It is saved with the name of its class under `is`."""

    def __init__(self, label: str, **kinds: type[D]) -> None:
        super().__init__(label, f"a JSON object that is one of {', '.join(kinds)}")
        self.kinds = kinds
        self._names = {kind: name for name, kind in kinds.items()}

    def parse(self, value: object) -> D | None:
        if isinstance(value, dict) and (kind := self.kinds.get(str(value.get("is")))):
            return Nested(self.label, kind).parse(without(value, "is"))
        return next((value for kind in self._names if isinstance(value, kind)), None)

    def write(self, value: D) -> object:
        return {"is": self._names[type(value)], **value.dump()}


class Partial(Field[Mapping[str, Any]]):
    """Values for some of the fields of a model, each checked by its own field."""

    def __init__(self, label: str, kind: type[Model], **more: Field[Any]) -> None:
        super().__init__(label, "a JSON object")
        self.fields = {name: field for name, (field, _) in kind.model_fields().items()} | more

    def parse(self, value: object) -> Mapping[str, Any] | None:
        if not isinstance(value, dict):
            return None
        if unknown := value.keys() - self.fields.keys():
            raise InputError(f"{self.label} has an unknown field, {quoted(min(unknown))}.")
        return FrozenDict({name: self.fields[name].read(item) for name, item in value.items()})

    def write(self, value: Mapping[str, Any]) -> object:
        return {name: self.fields[name].write(item) for name, item in value.items()}


class JsonObject(Field[Mapping[str, Any]]):
    """A JSON object that is kept as it is, for whoever knows its fields to read later."""

    def __init__(self, label: str) -> None:
        super().__init__(label, "a JSON object")

    def parse(self, value: object) -> Mapping[str, Any] | None:
        if not isinstance(value, dict):
            return None
        return FrozenDict({key: self._frozen(item) for key, item in value.items()})

    def _frozen(self, value: object) -> object:
        if isinstance(value, list | tuple):
            return tuple(map(self._frozen, value))
        return self.parse(value) if isinstance(value, dict) else value
