"""A player's right-to-left words, beside the app's own."""

import re

import pytest

from tableside.core.text.direction import html_in_order, in_order
from tests.support.tables import colonist, playing

DAVID, SARAH, ALI = "דוד", "שרה", "علي بن حسن"
ISOLATE = re.compile("\u2067([^\u2067\u2069]*)\u2069")


def shown(text):
    """The text with each isolate in angle brackets."""
    return ISOLATE.sub(r"<\1>", text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Zoë on Bo: HP 20 → 10", "Zoë on Bo: HP 20 → 10"),
        (f"{DAVID}, {SARAH}: 20 → 10", f"<{DAVID}>, <{SARAH}>: 20 → 10"),
        (f"{ALI}’s result", f"<{ALI}>’s result"),
        (f"{DAVID}-{SARAH} 2 × 3", f"<{DAVID}-{SARAH}> 2 × 3"),
        ("Bo\u202e: 20 → 10", "Bo: 20 → 10"),
        ("Bo\u200f: 20 → 10", "Bo: 20 → 10"),
        (f"\u2069\u2067{DAVID}: 20", f"<{DAVID}>: 20"),
    ],
)
def test_each_phrase_is_isolated_once(text, expected):
    assert shown(in_order(text)) == expected
    assert in_order(in_order(text)) == in_order(text)


def test_fields_and_hooks_keep_what_was_typed():
    html = f'<p data-who="{DAVID}"><input value="{DAVID}"><textarea>{DAVID}\u200f</textarea></p>'
    assert html_in_order(html) == html


def test_an_escaped_apostrophe_does_not_part_a_name():
    name = f"{DAVID}&#x27;{SARAH}"
    assert shown(html_in_order(f"<p>{name}: 3</p>")) == f"<p><{name}>: 3</p>"


def test_an_attack_keeps_its_order_on_screen_and_its_names_as_typed():
    player = playing(colonist(DAVID), colonist(SARAH)).tap("Melee")
    player.pick("Victim", player.sheet(SARAH).id).roll(9, 9)
    for link, where, verb in (("#log", "log", ", Melee on"), ("#check", "result", " strikes")):
        player.open(link)
        assert f"<{DAVID}>{verb} <{SARAH}>" in shown(player.words(where))
        assert SARAH not in ISOLATE.sub("", player.words(where))
    assert player.hook("who") == player.entry.who == DAVID
