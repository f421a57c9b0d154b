"""Finding a link or a backup inside a pasted chat message or mail."""

import re
from collections.abc import Iterator

from tableside.core.text import links
from tableside.core.text.links import CODE_KEYS, INVISIBLE, LONGEST_LINK, TEXT_KEYS
from tableside.rules.fields import InputError, quoted

LONGEST_MESSAGE = 2 * LONGEST_LINK
LONGEST_BACKUP = 32_000_000

_MAIL_WIDTHS = frozenset({60, 64, 70, 72, 74, 75, 76, 77, 78, 79, 80})
_QUOTE_MARKS = re.compile(r"^[ \t]*+(?:>[ \t]*+)++", re.MULTILINE)

_START = re.compile(r"https?(?::|%(?:25)*3A)|(?<!&)#(?=/?[a-z])", re.IGNORECASE)
# What can be part of a link. Brackets count only in pairs, as in `10(4d6)`.
_PIECE = r"""(?:(?!&(?:quot|lt|gt|nbsp);)[^\s<>"`|()\[\]“”«»。、」]|\(\w{1,20}\))"""
_WORD = re.compile(rf"{_PIECE}*+")
# Words typed with spaces belong to the link if another key follows them.
_SPACED = re.compile(rf"(?: [^&#\n<>]{{0,200}}&[\w;#]{{1,30}}={_PIECE}*+)*+")
_NUMBERS = re.compile(r"[d,+-]*+\d[\dd,+-]*+")
_SITE = re.compile(r"https?://[^/?#]++[^?#.]*(?:index\.html)?(?:\?utm_[^#]*)?#?", re.IGNORECASE)

_FORMAT = re.compile(r'(\{\s{0,200})?"format"\s{0,200}:\s{0,200}"tableside"')
_OBJECT = re.compile(r'\{\s*+"')
# In a wrapped backup, a second space after the marks is part of the text.
_ONE_SPACE_QUOTE_MARKS = re.compile(r"^[ \t]*+(?:> ?)++", re.MULTILINE)
# The last string may be open, in a backup that is cut short.
_WHOLE_STRINGS = re.compile(r'(?:[^"]++|"(?:[^"\\\n]++|\\.)*+(?:"|\\?\Z))*+')
_OWN_BREAK = re.compile(r'\n(?=\{"kind":|\]\}\Z|\],"damaged")')
# Mail servers cut at the last two.
_CUT_WIDTHS = _MAIL_WIDTHS | {990, 998}
_NEXT_BRACE = re.compile(r'(?:[^{}"]++|"(?:[^"\\]++|\\.)*+")*+([{}])', re.DOTALL)


def find_link(text: str) -> str | None:
    """The fragment of the link in a message, or `#` for a site's bare address.

    Raises InputError if there are two links, or if it is unclear where the link ends.
    """
    if len(text) > LONGEST_MESSAGE:
        raise InputError(f"A message with a link holds {LONGEST_MESSAGE:,} characters at most.")
    text = re.sub(r"\r\n?", "\n", text.translate(INVISIBLE))
    found = [(word, links.parse(word)) for word in _addresses(_without_soft_breaks(text))]
    if with_keys := {str(link): word for word, link in found if link.keys}:
        longest = max(with_keys, key=len)
        # A link's caption is often the start of the link.
        if not all(longest.startswith(other) for other in with_keys):
            raise InputError(f"That holds {len(with_keys)} different links. Paste one at a time.")
        word = with_keys[longest]
        return word[word.index("#") :] if "#" in word else longest
    is_sentence = len(text.split()) > 1
    for word, link in found:
        # With no address before it and no keys after it, `#word` in a sentence is a hashtag.
        if link.screen and not (is_sentence and word.startswith("#")):
            return str(link)
    return "#" if any(_SITE.fullmatch(word) for word, _ in found) else None


def find_backup(text: str) -> str | None:
    """The JSON of the backup in a message. One that is cut short is given as far as it goes."""
    if len(text) > LONGEST_BACKUP:
        raise InputError(f"A pasted backup holds {LONGEST_BACKUP // 1_000_000} MB at most.")
    text = _ONE_SPACE_QUOTE_MARKS.sub("", text)
    if not (marker := _FORMAT.search(text)):
        return None
    # The app writes the format first, but a JSON editor may have sorted the keys.
    position = marker.start() if marker[1] else 0
    while (opening := _OBJECT.search(text, position)) and opening.start() <= marker.start():
        position = _end_of_object(text, opening.start())
        if position >= marker.end():
            return _unwrapped(text[opening.start() : position])
    return None


