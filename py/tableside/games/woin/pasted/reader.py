"""Reading characters and stat blocks from pasted text.

A number counts only where a line lists it. One in a sentence, as in an exploit, does not.
An entry that is not wholly understood goes into the notes as it was written.
"""

import re
from collections.abc import Mapping
from itertools import groupby
from types import MappingProxyType
from typing import Any, NamedTuple

from tableside.core.model.records import NAME
from tableside.games.woin.characters.sheet import DAMAGE_TYPES, MOST_CHECKS, MOST_SKILLS
from tableside.games.woin.pasted import entries, stats
from tableside.games.woin.pasted.entries import Section
from tableside.games.woin.pasted.findings import Findings
from tableside.games.woin.pasted.lines import blocks_of, lines_of
from tableside.games.woin.pasted.stats import DICE, Stat
from tableside.rules.fields import InputError
from tableside.rules.woin import Attribute, Damage, Defense, Rating
from tableside.rules.woin.damage import DAMAGE
from tableside.rules.woin.inputs import SKILL_NAME, DiceCount

LONGEST_TEXT = 50_000
# Two checks are kept free for Initiative and Perception.
_MOST_ATTACKS = MOST_CHECKS - 2
_MOST_WORDS = 5
_ALSO_SKILLS = re.compile(r"(?i:magic|psionics|melee|ranged)|[Pp]erception")
_DEFENSE_OF = {stat: each for each, stat in stats.DEFENSES.items()}


class NoCharacterError(InputError):
    """The text holds nothing of a sheet."""


class Attack(NamedTuple):
    name: str
    # None for a weapon, whose pool comes from an attribute and a skill.
    dice: int | None
    damage: Damage | None
    # None if the text does not say.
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
    immune_defenses: tuple[Defense, ...]
    vulnerable_to: str
    immune_to: str
    initiative: int | None
    perception: int | None
    attacks: tuple[Attack, ...]
    notes: str
    # Why some of the numbers in the notes could not be used.
    problems: tuple[str, ...]


class _Entry(NamedTuple):
    """A piece of a line. One that gives a `stat` or a `name` is used only if the sheet takes it."""

    text: str
    is_understood: bool = False
    stat: Stat[Any] | None = None
    name: str | None = None


def read(text: str) -> list[SheetText]:
    """Read each sheet. Raises InputError if the text is too long or holds nothing of one."""
    if len(text) > LONGEST_TEXT:
        raise InputError(f"A pasted character holds {LONGEST_TEXT:,} characters at most.")
    readers = [_Reader(block) for block in blocks_of(lines_of(text))]
    if not any(each.has_numbers for each in readers):
        raise NoCharacterError(
            "No character was found in that text. It needs lines such as “STR 6 (3d6)”."
        )
    return [each.sheet() for each in readers]


