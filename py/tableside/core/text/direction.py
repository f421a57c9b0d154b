"""Keeps a player's right-to-left words from reordering the app's own.

Names are also saved inside labels and older rolls' sentences. So this is done to finished text, as
it is drawn or copied, and what is saved or linked stays as it was typed.
"""

import re

_LETTERS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_MARKS = "\u061c\u200f\u202a-\u202e\u2066-\u2069"

_MARK = re.compile(f"[{_MARKS}]")
_EITHER = re.compile(f"[{_LETTERS}{_MARKS}]")
# A phrase goes on over a space, or a sign inside a word, which HTML may spell as `&#x27;`.
_PHRASE = re.compile(rf"[{_LETTERS}](?:(?: |\S{{0,6}})[{_LETTERS}])*")
# A field's text must come back as it was typed, and `bdi` isolates its own.
_TEXT_IN_HTML = re.compile(r"(<(?:textarea|bdi)\b[^>]*>[^<]*|<[^>]*>)|[^<]+")


def in_order(text: str) -> str:
    """Text with each right-to-left phrase isolated, and no other marks of direction."""
    return _PHRASE.sub("\u2067\\g<0>\u2069", _MARK.sub("", text))


def html_in_order(html: str) -> str:
    """The same for the text between tags."""
    if html.isascii() or not _EITHER.search(html):
        return html
    return _TEXT_IN_HTML.sub(lambda found: found[1] or in_order(found[0]), html)
