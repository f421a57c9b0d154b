"""Links: the text after `#`, to and from set-up rolls and results."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeAlias, TypeVar
from urllib.parse import parse_qsl, quote, unquote

from tableside.rules.colonist import Check, CheckResult
from tableside.rules.fields import Described, InputError, quoted, tidy
from tableside.rules.woin import (
    Countdown,
    CountdownTurn,
    Damage,
    ExtendedTask,
    Opposed,
    OpposedResult,
    Pool,
    PoolResult,
)
from tableside.rules.woin.damage import DamageResult
from tableside.table.trackers import RunningCountdown, RunningTask

D = TypeVar("D", bound=Described)

Setup: TypeAlias = Check | Pool | Damage | Opposed | ExtendedTask | Countdown
Result: TypeAlias = CheckResult | PoolResult | DamageResult | OpposedResult | CountdownTurn

LONGEST_LINK = 100_000
TABLE_RULES = ("scale", "ties", "gearmasters", "cinematic")

SETUPS: Mapping[str, type[Setup]] = {
    "check": Check,
    "pool": Pool,
    "damage": Damage,
    "opposed": Opposed,
    "extended": RunningTask,
    "countdown": RunningCountdown,
}
# Spelled out even at their defaults, so that a link reads the same on every phone.
_ALWAYS = (*TABLE_RULES, "pool", "against", "speed")


class Link(NamedTuple):
    screen: str
    keys: Mapping[str, str]

    def __str__(self) -> str:
        query = "&".join(f"{key}={quote(value, safe=',')}" for key, value in self.keys.items())
        return f"#{self.screen}?{query}" if query else f"#{self.screen}"

    def only(self, names: Iterable[str]) -> "Link":
        return Link(self.screen, {name: self.keys[name] for name in names if name in self.keys})


def parse(text: str) -> Link:
    """Read a fragment, or a whole address that has one."""
    if len(text) > LONGEST_LINK:
        raise InputError(f"A link holds {LONGEST_LINK:,} characters at most.")
    fragment = text.strip().split("#", 1)[-1]
    # Some chat apps escape the whole fragment, and some escape it as HTML.
    whole = fragment if "?" in fragment else unquote(fragment)
    screen, _, query = whole.replace("&amp;", "&").partition("?")
    keys: dict[str, str] = {}
    for name, value in parse_qsl(query):
        key = tidy(name)
        if value.strip() and keys.setdefault(key, value) != value and key in _known_keys():
            raise InputError(f"The link gives {quoted(key)} twice, with different values.")
    return Link(tidy(screen).strip("/"), keys)


def _known_keys() -> set[str]:
    return {"dice", "push", "inspiration", "total", "game", "data"}.union(
        *(kind.declared() for kind in SETUPS.values())
    )


def setup_of(kind: type[D], keys: Mapping[str, str]) -> tuple[D, str]:
    """As much of a setup as the keys give rightly, and what was wrong with the rest."""
    values, problems = {}, []
    for name, (field, _) in kind.declared().items():
        # A link never names a saved record, so it cannot overwrite one.
        if name in keys and name != "id":
            try:
                values[name] = field.read(keys[name])
            except InputError as error:
                problems.append(str(error))
    try:
        return kind(**values), " ".join(problems)
    except InputError as error:
        # Only a pool's size spans fields, and the usual cap brings any pool within it.
        values.pop("cap", None)
        return kind(**values), " ".join([*problems, str(error)])


def result_of(setup: Setup, keys: Mapping[str, str]) -> Result | None:
    """The result that a link's dice give, if it has any."""
    if isinstance(setup, Pool | Damage) and "total" in keys:
        if "dice" in keys:
            raise InputError("A link gives dice or a total, not both.")
        return setup.read_total(keys["total"])
    if isinstance(setup, Check) and keys.keys() & {"dice", "push", "inspiration"}:
        return setup.read(keys.get("dice", ""), keys.get("push"), keys.get("inspiration", ()))
    if "dice" not in keys:
        return None
    return (setup.attempt if isinstance(setup, ExtendedTask) else setup).read(keys["dice"])


def resolve(text: str) -> Result | None:
    """The result that a link shows. Raises InputError if anything in the link is wrong."""
    link = parse(text)
    if link.screen not in SETUPS:
        return None
    setup, problem = setup_of(SETUPS[link.screen], link.keys)
    if problem:
        raise InputError(problem)
    return result_of(setup, link.keys)


def _spelled(value: object) -> str:
    if isinstance(value, list | tuple):
        return ",".join(map(str, value))
    return str(int(value) if isinstance(value, bool) else value)


def to_setup(setup: Setup, **more: object) -> Link:
    screen = next(name for name, kind in SETUPS.items() if issubclass(kind, type(setup)))
    always = (*_ALWAYS, "target") if isinstance(setup, ExtendedTask) else _ALWAYS
    keys = setup.written(*always) | {key: value for key, value in more.items() if value}
    return Link(screen, {key: _spelled(value) for key, value in keys.items() if key != "id"})


def setup_behind(result: Result) -> Setup:
    match result:
        case CheckResult():
            return result.check
        case PoolResult():
            return result.setup
        case DamageResult():
            return result.setup
        case OpposedResult():
            return result.setup
        case CountdownTurn():
            return result.setup


def to_result(result: Result) -> Link:
    setup = setup_behind(result)
    match result:
        case CheckResult():
            extra = {"push": result.push_face, "inspiration": result.inspiration_faces}
            return to_setup(setup, dice=result.faces, **extra)
        case PoolResult(faces=()):
            return to_setup(setup, total=result.total)
        case DamageResult(faces=()):
            return to_setup(setup, total=result.throw.total)
        case _:
            return to_setup(setup, dice=result.faces or "none")
