"""How one copy of a record differs from another, in a player's words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum
from typing import Any

from tableside.core.model.counts import Count, Counted
from tableside.core.model.facts import Counter, Wording
from tableside.core.model.records import ID, DictOf, MultilineText, Record, label_of
from tableside.rules.fields import Field, Model

# These say how a record came to be as it is. Its counts say what it is.
_HISTORY = ("id", "version", "origin", "base", "facts")
_MOST_LISTED = 10


def listed(items: Sequence[str]) -> str:
    """The first few of these with commas between, and how many more there are."""
    if items[_MOST_LISTED + 1 :]:
        items = [*items[:_MOST_LISTED], f"and {len(items) - _MOST_LISTED} more"]
    return ", ".join(items)


def differences(ours: Record, theirs: Record) -> list[str]:
    """What would change if theirs took the place of ours."""
    found: list[str] = []
    for name, (field, _) in theirs.model_fields().items():
        before, after = getattr(ours, name), getattr(theirs, name)
        if before != after and name not in _HISTORY:
            found += _of_field(name, field, before, after)
    if isinstance(ours, Counted) and isinstance(theirs, Counted):
        for name in dict.fromkeys((*ours.count_names, *theirs.count_names)):
            old, new = ours.count(name), theirs.count(name)
            if old.value != new.value:
                found.append(_of_count(old, new, (theirs if new.label else ours).counter(name)))
    return found


def _of_field(name: str, field: Field[Any], before: Any, after: Any) -> Iterator[str]:  # noqa: ANN401
    if name == "deleted":
        yield "it is deleted" if after else "it is no longer deleted"
    elif isinstance(field, DictOf):
        for key in {**before, **after}:
            if before.get(key) != after.get(key):
                yield _from_to(label_of(key), before.get(key), after.get(key))
    elif type(after) is tuple and all(isinstance(each, Record) for each in (*before, *after)):
        yield from _of_items(_by_title(before), _by_title(after))
    elif type(field) is type(ID):
        yield f"the {name.replace('_', ' ')}"
    elif isinstance(field, MultilineText) or isinstance(after, tuple | Mapping | Model):
        yield f"{field.label} {_fate(before, after)}"
    else:
        yield _from_to(field.label, before, after)


def _of_count(old: Count, new: Count, counter: Counter) -> str:
    if counter.wording is Wording.HELD and {old.value, new.value} == {0, 1}:
        return f"{counter.label} {'gained' if new.value else 'gone'}"
    if (counter.low, counter.high) == (0, 1):
        return _from_to(counter.label, *("yes" if each.value else "no" for each in (old, new)))
    return _from_to(counter.label, _shown(old), _shown(new))


def _shown(count: Count) -> int | None:
    """A count that starts at -1, as initiative does, has no value until it is set."""
    return None if count.value == count.low == -1 else count.value


def _fate(before: object, after: object) -> str:
    return "added" if not before else "changed" if after else "removed"


def _by_title(items: Iterable[Record]) -> dict[str, list[Record]]:
    """Two phones give the same weapon different ids, which a player never sees."""
    found: dict[str, list[Record]] = {}
    for item in items:
        found.setdefault(item.title, []).append(item.but(id=""))
    return found


def _of_items(before: Mapping[str, object], after: Mapping[str, object]) -> Iterator[str]:
    for title in {**before, **after}:
        if before.get(title) != after.get(title):
            yield f"{title} is {_fate(before.get(title), after.get(title))}"


def _from_to(label: str, before: object, after: object) -> str:
    if before in (None, ""):
        return f"{label} set to {_spelled(after)}"
    if after in (None, ""):
        return f"{label} removed"
    return f"{label} from {_spelled(before)} to {_spelled(after)}"


def _spelled(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, Enum):
        return value.name.replace("_", " ").lower()
    if isinstance(value, int):
        return str(value).replace("-", "−")
    return str(value)
