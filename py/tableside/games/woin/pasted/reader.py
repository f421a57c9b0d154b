"""Reading a character or a stat block from pasted text.

A number counts only where a line lists it. One in a sentence, as in an exploit, does not.
"""

import re
from collections.abc import Mapping
from enum import Enum, auto
from itertools import pairwise
from types import MappingProxyType
from typing import NamedTuple

from tableside.games.woin.pasted import entries, stats
from tableside.games.woin.pasted.entries import WORDS, AttackEntry, StatEntry
from tableside.games.woin.pasted.findings import Findings
from tableside.games.woin.pasted.lines import lines_of
from tableside.games.woin.pasted.stats import DICE, Stat
from tableside.rules.fields import InputError, quoted
from tableside.rules.woin import Attribute, Damage, Defense, Rating
from tableside.rules.woin.damage import DAMAGE
from tableside.rules.woin.inputs import DiceCount

LONGEST_TEXT = 50_000
LONGEST_NAME = 60


class NoCharacterError(InputError):
    """The text holds nothing of a sheet."""


class Attack(NamedTuple):
    name: str
    dice: int
    damage: Damage
    # MELEE or RANGED, if the text says which.
    defense: Defense | None = None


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
    initiative: int | None
    attacks: tuple[Attack, ...]
    left_out: tuple[str, ...]


class _Section(Enum):
    OPENING = auto()
    STATS = auto()
    SKILLS = auto()
    PROSE = auto()


_HEADINGS = {
    _Section.SKILLS: r"skills?(?: totals| ranks| list)?",
    _Section.PROSE: r"(?:\w+ )?(?:exploits?|traits?|abilities|careers?|background|notes|spells)",
    _Section.STATS: r"(?:(?:\w+ )?(?:attributes?|stat(?:istic)?s?)(?: totals)?|defen[sc]es?"
    r"|attacks?|weapons?|combat|gear|equipment|armou?r)(?! ?:? ?\d)",
}
_NAME_ENTRY = re.compile(r"(?:character )?name ?[:;] ?([^;]*?)(?:;| (?=\w+:)|$) ?", re.IGNORECASE)
_NOT_A_NAME = re.compile(r"[:!?]|\w{4}\.$|^\(|character sheet$", re.IGNORECASE)


def read(text: str) -> SheetText:
    """Read a sheet. Raises InputError if the text is too long or holds nothing of one."""
    if len(text) > LONGEST_TEXT:
        raise InputError(f"A pasted character holds {LONGEST_TEXT:,} characters at most.")
    reader = _Reader()
    for line, following in pairwise([*lines_of(text), ""]):
        reader.read_line(line, following)
    return reader.sheet()


