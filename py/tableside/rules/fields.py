"""One description of each input, shared by the library, links, forms and saved data."""

import json
import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Mapping
from copy import copy
from enum import StrEnum
from functools import cached_property
from types import MappingProxyType
from typing import Any, ClassVar, Generic, NoReturn, Self, TypeVar, cast, dataclass_transform

T = TypeVar("T")
E = TypeVar("E", bound=StrEnum)

_DASHES = str.maketrans("−–—", "---")
_SEPARATORS = str.maketrans("", "", " -_")
_LONGEST_QUOTE = 24


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and is fit to show a player."""


def normalized(text: str) -> str:
    """Undo what keyboards and chat apps do to a value: case, spacing, dashes, wide digits."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_DASHES)
    return text.strip().casefold()


def match_key(name: str) -> str:
    """A name as it is matched: `High ground`, `high-ground` and `highground` are the same."""
    return normalized(name).translate(_SEPARATORS)


def quoted(value: object) -> str:
    """A refused value, short enough for a message."""
    if isinstance(value, int) and value.bit_length() > 64:
        return "a number that large"
    if not isinstance(value, str | int | float | None):
        return f"a {type(value).__name__}"
    text = str(value)
    shown = "".join(char if char.isprintable() else "?" for char in text[:_LONGEST_QUOTE])
    return f"“{shown}…”" if len(text) > _LONGEST_QUOTE else f"“{shown}”"


class Field(ABC, Generic[T]):
    """What one input is called, what it accepts, and how it is read and written."""

    def __init__(self, label: str, accepts: str) -> None:
        self.label = label
        self.accepts = accepts

    @abstractmethod
    def parse(self, value: object) -> T | None:
        """The clean value, or None if this field does not accept it."""

    def read(self, value: object) -> T:
        clean = self.parse(value)
        if clean is None:
            raise InputError(f"{self.label} must be {self.accepts}, not {quoted(value)}.")
        return clean

    def write(self, value: T) -> object:
        """Plain JSON data that `read` turns back into the value."""
        return value

    def to_text(self, value: T) -> str:
        """Text for a link, which `read` turns back into the value."""
        return str(self.write(value))

    def default(self, value: T) -> T:
        """Declare this field in the body of a `Model` class."""
        return cast(T, _Declaration(self, value))


class _Declaration:
    def __init__(self, field: Field[Any], default: object) -> None:
        self.field = field
        self.default = default


class Integer(Field[int]):
    pattern = re.compile(r"([+-]?) *(\d{1,15})")
    blank_is_zero = False

    def __init__(self, label: str, low: int, high: int) -> None:
        super().__init__(label, f"a whole number from {low} to {high}")
        self.low = low
        self.high = high

    def parse(self, value: object) -> int | None:
        if isinstance(value, str):
            if match := self.pattern.fullmatch(normalized(value)):
                value = int(match[1] + match[2])
            elif self.blank_is_zero and not value.strip():
                value = 0
        return value if type(value) is int and self.low <= value <= self.high else None

    def default(self, value: int) -> int:
        """Declare this field. Where its default is 0, emptying it means 0."""
        field = copy(self)
        field.blank_is_zero = value == 0
        return Field.default(field, value)


class Choice(Field[E]):
    """One of an enum's values or of its `aliases`, whatever the case, spaces and hyphens."""

    def __init__(
        self, label: str, options: type[E], aliases: Mapping[str, E] | None = None
    ) -> None:
        super().__init__(label, f"one of {', '.join(options)}")
        self.options = {option.value: option for option in options}
        names = {**(aliases or {}), **self.options}
        self._by_name = {match_key(name): option for name, option in names.items()}

    def parse(self, value: object) -> E | None:
        return self._by_name.get(match_key(value)) if isinstance(value, str) else None


class Flag(Field[bool]):
    def __init__(self, label: str) -> None:
        super().__init__(label, "0 or 1")

    def parse(self, value: object) -> bool | None:
        if isinstance(value, str):
            return {"0": False, "false": False, "1": True, "true": True}.get(normalized(value))
        return bool(value) if isinstance(value, int) and value in (0, 1) else None

    def to_text(self, value: bool) -> str:
        return str(int(value))


class Text(Field[str]):
    """One line of a player's own words."""

    breaks = re.compile(r"[\t\r\n]+")
    unprintable = re.compile(r"[\x00-\x1f\x7f\ud800-\udfff]")

    def __init__(self, label: str, longest: int) -> None:
        super().__init__(label, f"text of at most {longest} characters, with no control codes")
        self.longest = longest

    def parse(self, value: object) -> str | None:
        if not isinstance(value, str) or len(text := value.strip()) > self.longest:
            return None
        if text.isprintable():
            return text
        text = self.breaks.sub(" ", text)
        return None if self.unprintable.search(text) else text


class Nullable(Field[T | None]):
    """Another field, or nothing."""

    def __init__(self, field: Field[T]) -> None:
        super().__init__(field.label, field.accepts)
        self.field = field

    def parse(self, value: object) -> T | None:
        return self.field.parse(value)

    def read(self, value: object) -> T | None:
        if value is None or (isinstance(value, str) and normalized(value) in ("", "none")):
            return None
        return super().read(value)

    def write(self, value: T | None) -> object:
        return None if value is None else self.field.write(value)

    def to_text(self, value: T | None) -> str:
        return "none" if value is None else self.field.to_text(value)


