"""A result: what it means first, then the dice and how it came about."""

import htpy as h
from htpy import Element, Node
from markupsafe import Markup

from tableside.core import words
from tableside.core.games import Games
from tableside.core.kinds import Card
from tableside.core.log import Entry
from tableside.ui.controls import icon, isolated
from tableside.ui.dice import drawn
from tableside.ui.regions import joined, region, widget

_ONE_ROW = 7
_ROOMY = 3
_SHORT_VERDICT = 8
_RESULT = {"id": "result", "aria-label": "Result", "aria-live": "polite", "aria-atomic": "true"}
_HEADLINE = h.p(".headline")
_GAINS = h.p(".gains")
_WORKING = h.p(".sum")
_LONG = h.strong(".long")
_DICE = h.p(".dice", aria_hidden="true")


@region
def empty(invitation: str, emblem: tuple[str, ...]) -> Element:
    return h.section(_RESULT, tabindex=0)[
        h.div(".empty")[_DICE[joined(map(icon, emblem))], h.p(".known")[invitation]]
    ]


@region
def result(games: Games, entry: Entry) -> Element:
    """A logged roll or, if the entry has no id, one that came in a link."""
    card = words.card(games, entry.current)
    origin = entry.origin if entry.id else "undone" if entry.undone else "not rolled here"
    lines = (
        _headline(card),
        Markup(_DICE[drawn(card.dice)]),
        _gains(words.consequences(games, entry)),
        *(_line("flag", flag) for flag in card.flags),
        _line("remarks", " ".join(card.remarks).strip()),
        Markup(_WORKING[f" {isolated(words.heading(games, entry))}: {card.working} · {origin} "]),
    )
    section = h.section(
        _RESULT | {f"data-{name}": value for name, value in card.hooks},
        tabindex=0,
        data_total=card.total,
        data_outcome=card.outcome or None,
        data_damage=card.damage,
        data_who=entry.who or None,
    )
    # A new id replaces the card, so that two equal rolls in a row still look and sound like two.
    key = f"card-{entry.id}-{len(entry.readings)}" if entry.id else "card-shared"
    return section[h.div(id=key, class_=_style(card, undone=entry.undone))[joined(lines)]]


def _style(card: Card, *, undone: bool) -> str:
    """Smaller dice where there are many, and smaller text where there is much to say."""
    lines = len(card.flags) + sum(map(bool, (card.gains, *card.remarks)))
    styles = {
        "card": True,
        "many": len(card.dice) > _ONE_ROW,
        "crowded": lines > _ROOMY,
        "undone": undone,
    }
    return " ".join(style for style, applies in styles.items() if applies)


def _headline(card: Card) -> Markup:
    if card.damage is None:
        return _words_and_number(card.verdict, card.total)
    return _words_and_number("damage", card.damage)


@widget
def _words_and_number(verdict: str, total: int | None) -> Node:
    strong = _LONG if len(verdict) > _SHORT_VERDICT else h.strong
    return _HEADLINE[strong[verdict], " ", h.b[total], " "]


@widget
def _gains(consequences: str) -> Node:
    """The first consequence is the one that matters most, so it alone is bold."""
    first, dot, rest = consequences.partition(" · ")
    return first and _GAINS[" ", h.b[first], f"{dot}{rest} "]


@widget
def _line(style: str, text: str) -> Node:
    return text and h.p(class_=style)[f" {text} "]
