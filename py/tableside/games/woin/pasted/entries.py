"""The entries in one line of a pasted sheet: stats, skills, attacks or a description."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from tableside.games.woin.pasted import stats
from tableside.games.woin.pasted.stats import DICE, NAME, SEPARATOR, VALUE, Stat
from tableside.rules.woin import Defense

# A name of up to four words.
WORDS = r"[^\W\d_][^\s\d,;:.=()]{0,30}+(?: (?:[^\W\d_]|&)[^\s\d,;:.=()]{0,30}+){0,3}"

_STAT = re.compile(rf"({NAME}){SEPARATOR}({VALUE})?", re.IGNORECASE)
# Entries that share lines with the stats, and that a sheet here has no place for.
_OTHER = re.compile(
    r"(?:speed|climb|swim|fly|jump|carry|actions|reach|(?-i:PERCEPTION)|perception(?=:? \d+d)"
    r"|vulnerab\w+|immun\w+|natural damage|race|species|size|age|player|xp|credits|gold|money)"
    rf"(?: ?:| [+\d]| none).*?(?=\b{NAME}{SEPARATOR}\d|$)"
    # A stat block prints a dash for a stat that the creature lacks.
    rf"|{NAME}:? [–—-](?:$|[,;] ?| (?={NAME}))",
    re.IGNORECASE,
)
_BETWEEN_STATS = re.compile(r"(?: (?:HP|hp|points)\b(?!:? \d))?(?:\.?$|(;) ?|[,./]? ?)")
_UNKNOWN_STAT = re.compile(r"[A-Z][\w-]+:? \d+(?: ?\([^()]*\))?(?:$|[,; ] ?)")
_SKILL = re.compile(
    rf"(\[?{WORDS}(?: \([^\d()]{{1,25}}\))?){SEPARATOR}({VALUE})(?:\.?$| )", re.IGNORECASE
)
_LIST_ITEM = re.compile(r"(?:\([^()]{0,120}\)|,(?=\d)|, (?=\d+d)|[^,;])+")
_ATTACK = re.compile(
    r"(?:(?:melee|ranged)(?: attack)?: )?"
    r"(?P<name>(?!(?:the|an?|it|you) )[^\W_][^,;:.()]{0,40}?)(?: \([^()]{1,20}\))?;?"
    rf"{SEPARATOR}(?:(?:melee|ranged);? )?(?:attack:? )?"
    rf"(?<!\w)(?P<dice>{DICE})(?: attack| to hit)?"
    rf"(?: ?\((?P<bracketed>(?:damage:? )?{DICE}[^()]{{0,150}})\)(?:[,;] ?| (?=(?-i:[A-Z]))|\.?$)"
    rf"|[,;]? (?P<bare>(?:damage:? )?{DICE}[^().]{{0,60}})\.?$)",
    re.IGNORECASE,
)
# Six words in a row, a full stop between words, or a word that no name of a stat or skill has.
_SENTENCE = re.compile(
    r"(?:\b[^\W\d]{1,30} ){5}[^\W\d]|[a-z]{3}[.!] [A-Z]"
    r"| (?:is|are|be|may|can|must|has|it|its|if|when|while|who|against|by|each|you|your)(?: |$)"
    r"| (?:gain|take|deal|get|add|make|grant)s? "
)
_MOST_WORDS = 5


class StatEntry(NamedTuple):
    stat: Stat[Any]
    # The value as written, or None if the text after the name is not just a value.
    value: str | None
    text: str


class AttackEntry(NamedTuple):
    name: str
    dice: str
    damage: str
    # What follows the damage, such as a range or a poison.
    remark: str
    defense: Defense | None
    says_damage: bool


def is_sentence(line: str) -> bool:
    return bool(_SENTENCE.search(re.sub(r"\([^()]*\)", "", line)))


def goes_on_with_sentence(line: str, following: str) -> bool:
    """Whether a line after an unfinished sentence is more of it, as `SOAK 5.` would be."""
    runs_on = following[:1].islower() and not starts_with_stat(following)
    return runs_on or is_sentence(line) or bool(re.search(r"\.(?: |$)|(?:,| and| or)$", line))


def starts_with_stat(line: str) -> bool:
    """Whether the line starts with a stat whose name cannot be a skill's."""
    found = _STAT.match(line)
    is_also_a_skill = found and found[1].lower() in ("magic", "psionics", "melee", "ranged")
    return bool(_OTHER.match(line) or (found and found[2] and not is_also_a_skill))