class _Reader:
    """Reads lines in order, since a heading changes what the lines under it mean."""

    def __init__(self) -> None:
        self.findings = Findings()
        self.section = _Section.OPENING
        self.name = ""
        self.monster = False
        self.skills: dict[str, Stat[Rating]] = {}
        # An ordered set: a sheet may list one attack twice.
        self.attacks: dict[Attack, None] = {}
        self.after_gap = False
        # After a blank line, `Rations 3` is no skill, unless the skills were all written so.
        self.gap_ends_skills = False
        self.in_sentence = False
        # The words at the end of a line of skills, whose value may be on the next line.
        self.half_a_skill = ""

    def sheet(self) -> SheetText:
        self._drop_half_a_skill()
        found = self.findings
        skills = tuple((self.skills[key].label, it) for key, it in found.each(self.skills).items())
        if not (found.values or found.refused or self.attacks):
            raise NoCharacterError(
                "No character was found in that text. It needs lines such as “STR 6 (3d6)”."
            )
        return SheetText(
            name=self.name,
            monster=self.monster,
            grade=found.get(stats.GRADE_STAT),
            cap=found.get(stats.CAP),
            attributes=MappingProxyType(found.each(stats.ATTRIBUTES)),
            skills=skills,
            health=found.get(stats.HEALTH_STAT),
            soak=found.get(stats.SOAK_STAT),
            defenses=MappingProxyType(found.each(stats.DEFENSES)),
            initiative=found.get(stats.INITIATIVE),
            attacks=tuple(self.attacks),
            left_out=found.left_out(),
        )

    def read_line(self, line: str, following: str) -> None:
        if not line:
            self.after_gap, self.in_sentence = True, False
            return
        is_wrapped = self.in_sentence and entries.goes_on_with_sentence(line, following)
        if is_wrapped and not (line[0].isupper() and _heading(line)):
            is_read = False
            for entry in entries.stats_in(line):
                self.findings.add(entry._replace(value=None))
        else:
            line = self._after_heading(line)
            is_read = not line or self._read_entries(line)
        if not is_read and self.section is _Section.OPENING:
            self._read_opening(line)
        elif not is_read:
            self._pass_over(line)
        is_prose = not is_read and (self.in_sentence or entries.is_sentence(line))
        self.in_sentence = is_prose and not line.endswith((".", "!", "?"))
        self.after_gap = False

    def _after_heading(self, line: str) -> str:
        """Take a name or a heading from the start of a line, and give what is left."""
        if named := _NAME_ENTRY.match(line):
            self.name = named[1].strip(", ")[:LONGEST_NAME]
            return line[named.end() :]
        if heading := _heading(line):
            self._drop_half_a_skill()
            self.section, line = heading
            self.after_gap = False
        return line

    def _read_entries(self, line: str) -> bool:
        """Take a line's attacks, skills or stats, and say whether it had any."""
        in_prose = self.section is _Section.PROSE
        if attacks := [it for it in entries.attacks_in(line) if it.says_damage or not in_prose]:
            for attack in attacks:
                self._add_attack(attack)
            if not in_prose:
                self.section = _Section.STATS
            return True
        if self.section is _Section.SKILLS and entries.is_sentence(line):
            self._drop_half_a_skill()
            self.section = _Section.PROSE
        if self.section is _Section.SKILLS and not entries.starts_with_stat(line):
            return self._read_skills(line)
        found = list(entries.stats_in(line))
        for entry in found:
            self.findings.add(entry)
        if any(entry.value for entry in found):
            # A grade can come before the description, which still has the cap to give.
            is_opening = self.section is _Section.OPENING and found[0].stat is stats.GRADE_STAT
            if not is_opening:
                self.section = _Section.STATS
            return True
        return False

    def _add_attack(self, entry: AttackEntry) -> None:
        try:
            dice, damage = DiceCount("Attack dice").read(entry.dice), DAMAGE.read(entry.damage)
        except InputError as error:
            self.findings.refused[str(entry)] = f"{entry.name}: {error}"
            return
        self.attacks[Attack(entry.name, dice, damage, entry.defense)] = None
        if re.search(DICE, entry.remark, re.IGNORECASE):
            self._note(f"{entry.name}: only its first damage dice were read.")

    def _read_skills(self, line: str) -> bool:
        is_heading = not re.search(r"[\d,?]", line) and not self.half_a_skill
        has_dice = bool(re.search(DICE, line, re.IGNORECASE))
        is_apart = self.after_gap and self.gap_ends_skills and not has_dice
        self.gap_ends_skills = has_dice or (bool(self.skills) and not self.after_gap)
        if is_heading or is_apart:
            self._drop_half_a_skill()
            self.section = _Section.PROSE
            if not is_heading:
                self._note(f"{quoted(line)} stands apart from the skills, and was not read.")
            return False
        line, self.half_a_skill = f"{self.half_a_skill} {line}".strip(), ""
        for name, value in entries.skills_in(line):
            self._drop_half_a_skill()
            if value is None:
                self.half_a_skill = name
            else:
                stat = self.skills.setdefault(name.casefold(), stats.rating(name[:LONGEST_NAME]))
                self.findings.add(StatEntry(stat, value, line))
        if not (re.fullmatch(WORDS, self.half_a_skill) and line.endswith(self.half_a_skill)):
            self._drop_half_a_skill()
        return True

    def _drop_half_a_skill(self) -> None:
        if self.half_a_skill:
            self._note(f"No skill could be read from {quoted(self.half_a_skill)}.")
        self.half_a_skill = ""

    def _read_opening(self, line: str) -> None:
        """The name and the description, which come before any stat."""
        for entry in entries.description_in(line):
            self.findings.add(entry)
        if entries.describes_creature(line) and (self.name or "sentient" in line):
            self.monster = True
        elif not (self.name or entries.starts_with_stat(line)) and not _NOT_A_NAME.search(line):
            name = re.split(r"(?i), (?:an?|grade) | \(| [–—-] |;", line)[0]
            is_name = len(name) <= LONGEST_NAME and not entries.is_sentence(name)
            self.name = name if is_name else ""

    def _pass_over(self, line: str) -> None:
        """Name what looks like one of the sheet's numbers in a line that was not read."""
        if re.fullmatch(rf"(?i){WORDS}:? \d+ \(?{DICE}\)?", line) and not self.in_sentence:
            if not entries.starts_with_stat(line):
                self._note(f"{quoted(line)} is no attribute, and is not under Skills.")
        elif self.section is _Section.PROSE or entries.is_sentence(line):
            return
        elif re.match(rf"(?i){WORDS}:? {DICE}.*damage", line):
            self._note(f"No attack could be read from {quoted(line)}.")
        elif re.search(r"(?i)\bsoak:? \d", line):
            self.findings.add(StatEntry(stats.SOAK_STAT, None, line))

    def _note(self, sentence: str) -> None:
        self.findings.doubts[sentence] = sentence


def _heading(line: str) -> tuple[_Section, str] | None:
    """The section that a line starts, and the rest of the line."""
    for section, words in _HEADINGS.items():
        # With no colon, a heading is told from a sentence by what follows it.
        follower = r"(?-i:[A-Z])" if section is _Section.PROSE else rf"{WORDS}:? \d"
        ending = rf"(?: \(\D*\))?(?: ?([:;]) ?| [–-] |$|( )(?={follower}))"
        if found := re.match(rf"(?i)(?:{words}){ending}", line):
            rest = line[found.end() :]
            # The word may only start a name, as in `Combat knife` or `weapon lore`.
            if found[2] and section is _Section.STATS and not any(entries.stats_in(rest)):
                return None
            is_table_header = found[1] == ";" and not re.search(r"\d", rest)
            return section, "" if is_table_header else rest
    return None
