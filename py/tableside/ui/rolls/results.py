"""The card: an outcome and its dice, what came of it, and how it was worked out."""

from math import ceil

from tableside.core.model.games import Games
from tableside.core.model.ledger import ResolvedEntry
from tableside.core.model.log import Entry
from tableside.core.play import words
from tableside.core.play.cards import Card
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import icon, link, row
from tableside.ui.drawing.displays import with_minus
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Group, cached, group, part
from tableside.ui.rolls.dice import drawn

# More dice than these get a row of their own, and then are drawn smaller.
_FEW_DICE, _ROW_OF_DICE = 3, 7
_SHORT_VERDICT = 9
# About how many characters fit on a line of the card, in its largest and its smallest print.
_LARGE_LINE, _SMALL_LINE = 40, 54


def _section(**hooks: h.Attribute) -> h.Tag:
    """The live region stays in the document while the card inside it is replaced."""
    return h.section(
        "#result", aria_label="Result", aria_live="polite", aria_atomic="true", tabindex=0, **hooks
    )


@cached
def empty(invitation: str, icons: tuple[str, ...]) -> Group:
    card = h.div("#invitation.empty")[_icons(icons), h.p(".known")[invitation]]
    return group(_section(), part(card))


@cached
def welcome(invitation: str, icons: tuple[str, ...]) -> Group:
    """The card of someone who has neither a character nor a roll yet."""
    roles = row(
        link("#characters", "Get a character", style="suggested"), link("#board", "I’m the GM")
    )
    pitch = h.p(".pitch")["A character saves you setting the numbers, and keeps count for you."]
    card = h.div("#welcome.empty.known")[_icons(icons), h.h2[invitation], pitch, roles]
    return group(_section(), part(card))


def _icons(icons: tuple[str, ...]) -> Node:
    return h.p(".emblem", aria_hidden="true")[map(icon, icons)]


@cached
def result(games: Games, resolved: ResolvedEntry, correction: str) -> Group:
    """A logged entry or, if it has no id, one that came in a link."""
    entry, card = resolved.entry, words.card(games, resolved)
    first, *rest = [*map(words.sentences, words.consequences(games, resolved, correction))] or [""]
    told, flags, remarks = " ".join(rest), " ".join(card.flags), " ".join(card.remarks).strip()
    working = " · ".join(filter(None, (card.working, _origin(entry))))
    # A screen reader starts with the outcome. CSS puts the heading above it.
    lines = (
        _headline(card),
        card.dice and h.p(".dice", aria_hidden="true")[drawn(card.dice)],
        first and h.p(".gains")[" ", h.b[first], f" {told} "],
        _line(flags, "flag"),
        _line(remarks, "remarks"),
        _line(card.heading or words.heading(games, entry), "heading"),
        _line(working, "sum"),
    )
    style = h.classes(
        "card",
        several=_FEW_DICE < len(card.dice) <= _ROW_OF_DICE,
        many=len(card.dice) > _ROW_OF_DICE,
        undone=entry.undone,
    )
    length = _length(card, first + told, flags, remarks, working)
    # A new id replaces the card, so that two equal rolls in a row still look and sound like two.
    key = f"card-{entry.id}-{len(entry.readings)}" if entry.id else "card-shared"
    section = _section(
        class_="harm" if card.is_harm else None,
        data_total=card.total,
        data_outcome=card.outcome or None,
        data_damage=card.damage,
        data_who=entry.who or None,
        **{f"data_{name}": value for name, value in card.hooks},
    )
    return group(section, part(h.div(id=key, class_=style, data_length=length)[lines]))


def _length(card: Card, large: str, *small: str) -> str:
    """How much a card has to say, from which CSS picks its size."""
    lines = ceil(len(large) / _LARGE_LINE) + sum(ceil(len(each) / _SMALL_LINE) for each in small)
    lines += 2 * (len(card.dice) > _FEW_DICE)
    return "short" if lines <= 3 else "medium" if lines <= 5 else "long"


def _origin(entry: Entry) -> str:
    """Where the dice came from, unless the app simply threw them."""
    if not entry.id:
        return "undone" if entry.undone else "not rolled here"
    return "" if entry.origin in ("rolled", "noted") else entry.origin.removeprefix("noted, ")


def _headline(card: Card) -> Node:
    verdict, total = (card.verdict, card.total) if card.damage is None else ("damage", card.damage)
    return h.p(".headline")[
        h.strong(class_=h.classes(long=len(verdict) > _SHORT_VERDICT))[verdict],
        total is not None and [" ", h.b[with_minus(total)]],
        " ",
    ]


def _line(text: str, style: str) -> Node:
    return text and h.p(class_=style)[f" {text} "]
