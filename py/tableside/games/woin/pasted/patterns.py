"""Patterns for the entries of a pasted sheet, such as a heading, a stat or a skill.

Each pattern takes an entry only if it ends as one, so `STR 20 or more` is no stat.
"""

import re
from enum import Enum, auto

from tableside.core.model.records import NAME as SHEET_NAME
from tableside.games.woin.pasted.stats import DICE, NAME, SEPARATOR, VALUE


class Section(Enum):
    """The part of a sheet that a heading starts."""

    OPENING = auto()
    STATS = auto()
    SKILLS = auto()
    ATTACKS = auto()
    GEAR = auto()
    PROSE = auto()


def any_case(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


# A name of up to four words.
WORDS = r"[^\W\d_][^\s\d,;:.=()?]{0,30}+(?: (?:[^\W\d_]|&)[^\s\d,;:.=()?]{0,30}+){0,3}"
SIZES = r"(?:tiny|small|medium|large|enormous|gigantic|colossal|titanic)\b"
CAPITAL = r"(?-i:[A-Z])"
BRACKETS = r"\([^()]{0,300}\)"
_TRAITS = r"(?:(?:status|damage|condition) )?(?:vuln(?:erab\w+)?|immun(?:e|ity|ities))\b"
# Labels that share lines with the stats, and that a sheet here has no field for.
_OTHERS = (
    r"(?:speed|actions|reach|natural damage|race|species|size|age|player|xp|credits|gold|money"
    r"|(?-i:CLIMB|SWIM|FLY|JUMP|CARRY|ZERO-G))(?: ?:| [+\d]| none)"
)
LABEL = rf"(?:{NAME}{SEPARATOR}(?:[\d–—-]|immune|none)|{_TRAITS}|skills\b|{_OTHERS})"
_END = rf"(?=[.,]?$|;| ?[,./]? ?(?:{CAPITAL}|{LABEL}))"
END_OF_ITEM = rf"(?=\.?$|[,;]|\.? {CAPITAL}|(?<=\)) )"
_NEXT_ATTACK = rf" (?-i:[A-Z][a-z]+(?: [a-z]+)?) {DICE}(?: \w+)? \("

OTHER = any_case(_OTHERS)
OWN_NAME = any_case(rf"(?:character )?name ?[:;] ?(?P<name>[^;]*?)(?=;| \w+:| {LABEL}|$)")
STAT = any_case(
    rf"\b(?P<name>{NAME}){SEPARATOR}"
    # A stat block prints a dash for a stat that the creature lacks.
    rf"(?:(?P<value>{VALUE})(?: (?:hp|points)\b(?!:? \d))?+|[–—-](?! ?\d)){_END}"
)
TRAIT = any_case(
    rf"(?P<label>{_TRAITS}(?: to)?:?) (?P<text>(?:[^;.]|; (?={DICE})){{1,200}}?)"
    rf"(?=\.?$|;(?! {DICE})|,? {LABEL}|{_NEXT_ATTACK})"
)
SKILL = any_case(
    rf"(?P<name>\[?{WORDS}(?: \([^\d()]{{1,25}}\)|: (?!none\b){WORDS})?)"
    rf"(?:{SEPARATOR}(?P<value>{VALUE}){END_OF_ITEM}|(?=\.?$|[,;]))"
)
# What is not understood runs to a semicolon, or to a label that follows a number.
UNKNOWN = any_case(rf"(?:{BRACKETS}|.)+?(?=;|$|(?<=[\d)'’\"]),? (?:{CAPITAL}|{LABEL}))")
UNKNOWN_ITEM = any_case(rf"(?:{BRACKETS}|[^,;])+")
DESCRIPTION = any_case(rf"(?:{BRACKETS}|.)+?(?=; {LABEL}|$)")
GRADE = any_case(rf"(\(|\b)grade:? (?P<grade>\d+)\b(?:(?:[;,] ?| \()(?P<cap>{DICE})\))?")
# Dice in brackets are the cap only at the end of a description, and not in `Piloting (3d6)`.
CAP = any_case(rf"^(?=.*?(?:\ban? |\b{SIZES}|\bgrade\b)).*(?<!\d )(?<!\d)\((?P<cap>{DICE})\)\.?$")

# No name holds one of these. One that seems to has swallowed the entry next to it.
VALUE_IN_NAME = any_case(
    rf"(?<![^\W\d]){DICE}|\b{NAME}{SEPARATOR}\d|\bskills\b|(?-i:VULN|IMMUN[EI])"
)
# Dice, or a label as sheets write one: in capitals, before a number or a colon, or nearly alone.
DICE_OR_LABEL = any_case(
    rf"(?<![^\W\d]){DICE}|(?<![^\W\d])(?=(?-i:[A-Z]{{2}}))(?:{NAME}|{_TRAITS}|skills\b)"
    rf"|\b{NAME}(?:{SEPARATOR}[(+−-]?\d| ?[:=])|(?:^|; ){NAME}(?: \S+)?(?:;|$)"
    rf"|^(?:{_TRAITS}|skills\b)|\b(?:melee|ranged|mental|vital) defen[sc]e"
)


def _heading(words: str, follower: str = LABEL) -> re.Pattern[str]:
    """With no colon, a heading is told from a name such as `Combat knife` by its `follower`."""
    return any_case(rf"(?:{words})(?: \(\D*\))?(?:;\D*$| ?[:;]| [–-] |$| (?={follower}))")


_HEADINGS = {
    Section.SKILLS: _heading(
        rf"skills?(?: totals| ranks| list)?|[^\W\d]+ skills(?=:|$| {WORDS}:? \d)",
        rf"{WORDS}(?:: {WORDS})?(?: \(\D*\))?(?::? \(?\d|,|$)",
    ),
    Section.PROSE: _heading(
        r"(?:\w+ )?(?:exploits?|traits?|abilities|careers?|background|notes|spells)"
        r"|languages|contacts|description|appearance",
        CAPITAL,
    ),
    Section.ATTACKS: _heading(r"attacks?"),
    Section.GEAR: _heading(
        r"weapons?|gear|equipment|inventory|armou?r",
        rf"(?<!weapon )(?<!armor )(?<!armour ){WORDS}(?:,| \()",
    ),
    Section.STATS: _heading(
        r"(?:\w+ )?(?:attributes?|stat(?:istic)?s?)(?: totals)?|combat|defen[sc]es?(?! ?:? ?\d)"
    ),
    Section.OPENING: _heading(r"(?:character )?sheet|character"),
}
# Six words in a row, a full stop between words, or a word that no name of a stat or skill has.
_SENTENCE = re.compile(
    r"(?:\b[^\W\d]{1,30} ){5}[^\W\d]|[a-z]{3}[.!] [A-Z]"
    r"| (?:is|are|be|may|can|must|has|it|its|if|when|while|who|against|by|each|you|your)(?: |$)"
    r"| (?:gain|take|deal|get|add|make|grant)s? "
)
_NOT_A_NAME = any_case(rf"[:!?]|\w{{4}}\.$|^\(|^an? |character sheet$|^{LABEL}")


def is_sentence(text: str) -> bool:
    return bool(_SENTENCE.search(re.sub(BRACKETS, "", text)))


def heading(text: str) -> tuple[Section, str] | None:
    """The section that some text starts, and the words that start it."""
    for section, pattern in _HEADINGS.items():
        if found := pattern.match(text):
            return section, found[0]
    return None


def name_in(line: str) -> str:
    """The name that a line could give, without a description after it."""
    name = re.split(r"(?i), (?:an?|grade) | \(| [–—-] |;", line)[0]
    if len(name) > SHEET_NAME.longest or heading(line) or is_sentence(name):
        return ""
    return "" if _NOT_A_NAME.search(name) or VALUE_IN_NAME.search(name) else name


def describes_creature(line: str) -> bool:
    """Whether this is a stat block's line such as `Large semi-sentient beast (6d6)`."""
    return bool(re.match(rf"(?i){SIZES}(?!.*\bgrade\b)\D*(?:sentient|\({DICE}\))", line))


def without_match(text: str, found: re.Match[str] | None, group: int | str = 0) -> str:
    """The text without one group of a match that was found in it."""
    return text[: found.start(group)] + text[found.end(group) :] if found else text
