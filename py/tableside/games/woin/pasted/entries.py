"""The entries that a line of a pasted sheet can start with: a heading, a stat, a skill, an attack.

Each pattern takes an entry only if it ends as one, so `STR 20 or more` is no stat.
"""

import re
from enum import Enum, auto

from tableside.core.model.records import NAME as SHEET_NAME
from tableside.games.woin.pasted.stats import DICE, NAME, SEPARATOR, VALUE
from tableside.rules.woin import Defense


class Section(Enum):
    OPENING = auto()
    STATS = auto()
    SKILLS = auto()
    ATTACKS = auto()
    GEAR = auto()
    PROSE = auto()


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


# A name of up to four words.
WORDS = r"[^\W\d_][^\s\d,;:.=()?]{0,30}+(?: (?:[^\W\d_]|&)[^\s\d,;:.=()?]{0,30}+){0,3}"
SIZES = r"(?:tiny|small|medium|large|enormous|gigantic|colossal|titanic)\b"
_CAPITAL = r"(?-i:[A-Z])"
_BRACKETS = r"\([^()]{0,300}\)"
_DAMAGE = rf"(?P<damage>{DICE}(?: ?[+−–-] ?\d{{1,4}}\b)?+)"
_TRAITS = r"(?:vuln(?:erab\w+)?|immun(?:e|ity|ities))\b"
# Labels that share lines with the stats, and that a sheet here has no field for.
_OTHERS = (
    r"(?:speed|actions|reach|natural damage|race|species|size|age|player|xp|credits|gold|money"
    r"|(?-i:CLIMB|SWIM|FLY|JUMP|CARRY))(?: ?:| [+\d]| none)"
)
_LABEL = rf"(?:{NAME}{SEPARATOR}(?:[\d–—-]|immune|none)|{_TRAITS}|skills\b|{_OTHERS})"
_END = rf"(?=[.,]?$|;| ?[,./]? ?(?:{_CAPITAL}|{_LABEL}))"
_END_OF_ITEM = rf"(?=\.?$|[,;]|\.? {_CAPITAL}|(?<=\)) )"
_WEAPON = (
    rf"(?P<name>(?!(?:the|an?|it|you) )(?=[^\W_])(?:(?!\d {_CAPITAL})[^,;:.()]){{1,40}}?)"
    r"(?P<aside> \([^()\d]{1,20}\))?;?"
)

OTHER = _pattern(_OTHERS)
OWN_NAME = _pattern(rf"(?:character )?name ?[:;] ?(?P<name>[^;]*?)(?=;| \w+:| {_LABEL}|$)")
STAT = _pattern(
    rf"\b(?P<name>{NAME}){SEPARATOR}"
    # A stat block prints a dash for a stat that the creature lacks.
    rf"(?:(?P<value>{VALUE})(?: (?:hp|points)\b(?!:? \d))?+|[–—-](?! ?\d)){_END}"
)
TRAIT = _pattern(
    rf"{_TRAITS}(?: to)?:? (?P<text>[^;.]{{1,150}}?)"
    rf"(?=\.?$|;|,? {_LABEL}| (?-i:[A-Z][a-z]+(?: [a-z]+)?) {DICE} \()"
)
SKILL = _pattern(
    rf"(?P<name>\[?{WORDS}(?: \([^\d()]{{1,25}}\))?)"
    rf"(?:{SEPARATOR}(?P<value>{VALUE}){_END_OF_ITEM}|(?=\.?$|[,;]))"
)
ATTACK = _pattern(
    rf"(?:(?:melee|ranged)(?: attack)?: )?{_WEAPON}{SEPARATOR}"
    rf"(?:(?:melee|ranged);? )?(?:attack:? )?(?<!\w)(?<!\d )(?P<dice>{DICE})(?: attack| to hit)?"
    rf"(?P<effect> ?{_BRACKETS}|[,;]? (?:damage:? )?{DICE}[^().]{{0,60}}(?=\.?$))?+{_END_OF_ITEM}"
)
WEAPON = _pattern(
    rf"{_WEAPON}{SEPARATOR}(?P<dice>)(?<!\w)(?<!\d )"
    rf"(?P<effect>\((?:damage:? )?{DICE}[^()]{{0,300}}\)|(?:damage:? )?{DICE}[^(),;.]{{0,30}})"
    rf"{_END_OF_ITEM}"
)
EFFECT = _pattern(rf"[ ,;(]*(?:damage:? )?{_DAMAGE}(?: damage)?(?P<remark>.*?)\)?$")
# What is not understood runs to a semicolon, or to a label that follows a number.
UNKNOWN = _pattern(rf"(?:{_BRACKETS}|.)+?(?=;|$|(?<=[\d)'’\"]),? (?:{_CAPITAL}|{_LABEL}))")
DESCRIPTION = _pattern(rf"(?:{_BRACKETS}|.)+?(?=; {_LABEL}|$)")
UNKNOWN_ITEM = _pattern(rf"(?:{_BRACKETS}|[^,;])+")

