"""Plain lines from text in HTML, BBCode or Markdown. A table's cells are separated by `|`."""

import html
import re
import unicodedata

from tableside.core.text.links import INVISIBLE

_BLOCKS = r"br|p|div|li|ul|ol|list|tr|table|h[1-6]|hr|pre|code|quote|blockquote|spoiler|sblock|dt"
_STYLES = r"b|i|u|color|colour|size|font|url|center|left|right|indent|highlight|heading|plain"
_ATTRIBUTES = r"(?:[ =][^<>\[\]\n]{0,300})?"
# Words in angle brackets, such as `<see page 4>`, are no tag.
_HTML_TAG = r"</?[a-z][\w:-]{0,30}(?:\s[^<>=]{1,100}=[^<>]{0,1000})? ?/?>"

# In order: each step relies on the ones before it.
_STEPS = (
    # Terminal colours, which chats also use in code blocks, and other control codes.
    (r"\x1b\[[\d;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]", ""),
    (r"\u00ad\n", ""),
    (r"[^\S\n\t]+", " "),
    # A chat puts the time and the sender before each message.
    (r"(?m)^\W?\[[^\[\]\n]{0,20}\d:\d\d[^\[\]\n]{0,20}\] [^:\n]{1,40}:", ""),
    # A fold's title is text, and is often the name.
    (r'\[(?:sblock|spoiler)="?([^\[\]"\n]{1,300})"?\]', r"\n\1\n"),
    (r"\s{20,}", "\n\n"),
    # Struck-out text is an old value, and a picture is no text.
    (r"~~[^~\n]{1,200}~~|[<\[](s|del|strike|img)[>\]][^\n]{0,300}?[<\[]/\1[>\]]", ""),
    (rf"\s*[<\[]/t[dh][>\]]\s*(?:[<\[]t[dh]{_ATTRIBUTES}[>\]]\s*)?", "|"),
    (rf"[<\[]t[dh]{_ATTRIBUTES}[>\]]\s*", "|"),
    (rf"[<\[]/?(?:{_BLOCKS}|\*){_ATTRIBUTES}/?[>\]]", "\n"),
    (rf"{_HTML_TAG}|\[/?(?:{_STYLES}){_ATTRIBUTES}\]", ""),
    (r"\[([^\[\]\n]{1,200})\]\(https?:[^()\s]{1,500}\)", r"\1"),
    (r"(?m)^ ?```\w*", ""),
    (r"[*`\\]+|(?<![^\W_])_+|_++(?![^\W_])", ""),
    (r"\t", "|"),
)
# Ligatures, and wide or bold letters and digits. A superscript must stay one, or `20¹` is 201.
_STYLED_LETTERS = re.compile(r"[\ufb00-\ufb06\uff01-\uff5e\U0001d400-\U0001d7ff]+")
# Arrows, shapes, dingbats and emoji, as ranges for a character class.
SYMBOLS = r"\u2190-\u21ff\u2300-\u2bff\ufe0f\U0001f000-\U0001faff"
_BULLETS = re.compile(rf"(?:[\s|>#•·»‣=–—{SYMBOLS}-]|\+ )*+")
_NUMBERING = re.compile(r"(?m)^[ >*-]{0,9}(\d{1,2})[.)] ")


def plain_lines(text: str) -> list[str]:
    """The text's lines without tags, emphasis, bullets, rules or odd spaces."""
    text = "\n".join(text.splitlines())
    for pattern, replacement in _STEPS:
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
    # No character has a number this long, and Python refuses to convert a very long one.
    text = html.unescape(re.sub(r"&#\d{8,}", "", text))
    text = _STYLED_LETTERS.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    text = unicodedata.normalize("NFC", text).translate(INVISIBLE)
    # With no first and second item, such a number ends a sentence that was wrapped.
    if {"1", "2"} <= set(_NUMBERING.findall(text)):
        text = _NUMBERING.sub("", text)
    return [_bare(line) for line in text.split("\n")]


def _bare(line: str) -> str:
    line = _BULLETS.sub("", " ".join(line.split()), count=1).rstrip("|#= ")
    return line if any(map(str.isalnum, line)) else ""