def stats_in(line: str) -> Iterator[StatEntry]:
    """The stats that a line lists from its start. Nothing is looked for inside a sentence."""
    position = 0
    while position < len(line):
        other = _OTHER.match(line, position)
        found = _STAT.match(line, position)
        if other or (position and not found and (other := _UNKNOWN_STAT.match(line, position))):
            position = other.end()
        elif found and found[2] and (end := _end_of_stat(line, found.end())):
            yield StatEntry(stats.named(found[1]), found[2], found[0])
            position = end
        elif (is_named := found and (found[2] or ":" in found[0])) or position:
            text = line[position:].partition(";")[0]
            if found and is_named:
                yield StatEntry(stats.named(found[1]), None, text)
            if is_sentence(text):
                return
            position += len(text) + len("; ")
        else:
            return


def _end_of_stat(line: str, position: int) -> int | None:
    """Where the next entry starts, or None if the value runs on into a sentence."""
    between = _BETWEEN_STATS.match(line, position)
    end = between.end() if between else position
    if end == len(line) or (between and between[1]):
        return end
    following = _STAT.match(line, end)
    is_listed = following and (following[2] or ":" in following[0])
    return end if is_listed or _OTHER.match(line, end) or _UNKNOWN_STAT.match(line, end) else None


def skills_in(line: str) -> Iterator[tuple[str, str | None]]:
    """Each skill's name and value. Whatever is no skill comes as a name with no value."""
    for item in map(str.strip, _LIST_ITEM.findall(line)):
        skills = []
        position = 0
        while found := _SKILL.match(item, position):
            skills.append((found[1].strip(" -–—"), found[2]))
            position = found.end()
        rest = item[position:]
        # Without a bracket to end it, `stealth 3 or so` is no plain value.
        if rest and not item[:position].endswith(") "):
            skills, rest = [], item
        yield from skills
        if rest:
            yield rest, None


def attacks_in(line: str) -> Iterator[AttackEntry]:
    position = 0
    while found := _ATTACK.match(line, position):
        name, written = found["name"].strip(" -–—"), found["bracketed"] or found["bare"]
        says_damage = "damage" in written.lower()
        is_stat = _STAT.fullmatch(name) or _OTHER.match(found[0])
        if len(name.split()) > _MOST_WORDS or (is_stat and not says_damage):
            return
        damage, *remarks = re.split(r"(?i)[;,]| range\b", re.sub(r"(?i)^damage:? ", "", written))
        defense = _defense_met(found[0])
        yield AttackEntry(name, found["dice"], damage, " ".join(remarks), defense, says_damage)
        position = found.end()


def _defense_met(attack: str) -> Defense | None:
    is_melee = bool(re.search(r"(?i)\bmelee\b", attack))
    is_ranged = bool(re.search(r"(?i)\branged\b|\brange(?: increment)?:? \d", attack))
    if is_melee == is_ranged:
        return None
    return Defense.MELEE if is_melee else Defense.RANGED


def description_in(line: str) -> Iterator[StatEntry]:
    """The grade and the cap in a description such as `A wary smuggler (grade 5; 5d6)`."""
    grade = re.search(rf"(?i)(\(|\b)grade:? (\d+)\b(?:(?:[;,] ?| \()({DICE})\))?", line)
    if grade and (grade[1] or not is_sentence(line)):
        yield StatEntry(stats.GRADE_STAT, grade[2], line)
        if grade[3]:
            yield StatEntry(stats.CAP, grade[3], line)
    if cap := re.search(rf"(?i)(?<!\d )(?<!\d)\(({DICE})\)\.?$", line):
        yield StatEntry(stats.CAP, cap[1], line)


def describes_creature(line: str) -> bool:
    """Whether this is a stat block's line such as `Large semi-sentient beast (6d6)`."""
    sizes = "tiny|small|medium|large|enormous|gigantic|colossal|titanic"
    return bool(re.match(rf"(?i)(?:{sizes})\b(?!.*\bgrade\b).*(?:sentient|\({DICE}\))", line))