_HEADINGS = {
    Section.SKILLS: r"skills?(?: totals| ranks| list)?",
    Section.PROSE: r"(?:\w+ )?(?:exploits?|traits?|abilities|careers?|background|notes|spells)"
    r"|languages|contacts|description|appearance",
    Section.ATTACKS: r"attacks?",
    Section.GEAR: r"weapons?|gear|equipment|inventory|armou?r",
    Section.STATS: r"(?:\w+ )?(?:attributes?|stat(?:istic)?s?)(?: totals)?|combat"
    r"|defen[sc]es?(?! ?:? ?\d)",
    Section.OPENING: r"(?:character )?sheet|character",
}
# Six words in a row, a full stop between words, or a word that no name of a stat or skill has.
_SENTENCE = re.compile(
    r"(?:\b[^\W\d]{1,30} ){5}[^\W\d]|[a-z]{3}[.!] [A-Z]"
    r"| (?:is|are|be|may|can|must|has|it|its|if|when|while|who|against|by|each|you|your)(?: |$)"
    r"| (?:gain|take|deal|get|add|make|grant)s? "
)
_NOT_A_NAME = _pattern(rf"[:!?]|\w{{4}}\.$|^\(|^an? |character sheet$|{DICE}|^{_LABEL}")


def is_sentence(text: str) -> bool:
    return bool(_SENTENCE.search(re.sub(_BRACKETS, "", text)))


def heading(text: str) -> tuple[Section, str] | None:
    """The section that some text starts, and the words that start it."""
    for section, words in _HEADINGS.items():
        # With no colon, a heading is told from a name such as `Combat knife` by what follows it.
        follower = {
            Section.PROSE: _CAPITAL,
            Section.SKILLS: rf"{WORDS}(?::? \d|,|$)",
            Section.GEAR: rf"(?<!weapon )(?<!armor )(?<!armour ){WORDS}(?:,| \()",
        }.get(section, _LABEL)
        ending = rf"(?: \(\D*\))?(?:;\D*$| ?[:;]| [–-] |$| (?={follower}))"
        if found := re.match(rf"(?:{words}){ending}", text, re.IGNORECASE):
            return section, found[0]
    return None


def name_in(line: str) -> str:
    """The name that a line could give, without a description after it."""
    name = re.split(r"(?i), (?:an?|grade) | \(| [–—-] |;", line)[0]
    is_other = heading(line) or is_sentence(name) or _NOT_A_NAME.search(name)
    return "" if is_other or len(name) > SHEET_NAME.longest else name


def describes_creature(line: str) -> bool:
    """Whether this is a stat block's line such as `Large semi-sentient beast (6d6)`."""
    return bool(re.match(rf"(?i){SIZES}(?!.*\bgrade\b)\D*(?:sentient|\({DICE}\))", line))


def defense_met(attack: str) -> Defense | None:
    """The defense that an attack's words point to, if they point to one."""
    if re.search(r"(?i)\b(?:psychic|psionics?|psi|mental)\b", attack.partition(";")[0]):
        return Defense.MENTAL
    is_melee = bool(re.search(r"(?i)\bmelee\b", attack))
    is_ranged = bool(re.search(r"(?i)\branged\b|\brange(?: increment)?:? \d", attack))
    if is_melee == is_ranged:
        return None
    return Defense.MELEE if is_melee else Defense.RANGED