class ListOf(Field[tuple[T, ...]]):
    """A list of another field's values. As text, they are parted by commas or spaces."""

    def __init__(self, label: str, item: Field[T], most: int) -> None:
        super().__init__(label, "a list")
        self.item = item
        self.most = most

    def split(self, text: str) -> list[str]:
        """Part a list into items. Two words that together name one, as `high ground`, stay so."""
        items: list[str] = []
        for part in normalized(text).split(","):
            words = part.split()[::-1]
            while words:
                item = words.pop()
                if words and isinstance(self.item, Choice) and self.item.parse(item + words[-1]):
                    item += words.pop()
                items.append(item)
        return items

    def parse(self, value: object) -> tuple[T, ...] | None:
        if isinstance(value, str):
            value = [] if normalized(value) == "none" else self.split(value)
        if not isinstance(value, list | tuple):
            return None
        if len(value) > self.most:
            raise InputError(f"{self.label}: {self.most} at most, not {len(value)}.")
        return tuple(map(self.item.read, value))

    def write(self, value: tuple[T, ...]) -> object:
        return [self.item.write(item) for item in value]

    def to_text(self, value: tuple[T, ...]) -> str:
        return ",".join(map(self.item.to_text, value))


class JsonList(ListOf[T]):
    """A list whose items may hold any separator, so that as text it is JSON."""

    def __init__(self, label: str, item: Field[T], most: int, example: str) -> None:
        super().__init__(label, item, most)
        self.accepts = f"a list such as {example}"

    def parse(self, value: object) -> tuple[T, ...] | None:
        if isinstance(value, str):
            try:
                value = json.loads(value.strip() or "[]")
            except (ValueError, RecursionError):
                return None
        return None if isinstance(value, str) else super().parse(value)

    def to_text(self, value: tuple[T, ...]) -> str:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


LABEL = Text("Label", 200)


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Model:
    """An immutable value whose fields are declared with `Field.default`, and checked on creation.

    It stands in for a dataclass, which compiles its methods anew for each class. That is too
    slow for the page's start.
    """

    # The fields that equality ignores.
    NOT_COMPARED: ClassVar[tuple[str, ...]] = ()

    _own: ClassVar[Mapping[str, tuple[Field[Any], object]]] = {}
    _model_fields: ClassVar[Mapping[str, tuple[Field[Any], object]]] = {}
    _compared: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._own = {
            name: (each.field, each.default)
            for name, each in vars(cls).items()
            if isinstance(each, _Declaration)
        }
        # A field that an instance was not given is found on its class.
        for name, (_, default) in cls._own.items():
            setattr(cls, name, default)
        bases = (base for base in reversed(cls.__mro__) if issubclass(base, Model))
        cls._model_fields = MappingProxyType(
            {name: declaration for base in bases for name, declaration in base._own.items()}
        )
        cls._compared = tuple(name for name in cls._model_fields if name not in cls.NOT_COMPARED)

    def __init__(self, **values: object) -> None:
        self._fill(values)

    def _fill(self, values: Mapping[str, object]) -> None:
        fields, given = self._model_fields, vars(self)
        for name, value in values.items():
            if name not in fields:
                raise TypeError(f"{type(self).__name__} has no field named {name!r}.")
            field, default = fields[name]
            given[name] = default if value is default else field.read(value)
        self.__post_init__()

    def __post_init__(self) -> None:
        """Override this to check fields against each other."""

    @classmethod
    def model_fields(cls) -> Mapping[str, tuple[Field[Any], object]]:
        """Each field and its default, by name."""
        return cls._model_fields

    @classmethod
    def default(cls, name: str) -> object:
        return cls._model_fields[name][1]

    def but(self, **changes: object) -> Self:
        """A checked copy with some fields changed."""
        return self.updated(changes)

    def updated(self, changes: Mapping[str, object]) -> Self:
        """As `but`, for names that are known only at run time, such as a link's or a form's."""
        changed = object.__new__(type(self))
        vars(changed).update(self.__getstate__())
        changed._fill(changes)
        return changed

    def dump(self, *always: str) -> dict[str, object]:
        """Plain data for the fields that differ from their defaults, and for those named."""
        given = vars(self)
        return {
            name: field.write(given.get(name, default))
            for name, (field, default) in self._model_fields.items()
            if (name in given and given[name] != default) or name in always
        }

    def __getstate__(self) -> dict[str, object]:
        """The fields that were given, without anything cached from them."""
        fields = self._model_fields
        return {name: value for name, value in vars(self).items() if name in fields}

    @cached_property
    def _values(self) -> tuple[object, ...]:
        return tuple(map(self.__getattribute__, self._compared))

    @cached_property
    def _hash(self) -> int:
        return hash(self._values)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        return self is other or self._values == other._values

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={getattr(self, name)!r}" for name in self._model_fields)
        return f"{type(self).__qualname__}({fields})"

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"{type(self).__name__} cannot be changed. Use but({name}=...).")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"{type(self).__name__} cannot be changed.")
