"""A result: what it means first, then the dice and how it came about."""

from tableside.core.model.games import Games
from tableside.core.model.ledger import ResolvedEntry
from tableside.core.play import words
from tableside.core.play.kinds import Card
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import icon
from tableside.ui.drawing.html import Element, Node
from tableside.ui.drawing.regions import region
from tableside.ui.rolls.dice import drawn

_ONE_ROW = 7
_ROOMY = 3
_SHORT_VERDICT = 8
_RESULT = {"id": "result", "aria-label": "Result", "aria-live": "polite", "aria-atomic": "true"}
_DICE = h.p(".dice", aria_hidden="true")


@region
def empty(invitation: str, emblem: tuple[str, ...]) -> Element:
    return h.section(**_RESULT, tabindex=0)[
        h.div(".empty")[_DICE[h.fragment(map(icon, emblem))], h.p(".known")[invitation]]
    ]


@region
def result(games: Games, resolved: ResolvedEntry) -> Element:
    """A logged roll or, if the entry has no id, one that came in a link."""
    entry, card = resolved.entry, words.card(games, resolved)
    origin = entry.origin if entry.id else "undone" if entry.undone else "not rolled here"
    lines = (
        _headline(card),
        _DICE[drawn(card.dice)],
        _gains(" · ".join(words.consequences(games, resolved))),
        *(_line(flag, style="flag") for flag in card.flags),
        _line(" ".join(card.remarks).strip(), style="remarks"),
        _line(f"{words.with_heading(games, entry, card.working)} · {origin}", style="sum"),
    )
    # A new id replaces the card, so that two equal rolls in a row still look and sound like two.
    key = f"card-{entry.id}-{len(entry.readings)}" if entry.id else "card-shared"
    return h.section(
        **_RESULT | {f"data-{name}": value for name, value in card.hooks},
        tabindex=0,
        data_total=card.total,
        data_outcome=card.outcome or None,
        data_damage=card.damage,
        data_who=entry.who or None,
    )[h.div(id=key, class_=_style(card, undone=entry.undone))[lines]]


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


def _headline(card: Card) -> Node:
    verdict, total = (card.verdict, card.total) if card.damage is None else ("damage", card.damage)
    is_long = len(verdict) > _SHORT_VERDICT
    return h.p(".headline")[h.strong(class_=h.classes(long=is_long))[verdict], " ", h.b[total], " "]


def _gains(consequences: str) -> Node:
    """The first consequence is the one that matters most, so it alone is bold."""
    first, dot, rest = consequences.partition(" · ")
    return first and h.p(".gains")[" ", h.b[first], f"{dot}{rest} "]


def _line(text: str, *, style: str) -> Node:
    return text and h.p(class_=style)[f" {text} "]
