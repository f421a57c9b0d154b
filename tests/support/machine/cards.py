"""Checks that the card and each line of the log say what the referee has worked out."""

import re
from itertools import groupby

from tests.support.referee.counts import STOCK

_LABELS = {
    "HP": "hp",
    "HEALTH": "hp",
    "LUC": "luck",
    "Death dice": "death_dice",
    **{name.title(): name for name in ("stress", "inspiration", *STOCK[:5])},
    **{f"{name.title()} medicine": name for name in STOCK[5:]},
}
_CHANGE = re.compile(rf"({'|'.join(_LABELS)}) (−?\d+) → (−?\d+)")
_HEALED = re.compile(r"(\d+) healed \(|^healed (\d+)")
_SCORE = re.compile(r"(?:Chase|Task) \w+ (\d+)–(\d+)")


def on_screen(player):
    """The id of the roll whose result is on screen, and its card."""
    cards = (each for each in player.screen.by_id("result") or () if "id" in each)
    return next(((each["id"].partition("-")[2].partition("-")[0], each) for each in cards), None)


def check_result(player, rolls):
    card = on_screen(player)
    if card and (roll := rolls.get(card[0])) and roll.stands:
        hooks = roll.last.ruling.hooks
        shown = {name: str(player.hook(name)) for name in hooks}
        expected = {name: str(each) for name, each in hooks.items()}
        assert shown == expected, f"the roll is wrong: {shown}, not {expected}"
        assert not hooks or (player.hook("who") or "") == roll.name, "the roll is another's"


def check_numbers(player, rolls, skipped):
    """Yields the name of each kind of number that has been checked."""
    lines = (each for each in player.screen.by_id("log") or () if each.tag == "li" and "id" in each)
    cards = [(each["id"].removeprefix("roll-"), each) for each in lines]
    for key, card in filter(None, (*cards, on_screen(player))):
        if key in rolls and key not in skipped:
            yield from _check_card(card, rolls.book.deltas(key), rolls[key])


def _net(deltas):
    """The end of a day gives the Stress for hunger and for wounds as one change."""
    for (_, name), run in groupby(deltas, key=lambda each: (each.record, each.name)):
        changes = list(run)
        yield from [changes[0]._replace(after=changes[-1].after)] if name == "stress" else changes


def _check_card(card, deltas, roll):
    text = " ".join(it.text for it in card if it.get("class") in ("headline", "outcome", "gains"))
    said = [
        (_LABELS[label], *(int(each.replace("−", "-")) for each in numbers))
        for label, *numbers in _CHANGE.findall(text)
    ]
    moved = [it[1:] for it in _net(deltas) if it.before != it.after and it.name in _LABELS.values()]
    complaint = f"a card disagrees with its sheet: {text}, not {moved}"
    assert sorted(said) == sorted(moved), complaint
    if said:
        yield "card"
    last = {each.name: each for each in deltas} if roll.stands else {}
    if "hp" in last and (healed := _HEALED.search(text)):
        amount = int(healed[1] or healed[2])
        assert amount == last["hp"].after - last["hp"].before, f"wrong healing: {text}"
        yield "card of healing"
    if "won" in last:
        score = tuple(map(int, _SCORE.search(text).groups()))
        assert score == (last["won"].after, last["lost"].after), f"a wrong score: {text}"
        yield "card of a contest"