class _Reader:
    """Reads one creature's lines in order, since a heading changes what those under it mean."""

    def __init__(self, lines: list[str]) -> None:
        self.findings = Findings()
        self.section = Section.OPENING
        self.name = ""
        self.monster = False
        self.skills: dict[str, Stat[Rating]] = {}
        # An ordered set: a sheet may list one attack twice.
        self.attacks: dict[Attack, None] = {}
        self.immune_defenses: set[Defense] = set()
        self.traits = {"vulnerable_to": "", "immune_to": ""}
        self.lines: list[list[_Entry]] = []
        # After a blank line, `Rations 3` is no skill, unless the skills were all written so.
        gap_ends_skills = False
        for before, line in zip(["", *lines], lines, strict=False):
            if not line:
                continue
            has_dice, had_skills = bool(re.search(DICE, line, re.IGNORECASE)), bool(self.skills)
            is_apart = gap_ends_skills and not (before or has_dice)
            if self.section is Section.SKILLS and (is_apart or self._ends_list(line)):
                self.section = Section.STATS
            self.lines.append(self._entries(line))
            gap_ends_skills = bool(self.skills) and (has_dice or (had_skills and bool(before)))

    def _ends_list(self, line: str) -> bool:
        """Bare words on a line are a skill only where the skills have a line each."""
        return len(self.lines[-1]) > 1 and not re.search(r"[\d,]", line)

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
            notes="\n".join(
                "".join(each.text for each in run).rstrip(" ,;/")
                for line in self.lines
                for is_used, run in groupby(line, self._is_used)
                if not is_used
            ),
            problems=found.problems(),
        )

    def _is_used(self, entry: _Entry) -> bool:
        is_unclear = entry.stat and self.findings.get(entry.stat) is None
        return entry.is_understood and not is_unclear and entry.name in (None, self.name)

    def _entries(self, line: str) -> list[_Entry]:
        """Cut a line into entries, which together hold all of it."""
        found = []
        while line:
            entry = (
                self._own_name(line)
                or self._heading(line)
                or self._trait(line)
                or self._attack(line)
                or self._stat(line)
                or self._skill(line)
                or self._unknown(line)
            )
            rest = line[len(entry.text) :].lstrip(" ,;./")
            found.append(entry._replace(text=line[: len(line) - len(rest)]))
            line = rest
        return found

    def _own_name(self, text: str) -> _Entry | None:
        if not (found := entries.OWN_NAME.match(text)):
            return None
        name = found["name"].strip(", ")
        self.name = NAME.parse(name) or self.name
        return _Entry(found[0], is_understood=True, name=name)

    def _heading(self, text: str) -> _Entry | None:
        if not (found := entries.heading(text)):
            return None
        self.section, words = found
        # The notes keep the headings of what goes into them, and those that say more.
        is_plain = not re.search(r"(?i)[(;]| (?:stat|attribute)", words)
        return _Entry(words, is_plain and self.section not in (Section.GEAR, Section.PROSE))

    def _trait(self, text: str) -> _Entry | None:
        found = entries.TRAIT.match(text)
        if not found or self.section is Section.PROSE or entries.is_sentence(found["text"]):
            return None
        name = "vulnerable_to" if text[0] in "Vv" else "immune_to"
        if found["text"].lower() == "none":
            return _Entry(found[0], is_understood=True)
        joined = ", ".join(filter(None, (self.traits[name], found["text"])))
        if is_usable := DAMAGE_TYPES.parse(joined) is not None:
            self.traits[name] = joined
        return _Entry(found[0], is_usable)

    def _stat(self, text: str) -> _Entry | None:
        found = entries.STAT.match(text)
        if not found or (self.section is Section.SKILLS and _ALSO_SKILLS.fullmatch(found["name"])):
            return None
        stat, value = stats.named(found["name"]), found["value"] or ""
        # A grade can come before the description, which still has the cap to give.
        if not (self.section is Section.OPENING and stat is stats.GRADE_STAT):
            self.section = Section.STATS
        if stat in _DEFENSE_OF and (mark := re.search(r"(?i)^immune$| ?\(immune\)$", value)):
            self.immune_defenses.add(_DEFENSE_OF[stat])
            value = value[: mark.start()]
        return self._valued(found[0], stat, value) if value else _Entry(found[0], True)

    def _valued(self, text: str, stat: Stat[Any], value: str) -> _Entry:
        self.findings.add(stat, value)
        return _Entry(text, bool(stat.plain.fullmatch(value)), stat)

    def _skill(self, text: str) -> _Entry | None:
        if self.section is not Section.SKILLS:
            return None
        found = entries.SKILL.match(text)
        if entries.OTHER.match(text) or not found or entries.is_sentence(found["name"]):
            return None
        name = found["name"].strip(" -–—")
        if len(self.skills) >= MOST_SKILLS or not SKILL_NAME.parse(name):
            return _Entry(found[0])
        stat = self.skills.setdefault(name.casefold(), stats.rating(name))
        return self._valued(found[0], stat, found["value"] or "1")

    def _attack(self, text: str) -> _Entry | None:
        found = entries.ATTACK.match(text)
        if not found or (self.section is Section.GEAR and not found["effect"]):
            found = entries.WEAPON.match(text)
        if not (found and self._is_attack(found)):
            return None
        name, effect = found["name"].strip(" -–—"), entries.EFFECT.match(found["effect"] or "")
        try:
            dice = DiceCount("Attack dice").read(found["dice"]) if found["dice"] else None
            damage = DAMAGE.read(effect["damage"]) if effect else None
        except InputError as error:
            self.findings.refused[found[0]] = f"{name}: {error}"
            return _Entry(found[0])
        if len(self.attacks) >= _MOST_ATTACKS:
            return _Entry(found[0])
        if self.section in (Section.OPENING, Section.SKILLS):
            self.section = Section.STATS
        self.attacks[Attack(name, dice, damage, entries.defense_met(found[0]))] = None
        remark = effect["remark"] if effect else found["effect"]
        return _Entry(found[0], not (remark or found["aside"]))

    def _is_attack(self, found: re.Match[str]) -> bool:
        """A name with dice is an attack only where it cannot be a stat, a skill or a sentence."""
        name, effect = found["name"], found["effect"] or ""
        if len(name.split()) > _MOST_WORDS or entries.is_sentence(f"{name} "):
            return False
        if entries.OTHER.match(found[0]) or re.search(r"(?i)\b(?:heal|soak)", effect):
            return False
        if "damage" in effect.lower() or self.section is Section.ATTACKS:
            return not re.match(r"(?i)(?:init|perception|health)", name)
        if entries.STAT.match(found[0]) or self.section in (Section.SKILLS, Section.PROSE):
            return False
        if not found["dice"]:
            return self.section is Section.GEAR
        return bool(effect) or self.monster

    def _unknown(self, text: str) -> _Entry:
        if self.section is Section.OPENING and (found := entries.DESCRIPTION.match(text)):
            return self._opening(found[0])
        if self.section is Section.SKILLS and entries.OTHER.match(text):
            self.section = Section.STATS
        is_list = self.section in (Section.SKILLS, Section.GEAR)
        found = (entries.UNKNOWN_ITEM if is_list else entries.UNKNOWN).match(text)
        if found and not entries.is_sentence(found[0]) and self.section is not Section.PROSE:
            return _Entry(found[0])
        if self.section is Section.SKILLS:
            self.section = Section.PROSE
        return _Entry(text)

    def _opening(self, line: str) -> _Entry:
        """The name, and a description such as `A wary smuggler (grade 5; 5d6)`."""
        grade = re.search(rf"(?i)(\(|\b)grade:? (\d+)\b(?:(?:[;,] ?| \()({DICE})\))?", line)
        if grade and (grade[1] or not entries.is_sentence(line)):
            self.findings.add(stats.GRADE_STAT, grade[2])
            if grade[3]:
                self.findings.add(stats.CAP, grade[3])
        if cap := re.search(rf"(?i)(?<!\d )(?<!\d)\(({DICE})\)\.?$", line):
            self.findings.add(stats.CAP, cap[1])
        if entries.describes_creature(line) and (self.name or "sentient" in line):
            self.monster = True
        elif not self.name:
            self.name = entries.name_in(line)
        return _Entry(line, is_understood=True, name=line)
