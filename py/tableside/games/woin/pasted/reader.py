"""Reading characters and stat blocks from pasted text.

Each line is cut into entries, which together hold all of it. An entry says which of its words no
field has taken. Any entry with such words goes into the notes as it was written, and
`_Reader._is_unread` decides, in one place, whether the player must also be told of it.

A number counts only where a line lists it. One in a sentence, as in an exploit, does not.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby
from types import MappingProxyType
from typing import Any, NamedTuple

from tableside.core.model.records import NAME
from tableside.games.woin.characters.sheet import DAMAGE_TYPES, MOST_CHECKS, MOST_SKILLS
from tableside.games.woin.pasted import attacks, patterns, stats
from tableside.games.woin.pasted.attacks import Attack
from tableside.games.woin.pasted.blocks import Block, blocks_of
from tableside.games.woin.pasted.findings import Findings
from tableside.games.woin.pasted.lines import lines_of
from tableside.games.woin.pasted.patterns import DICE_OR_LABEL, Section, without_match
from tableside.games.woin.pasted.stats import DICE, Stat
from tableside.rules.fields import InputError
from tableside.rules.woin import Attribute, Defense, Rating
from tableside.rules.woin.inputs import SKILL_NAME

LONGEST_TEXT = 50_000
# Two checks are kept free for Initiative and Perception.
_MOST_ATTACKS = MOST_CHECKS - 2
# Among the skills, these are skills. Only `PERCEPTION 4d6`, with no score, is the printed pool.
_ALSO_SKILLS = re.compile(
    r"(?i:(?:magic|psionics|melee|ranged)\b(?! def)|perception:? \d+\b)|[Pp]erception"
)
_DEFENSE_OF = {stat: each for each, stat in stats.DEFENSES.items()}
# The dice of one vulnerability, as in `1d6 fire`, `fire 1d6` or `fire (1d6)`.
_VULN_DICE = patterns.any_case(rf"(?:^|[,;] |and |\()\+?{DICE}|{DICE}(?=$|[,;])")


class NoCharacterError(InputError):
    """The text holds nothing of a sheet."""


class Note(NamedTuple):
    """A line, or part of one, that goes into the notes as it was written."""

    text: str
    # Whether it has dice or a stat that the sheet lacks, so that the player must check it.
    is_unread: bool


class SheetText(NamedTuple):
    """What a text says. Whatever it does not say clearly is None, or is not in its mapping."""

    name: str
    monster: bool
    grade: int | None
    cap: int | None
    attributes: Mapping[Attribute, Rating]
    skills: tuple[tuple[str, Rating], ...]
    health: int | None
    soak: int | None
    defenses: Mapping[Defense, int]
    immune_defenses: tuple[Defense, ...]
    vulnerable_to: str
    immune_to: str
    initiative: int | None
    perception: int | None
    attacks: tuple[Attack, ...]
    noted: tuple[Note, ...]
    # Why some of the numbers in the notes could not be used.
    problems: tuple[str, ...]

    @property
    def notes(self) -> str:
        return "\n".join(each.text for each in self.noted)

    @property
    def unread(self) -> tuple[str, ...]:
        return tuple(each.text for each in self.noted if each.is_unread)


class _Entry(NamedTuple):
    """A piece of a line."""

    text: str
    # The words that no field has taken, such as `(hide)`. None if it was not understood at all.
    rest: str | None = None
    # What it gives. A later line may yet contradict the stat, or give another name.
    stat: Stat[Any] | None = None
    name: str | None = None
    # A heading is kept above what goes into the notes.
    is_kept: bool = False


class _Line(NamedTuple):
    entries: list[_Entry]
    # Whether it has dice or a label, or stands in a list of skills or attacks.
    has_stats: bool


def read_all(text: str) -> list[tuple[Block, SheetText]]:
    """The lines of each creature in a text, and what they say.

    Raises InputError if the text is too long or holds nothing of a sheet.
    """
    if len(text) > LONGEST_TEXT:
        raise InputError(f"A pasted character holds {LONGEST_TEXT:,} characters at most.")
    readers = [(block, _Reader(block)) for block in blocks_of(lines_of(text))]
    if not any(each.has_numbers for _, each in readers):
        raise NoCharacterError(
            "No character was found in that text. It needs lines such as “STR 6 (3d6)”."
        )
    return [(block, each.sheet()) for block, each in readers]


def read(block: Block) -> SheetText:
    """What some lines say, taken as one creature."""
    return _Reader(block).sheet()


class _Reader:
    """Reads one creature's lines in order, since a heading changes what those under it mean."""

    def __init__(self, lines: Block) -> None:
        self.findings = Findings()
        self.section = Section.OPENING
        self.name = ""
        self.monster = False
        self.skills: dict[str, Stat[Rating]] = {}
        # An ordered set: a sheet may list one attack twice.
        self.attacks: dict[Attack, None] = {}
        self.immune_defenses: set[Defense] = set()
        self.traits = {"vulnerable_to": "", "immune_to": ""}
        self.lines: list[_Line] = []
        # After a blank line, `Rations 3` is no skill, unless the skills were all written so.
        gap_ends_skills = False
        for before, line in zip(["", *lines], lines, strict=False):
            if not line:
                continue
            has_dice, had_skills = bool(re.search(DICE, line, re.IGNORECASE)), bool(self.skills)
            is_apart = gap_ends_skills and not (before or has_dice)
            if self.section is Section.SKILLS and (is_apart or self._ends_list(line)):
                self.section = Section.STATS
            entries = list(self._entries(line))
            self.lines.append(_Line(entries, self._has_stats(line)))
            gap_ends_skills = bool(self.skills) and (has_dice or (had_skills and bool(before)))

    def _ends_list(self, line: str) -> bool:
        """After a row of skills, a line is more of them only if it has a score or is a row too."""
        return len(self.lines[-1].entries) > 1 and not re.search(r"\b\d+\b|,", line)

    def _has_stats(self, line: str) -> bool:
        if self.section is Section.GEAR and attacks.QUALITY.search(line):
            return True
        return self.section in (Section.SKILLS, Section.ATTACKS) or bool(DICE_OR_LABEL.search(line))

    @property
    def has_numbers(self) -> bool:
        found = self.findings
        return bool(found.values or found.refused or self.attacks or self.immune_defenses)

    def sheet(self) -> SheetText:
        found = self.findings
        return SheetText(
            name=self.name,
            monster=self.monster,
            grade=found.get(stats.GRADE_STAT),
            cap=found.get(stats.CAP),
            attributes=MappingProxyType(found.each(stats.ATTRIBUTES)),
            skills=tuple((self.skills[at].label, it) for at, it in found.each(self.skills).items()),
            health=found.get(stats.HEALTH_STAT),
            soak=found.get(stats.SOAK_STAT),
            defenses=MappingProxyType(found.each(stats.DEFENSES)),
            immune_defenses=tuple(each for each in Defense if each in self.immune_defenses),
            vulnerable_to=self.traits["vulnerable_to"],
            immune_to=self.traits["immune_to"],
            initiative=found.get(stats.INITIATIVE),
            perception=found.get(stats.PERCEPTION),
            attacks=tuple(self.attacks),
            noted=tuple(note for line in self.lines for note in self._notes(line)),
            problems=found.problems(),
        )

    def _notes(self, line: _Line) -> Iterator[Note]:
        for is_noted, run in groupby(line.entries, self._is_noted):
            if is_noted:
                entries = list(run)
                text = "".join(each.text for each in entries).rstrip(" ,;/")
                yield Note(text, any(self._is_unread(each, line) for each in entries))

    def _is_noted(self, entry: _Entry) -> bool:
        is_taken = entry.rest == "" and entry.name in (None, self.name)
        return entry.is_kept or not is_taken or self._is_unclear(entry)

    def _is_unread(self, entry: _Entry, line: _Line) -> bool:
        if entry.rest is None:
            return line.has_stats
        return self._is_unclear(entry) or bool(DICE_OR_LABEL.search(entry.rest))

    def _is_unclear(self, entry: _Entry) -> bool:
        return entry.stat is not None and self.findings.get(entry.stat) is None

    def _entries(self, line: str) -> Iterator[_Entry]:
        while line:
            entry = (
                self._own_name(line)
                or self._heading(line)
                or self._trait(line)
                or self._attack(line)
                or self._stat(line)
                or self._skill(line)
                or self._other(line)
            )
            rest = line[len(entry.text) :].lstrip(" ,;./")
            yield entry._replace(text=line[: len(line) - len(rest)])
            line = rest

    def _own_name(self, text: str) -> _Entry | None:
        found = patterns.OWN_NAME.match(text)
        if not found or patterns.VALUE_IN_NAME.search(name := found["name"].strip(", ")):
            return None
        self.name = NAME.parse(name) or self.name
        return _Entry(found[0], "", name=name)

    def _heading(self, text: str) -> _Entry | None:
        if not (found := patterns.heading(text)):
            return None
        self.section, words = found
        says_more = bool(re.search(r"(?i)[(;]| (?:stat|attribute|skills)", words))
        is_kept = says_more or self.section in (Section.GEAR, Section.PROSE)
        return _Entry(words, "".join(re.findall(r"[(;].*\w", words)), is_kept=is_kept)

    def _trait(self, text: str) -> _Entry | None:
        """VULN or IMMUNE. Written as an ordinary word, either may start a sentence instead."""
        if not (found := patterns.TRAIT.match(text)):
            return None
        label, listed = found["label"], found["text"]
        is_label = label.isupper() or label.endswith(":")
        if self.section is Section.PROSE or (not is_label and patterns.is_sentence(listed)):
            return None
        if re.fullmatch(r"(?i)none|n/a|[–—-]+", listed):
            return _Entry(found[0], "")
        is_vuln = "vuln" in label.lower()
        name = "vulnerable_to" if is_vuln else "immune_to"
        joined = ", ".join(filter(None, (self.traits[name], listed)))
        words = _VULN_DICE.sub("", listed) if is_vuln else listed
        if patterns.VALUE_IN_NAME.search(words) or DAMAGE_TYPES.parse(joined) is None:
            return _Entry(found[0])
        self.traits[name] = joined
        return _Entry(found[0], "")

    def _attack(self, text: str) -> _Entry | None:
        if not (found := attacks.match(text, self.section, is_monster=self.monster)):
            return None
        try:
            attack, rest = attacks.read(found)
        except InputError as error:
            self.findings.refused[found[0]] = f"{found['name']}: {error}"
            return _Entry(found[0])
        if len(self.attacks) >= _MOST_ATTACKS:
            return _Entry(found[0])
        if self.section in (Section.OPENING, Section.SKILLS):
            self.section = Section.STATS
        self.attacks[attack] = None
        is_damage_missed = not attack.damage and re.search(r"(?i)\d.*damage|damage.*\d", rest)
        return _Entry(found[0], None if is_damage_missed else rest)

    def _stat(self, text: str) -> _Entry | None:
        found = patterns.STAT.match(text)
        if not found or (self.section is Section.SKILLS and _ALSO_SKILLS.match(text)):
            return None
        stat, value = stats.named(found["name"]), found["value"] or ""
        # A grade can come before the description, which still has the cap to give.
        if not (self.section is Section.OPENING and stat is stats.GRADE_STAT):
            self.section = Section.STATS
        if stat in _DEFENSE_OF and (mark := re.search(r"(?i)^immune$| ?\(immune\)$", value)):
            self.immune_defenses.add(_DEFENSE_OF[stat])
            value = value[: mark.start()]
        return self._with_value(found[0], stat, value) if value else _Entry(found[0], "")

    def _with_value(self, text: str, stat: Stat[Any], value: str) -> _Entry:
        remark = self.findings.add(stat, value)
        # A second number, as in `SOAK 4 (8 against fire)`, is more than a remark.
        return _Entry(text, None if re.search(r"\d", remark) else remark, stat)

    def _skill(self, text: str) -> _Entry | None:
        if self.section is not Section.SKILLS or patterns.OTHER.match(text):
            return None
        if not (found := patterns.SKILL.match(text)) or patterns.is_sentence(found["name"]):
            return None
        if (name := found["name"].strip(" -–—")).lower() == "none":
            return _Entry(found[0], "")
        # With no score, `Motto: never again` is as likely to be a line of its own.
        is_doubtful = patterns.VALUE_IN_NAME.search(name) or (":" in name and not found["value"])
        if is_doubtful or len(self.skills) >= MOST_SKILLS or not SKILL_NAME.parse(name):
            return _Entry(found[0])
        stat = self.skills.setdefault(name.casefold(), stats.rating(name))
        return self._with_value(found[0], stat, found["value"] or "1")

    def _other(self, text: str) -> _Entry:
        """What has no field: a description, SPEED, an item of gear, or anything not understood."""
        if self.section is Section.OPENING and (found := patterns.DESCRIPTION.match(text)):
            return self._opening(found[0])
        is_known = bool(patterns.OTHER.match(text))
        if self.section is Section.SKILLS and is_known:
            self.section = Section.STATS
        is_list = self.section in (Section.SKILLS, Section.GEAR)
        found = (patterns.UNKNOWN_ITEM if is_list else patterns.UNKNOWN).match(text)
        if not found or patterns.is_sentence(found[0]) or self.section is Section.PROSE:
            if self.section is Section.SKILLS:
                self.section = Section.PROSE
            return _Entry(text)
        is_item = self.section is Section.GEAR and not attacks.QUALITY.search(found[0])
        return _Entry(found[0], found[0] if is_known or is_item else None)

    def _opening(self, line: str) -> _Entry:
        """The name, and a description such as `A wary smuggler (grade 5; 5d6)`."""
        rest = line
        if cap := patterns.CAP.search(line):
            self.findings.add(stats.CAP, cap["cap"])
            rest = without_match(rest, cap, "cap")
        grade = patterns.GRADE.search(rest)
        if grade and (grade[1] or not patterns.is_sentence(line)):
            self.findings.add(stats.GRADE_STAT, grade["grade"])
            if grade["cap"]:
                self.findings.add(stats.CAP, grade["cap"])
            rest = without_match(rest, grade)
        if patterns.describes_creature(line) and (self.name or "sentient" in line):
            self.monster = True
        elif not self.name:
            self.name = patterns.name_in(line)
        return _Entry(line, rest.removeprefix(self.name), stats.CAP if cap else None, name=line)
