"""Dice notation, such as 2d10+1d4+3. Every input that holds dice is parsed here."""

import re
from typing import NamedTuple

from tableside.rules.fields import InputError, normalized, quoted

LONGEST_TEXT = 100
MOST_DICE = 100
MOST_SIDES = 1000
LARGEST_BONUS = 1000
PERCENTILE_SIDES = 100

_TERM = re.compile(
    r"(?P<sign>\+ *-|[+-]|) *(?:(?P<count>\d*)(?P<gap> *)d *(?P<sides>\d+|%)|(?P<number>\d+)) *"
)
_BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]](\D*)")
# Words after the dice, such as a damage type.
_REMARK = re.compile(r"(?<=[\d%]),? +\(?[^\W\d_](?:[^\W\d_]|[ ,/'-])*\)?$")
# These would change the roll, so they cannot be passed over as a remark.
_OPERATION = re.compile(
    # The first are other rollers' short forms: keep, drop, reroll, explode and count.
    r"\b([kd][hl]?|r[ro]?|x|e|c[sf]"
    r"|dis|(dis)?adv\w*|ke(ep|pt)\w*|drop\w*|tak(e|ing)|pick|choose|discard\w*|ignor\w+"
    r"|(high|low|great|small|larg)e(r|st)|best|better|wors[et]|top|bottom|middle"
    r"|explod\w+|re-?roll\w*|success(es)?|plus|minus|times|twice|doubled?|triple|half|halved"
    r"|max(imum)?|min(imum)?|average)\b"
)


class Notation(NamedTuple):
    """Groups of dice in the order written, and a flat bonus.

    A group is (count, sides). Its count is negative if it is subtracted, as in 1d20-1d4.
    """

    dice: tuple[tuple[int, int], ...]
    bonus: int = 0

    def __str__(self) -> str:
        dice = "".join(f"{count:+}d{sides}" for count, sides in self.dice)
        bonus = f"{self.bonus:+}" if self.bonus or not dice else ""
        return (dice + bonus).removeprefix("+")


def parse(text: str, label: str = "Dice") -> Notation:
    """Read dice as people write them. A refusal starts with `label` and names the cause.

    >>> parse("9 + 2D6 + d6 heat")
    Notation(dice=((3, 6),), bonus=9)
    """
    if len(text) > LONGEST_TEXT:
        raise InputError(f"{label}: {LONGEST_TEXT} characters at most, not {len(text)}.")
    try:
        return _within_limits(_added_up(_terms(_bare(text))))
    except InputError as cause:
        raise InputError(f"{label}: cannot use {quoted(text.strip())}. {cause}") from None


def _bare(text: str) -> str:
    """The sum alone, without brackets around it or a remark after it."""
    text = " ".join(normalized(text).split()).rstrip(".,;")
    if bracketed := _BRACKETED.fullmatch(text):
        text = "".join(bracketed.groups()).strip()
    if remark := _REMARK.search(text):
        if operation := _OPERATION.search(remark[0]):
            raise InputError(f"{quoted(operation[0])} is not part of a plain sum.")
        return text[: remark.start()]
    return text


def _terms(text: str) -> list[re.Match[str]]:
    if not text:
        raise InputError("Write dice such as 2d6+3.")
    terms: list[re.Match[str]] = []
    position = 0
    while position < len(text):
        term = _TERM.match(text, position)
        if term is None:
            raise _unreadable(text[position:])
        if terms and not term["sign"]:
            _check_lost_plus(text, term)
        terms.append(term)
        position = term.end()
    return terms


def _check_lost_plus(text: str, term: re.Match[str]) -> None:
    """In a link, every plus sign arrives as a space. Refuse a term that cannot be read so."""
    if "+" in text or text[term.start() - 1] != " ":
        raise InputError(f"A plus or a minus is missing before {quoted(term[0].strip())}.")
    if term["count"] and term["gap"]:
        count, die = term["count"], f"d{term['sides']}"
        raise InputError(f"It could mean {count}{die} or {count}+{die}.")


def _unreadable(rest: str) -> InputError:
    return InputError(f"{quoted(rest)} is not part of a sum of dice and numbers, such as 2d6+3.")


def _added_up(terms: list[re.Match[str]]) -> Notation:
    dice: list[tuple[int, int]] = []
    bonus = 0
    for term in terms:
        sign = -1 if "-" in term["sign"] else 1
        if term["number"]:
            bonus += sign * int(term["number"])
            continue
        count = sign * int(term["count"] or 1)
        sides = PERCENTILE_SIDES if term["sides"] == "%" else int(term["sides"])
        # Only neighbours merge, so that faces are still entered in the order written.
        if dice and dice[-1][1] == sides and (dice[-1][0] < 0) == (count < 0):
            count += dice.pop()[0]
        dice.append((count, sides))
    return Notation(tuple(dice), bonus)


def _within_limits(notation: Notation) -> Notation:
    if sum(abs(count) for count, _ in notation.dice) > MOST_DICE:
        raise InputError(f"A roll holds {MOST_DICE} dice at most.")
    if not all(2 <= sides <= MOST_SIDES for _, sides in notation.dice):
        raise InputError(f"A die has 2 to {MOST_SIDES} sides.")
    if abs(notation.bonus) > LARGEST_BONUS:
        raise InputError(f"The bonus must be from -{LARGEST_BONUS} to {LARGEST_BONUS}.")
    return notation