def _unwrapped(backup: str) -> str:
    """Join the lines that mail has broken, at a fixed column or else at spaces."""
    if _WHOLE_STRINGS.fullmatch(backup):
        return backup
    items = [each.split("\n") for each in _OWN_BREAK.split(backup.replace("\r\n", "\n"))]
    widths = [len(line) for lines in items for line in lines[:-1]]
    widest = max(widths, default=0)
    is_cut = widest in _CUT_WIDTHS and widths.count(widest) > len(widths) // 4
    # A line that was cut after a space may have lost it.
    if is_cut and min(widths) < widest - 1:
        raise InputError(
            "Mail has broken this backup’s lines, and it is not clear where its spaces were. "
            "Send the backup as a file."
        )

    def rejoined(line: str) -> str:
        return line.ljust(widest) if is_cut else f"{line.removesuffix(' ')} "

    return "\n".join("".join(map(rejoined, lines[:-1])) + lines[-1] for lines in items)


def _end_of_object(text: str, position: int) -> int:
    depth = 0
    while brace := _NEXT_BRACE.match(text, position):
        position = brace.end()
        depth += 1 if brace[1] == "{" else -1
        if not depth:
            return position
    return len(text)


def _without_soft_breaks(text: str) -> str:
    """Join the lines of quoted-printable mail, which end in `=` where they were wrapped."""
    joined = _QUOTE_MARKS.sub("", text).replace("=\n", "")
    is_encoded = any(map(links.is_quoted_printable, re.findall(r"#\S+", joined)))
    return joined if is_encoded and "=\n" in text else text


def _addresses(text: str) -> Iterator[str]:
    """Each address or fragment in the text, whole and without what a sentence put after it."""
    written = [line.rstrip() for line in text.split("\n")]
    lines = [_QUOTE_MARKS.sub("", line).lstrip() for line in written]
    row = column = 0
    while row < len(lines):
        if not (start := _START.search(lines[row], column)):
            row, column = row + 1, 0
            continue
        word = _word_at(lines[row], start.start())
        column = start.start() + len(word)
        widths = _MAIL_WIDTHS
        while column == len(lines[row]) and row + 1 < len(lines):
            width = {len(written[row]), len(lines[row])}
            if not _runs_on(word, lines[row + 1], is_full=not widths.isdisjoint(width)):
                break
            rest = _word_at(lines[row + 1], 0)
            word, row, column, widths = word + rest, row + 1, len(rest), widths | width
        yield links.without_tail(word, keep="-_" if _last_pair(word)[0] in CODE_KEYS else "")


def _word_at(line: str, start: int) -> str:
    word = _matched(_WORD, line, start)
    return word + _matched(_SPACED, line, start + len(word)) if "=" in word else word


def _matched(pattern: re.Pattern[str], line: str, start: int) -> str:
    found = pattern.match(line, start)
    return found[0] if found else ""


def _last_pair(link: str) -> tuple[str, str, str]:
    key, equals, value = link[max(link.rfind("&"), link.rfind("?")) + 1 :].partition("=")
    return key.rpartition(";")[2].lower(), equals, value


def _runs_on(link: str, line: str, *, is_full: bool) -> bool:
    """Whether a link at the end of one line goes on in the next.

    `is_full` says that the link's line is as long as the lines of wrapped text are.
    """
    word = _word_at(line, 0)
    if not word or re.match(r"(?i)https?://", word):
        return False
    if word.startswith("#") and "?" in link:
        # A hashtag or another link, unless it is the rest of `&#38;`.
        return link.endswith(("&", ";"))
    if re.search(r"&[\w#]|&$|%[0-9A-F]{2}", word) or _splits_escape(link, word):
        return True
    if "?" not in link and "%3F" not in link and "%253F" not in link:
        return link.endswith("#") or bool(re.search(r"\w#|/#|^#\w+\?|^\?|\?\w", word))
    key, equals, value = _last_pair(link)
    if "?" in link and not (equals and value):
        return bool(key) or "=" in word or word == line
    if "?" in link and key in CODE_KEYS:
        return bool(re.match(r"[\w-]{20}" if not is_full else r"[_-]*[^\W_]", word))
    is_text = key in TEXT_KEYS or "?" not in link
    return _ends_value(value, line, is_text=is_text, is_full=is_full)


def _splits_escape(link: str, word: str) -> bool:
    """Whether the line ends inside an escape such as `%2B`, or `%252B` when escaped again."""
    cut = re.search(r"%(?:25)*([0-9A-F]?)$", link[-8:])
    return bool(cut and re.match(r"[0-9A-F]{2}", cut[1] + word))


def _ends_value(value: str, line: str, *, is_text: bool, is_full: bool) -> bool:
    """Whether the line starts with the rest of a link's last value, which no `&` can show."""
    rest = links.without_tail(_word_at(line, 0))
    is_alone = rest == links.without_tail(line)
    if not rest:
        return False
    if is_text:
        is_unclear = is_full or (is_alone and not rest.istitle())
    else:
        is_number = bool(_NUMBERS.fullmatch(rest))
        fits = is_number or (rest.islower() and not value[-1].isdigit())
        if fits and (rest.startswith(",") or (is_full and is_alone)):
            return True
        is_unclear = is_number or (fits and (is_full or (is_alone and value.endswith(","))))
    if is_unclear:
        raise InputError(
            f"It is not clear whether {quoted(rest)} on the next line is part of the link. "
            "Paste the link alone, on one line."
        )
    return False
