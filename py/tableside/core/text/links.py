"""Links: the text after `#`, as a screen and its keys, whatever a chat or a mail did to it."""

import binascii
import re
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple
from urllib.parse import quote, unquote, unquote_plus

from tableside.rules.fields import InputError, normalized, quoted

LONGEST_LINK = 100_000
# A player's own words, in which punctuation and emoji count.
TEXT_KEYS = frozenset({"label", "trained", "q", "influences", "names", "conditions"})
# Codes that the app makes up, which may end in `-` or `_`.
CODE_KEYS = frozenset({"data", "id"})
# Sums, in which `+` is a plus sign and not a space.
_SUM_KEYS = frozenset({"damage", "roll"})

# The joiners U+200C and U+200D are not here, as emoji and some scripts need them.
INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u202a\u202c\u2060\u2066\u2069\ufeff"))

_MOST_ESCAPES = 3
_SHORTEST_NEAR_MISS = 3


class Link(NamedTuple):
    screen: str
    keys: Mapping[str, str]
    # The keys that were given again with another value. `keys` has the first.
    repeated: frozenset[str] = frozenset()

    def __str__(self) -> str:
        query = "&".join(f"{key}={_written(key, value)}" for key, value in self.keys.items())
        return f"#{self.screen}?{query}" if query else f"#{self.screen}"

    def only(self, names: Iterable[str]) -> "Link":
        keys = {name: self.keys[name] for name in names if name in self.keys}
        return Link(self.screen, keys, self.repeated.intersection(keys))


def parse(text: str) -> Link:
    """Read a fragment, or a whole address."""
    if len(text) > LONGEST_LINK:
        raise InputError(f"A link holds {LONGEST_LINK:,} characters at most.")
    screen, _, query = _unescaped(_fragment(text.translate(INVISIBLE).strip())).partition("?")
    keys: dict[str, str] = {}
    repeated = set()
    for pair in query.split("&"):
        name, _, written = pair.partition("=")
        key = normalized(unquote_plus(name).translate(INVISIBLE))
        value = _text(written) if key in TEXT_KEYS else _value(key, written)
        if value and keys.setdefault(key, value) != value:
            repeated.add(key)
    return Link(without_tail(normalized(unquote(screen))).strip("/"), keys, frozenset(repeated))


def check_keys(link: Link, known: Collection[str]) -> None:
    """Refuse a known key with two values, and a slip for a known key. Others are ignored."""
    for key in link.keys:
        if key in known:
            if key in link.repeated:
                raise InputError(f"The link gives {quoted(key)} twice, with different values.")
        elif meant := sorted(real for real in known if _is_near_miss(key, real)):
            choices = " or ".join(map(quoted, meant))
            raise InputError(f"A link has no key {quoted(key)}. Did you mean {choices}?")


def without_tail(text: str, keep: str = "") -> str:
    """Text without the punctuation and emoji at its end, but for a bracket that it opened."""
    end = len(text)
    while end and not (text[end - 1].isalnum() or text[end - 1] in keep):
        end -= 1
    closes_bracket = text.startswith(")", end) and text.count("(", 0, end) > text.count(")", 0, end)
    return text[: end + 1] if closes_bracket else text[:end]


def is_quoted_printable(link: str) -> bool:
    """Whether mail wrote each `=` as `=3D`. A value such as `3D6` or `3D map` does not show it."""
    values = [pair.partition("=")[2] for pair in link.partition("?")[2].split("&") if "=" in pair]
    if not all(value.startswith("3D") for value in values):
        return False
    innocent = r"3D(?:(?:4|6|8|10|12|20|100)(?:-.*|\W*)|-[a-z].*)?(?:(?:[ +]|%20|%2B).*)?"
    return not all(re.fullmatch(innocent, value) for value in values)


def _written(key: str, value: str) -> str:
    """A value with everything escaped that a chat, or `parse`, would take for something else."""
    # Chats drop punctuation from a link's end, and read `_` and `~` as markup. Text that
    # starts with `3D`, or has digits after a `%`, would look as if it had been escaped again.
    risky = r"[.,-]$|[_~]|^3(?=D)|(?<=%25)[0-9A-Fa-f]" if key in TEXT_KEYS else r"[.,_~-]$"
    escaped = quote(value, safe=",", errors="replace")
    return re.sub(risky, lambda found: f"%{ord(found[0]):02X}", escaped)


def _fragment(text: str) -> str:
    if mark := re.search(r"(?<!&)(?<!&amp;)#", text):
        return text[mark.end() :]
    if not re.match(r"(?i)https?(?::|%)|%(?:25)*23", text):
        return text
    # An address inside another, as link checkers write it, ends at the outer one's next key.
    inner = re.search(r"%((?:25)*)23([^&]*)", text)
    return inner[2] if inner else ""


def _unescaped(fragment: str) -> str:
    """Undo the escaping of a whole fragment, which shows in its `?`, `=` and `&`."""
    for _ in range(_MOST_ESCAPES):
        fragment = re.sub(r"(?i)&(?:(?:amp|#0*38|#x0*26)(?:;|%3B))+", "&", fragment)
        fragment = re.sub(r"&#?\w{1,8};", _character, fragment)
        if is_quoted_printable(joined := re.sub(r"=\r?\n", "", fragment)):
            fragment = binascii.a2b_qp(joined.encode(errors="replace")).decode(errors="replace")
        if "=" in fragment and "?" in fragment:
            break
        fragment = unquote(fragment)
    return fragment


def _character(entity: re.Match[str]) -> str:
    # Imported here because its table of names is large, and few links need it.
    from html import unescape

    return unescape(entity[0])


def _text(written: str) -> str:
    for _ in range(_MOST_ESCAPES):
        # It was escaped again if every escape in it is the escape of another.
        if "%" not in written or re.search(r"%(?!25[0-9A-F]{2})", written):
            break
        inner = written.replace("%25", "%")
        if "\ufffd" in unquote(inner) and "%EF%BF%BD" not in inner and "%25" not in inner:
            break
        written = inner
    return unquote_plus(written).strip()


def _value(key: str, written: str) -> str:
    if key in _SUM_KEYS:
        written = re.sub(r"(?<=\d)\+(?=[dD]?\d)", "%2B", written)
    value = written.replace("+", " ")
    for _ in range(_MOST_ESCAPES):
        value = unquote(value)
    value = value.translate(INVISIBLE).strip()
    # A value that is all punctuation stays, so that its field refuses it.
    return without_tail(value, keep="-_" if key in CODE_KEYS else "") or value


def _is_near_miss(typed: str, real: str) -> bool:
    """Whether one letter was added, dropped or changed, or two neighbours were swapped."""
    if min(len(typed), len(real)) < _SHORTEST_NEAR_MISS:
        return False
    while typed and real and typed[0] == real[0]:
        typed, real = typed[1:], real[1:]
    swapped = typed[1:2] + typed[:1] + typed[2:]
    return real in (typed[1:], swapped) or real[1:] in (typed, typed[1:])
