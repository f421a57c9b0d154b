"""A called roll: the GM's situation, without the roller's numbers."""

from collections.abc import Mapping

from tableside.rules.colonist import Check, Mode
from tableside.rules.colonist.edges import sources
from tableside.rules.fields import InputError, quoted, tidy
from tableside.rules.woin import Pool
from tableside.rules.words import signed
from tableside.table import links
from tableside.table.links import TABLE_RULES

_CHECK_KEYS = ("skill", "uses", "edges", "banes", "mode", "bonus", "dc", "label")
_POOL_KEYS = ("uses", "trained", "target", "modifiers", "extra", "attack", *TABLE_RULES, "label")


def read(keys: Mapping[str, str]) -> tuple[Check | Pool, str]:
    """The called situation, and what was wrong with the keys."""
    link = links.Link(tidy(keys.get("game", "check")), keys)
    if link.screen == "check":
        return links.setup_of(Check, link.only(_CHECK_KEYS).keys)
    if link.screen == "pool":
        return links.setup_of(Pool, link.only(_POOL_KEYS).keys)
    raise InputError(f"Game must be check or pool, not {quoted(link.screen)}.")


def to_link(call: Check | Pool) -> links.Link:
    link = links.to_setup(call).only(_CHECK_KEYS if isinstance(call, Check) else _POOL_KEYS)
    return links.Link("call", {"game": link.screen, **link.keys})


def over(pool: Pool, call: Pool) -> Pool:
    """The player's own pool, in the situation of a call that leaves the dice to them."""
    situation = {key: getattr(call, key) for key in _POOL_KEYS if key not in ("uses", "trained")}
    return pool.updated(situation | {"luck": 0, "label": call.label or pool.label})


def in_words(call: Check | Pool) -> str:
    parts = _check_words(call) if isinstance(call, Check) else _pool_words(call)
    words = ", ".join(filter(None, parts))
    return f"{call.label}: {words}" if call.label else words


def _check_words(check: Check) -> list[str]:
    return [
        (check.skill or check.uses or "any check").title(),
        sources(check.edges, check.banes),
        "" if check.mode is Mode.NORMAL else check.mode.title(),
        signed(check.bonus) if check.bonus else "",
        f"DC {check.dc}" if check.dc else "",
    ]


def _pool_words(pool: Pool) -> list[str]:
    what = f"{pool.tested or 'Any pool'}{' attack' if pool.attack else ''}"
    return [
        f"{what} against {pool.scale.name_of(pool.target) or pool.target}" if pool.target else what,
        *(f"{signed(each.dice)} for {each.label}" for each in pool.modifiers),
        f"{signed(pool.extra)}d6" if pool.extra else "",
    ]
