"""The words for what must be told to another phone, and for correcting what was told."""

from collections.abc import Iterable

from tableside.core.model.log import Message
from tableside.core.model.table import Table, replaced_keys

DAMAGE = "damage"


def told(messages: Iterable[Message]) -> str:
    """Such as `Tell Marla: 8 damage, a Triumph.`"""
    return " ".join(_sentence(each.to, _amount(each), *each.details) for each in messages)


def corrections(before: Table, after: Table) -> str:
    """What a step has changed in the messages of earlier entries."""
    sentences: list[str] = []
    for key in sorted(replaced_keys(before.log, after.log) & before.log.keys()):
        old, new = before.log[key], after.log[key]
        # A step that changes no amount says so, or the same hit would be called a second time.
        if old.standing != new.standing:
            was, now = _by_subject(old.messages), _by_subject(new.messages)
            sentences += (_corrected(was.get(each), now.get(each)) for each in {**was, **now})
    return " ".join(sentences)


def _by_subject(messages: Iterable[Message]) -> dict[tuple[str, str], Message]:
    # "1 wound" is corrected by "2 wounds", and that by "all wounds".
    return {(it.to, it.unit.removeprefix("all ").removesuffix("s")): it for it in messages}


def _corrected(was: Message | None, now: Message | None) -> str:
    if was and now:
        return _changed(was, now)
    if was and was.amount is None:
        return _sentence(was.to, f"forget “{was.unit}”")
    if was:
        return _sentence(was.to, f"no {was.unit}", f"not {was.amount}")
    return told([now] if now else ())


def _changed(was: Message, now: Message) -> str:
    """Such as `Tell Marla: 4, not 8, and no Triumph.`"""
    amount = f"still {_amount(now)}"
    if now.amount != was.amount:
        earlier = was.unit if was.amount is None else was.amount
        amount = f"{now.amount if now.unit == DAMAGE else _amount(now)}, not {earlier}"
    gained = (each for each in now.details if each not in was.details)
    lost = (f"no {each.removeprefix('a ')}" for each in was.details if each not in now.details)
    return _sentence(now.to, amount, *(f"and {each}" for each in (*gained, *lost)))


def _amount(message: Message) -> str:
    return message.unit if message.amount is None else f"{message.amount} {message.unit}"


def _sentence(to: str, *parts: str) -> str:
    return f"Tell {to}: {', '.join(parts)}."
