"""Damage or healing that was called across the table, for the characters of any game."""

import re
from collections.abc import Sequence

from tableside.core import journal, rolls
from tableside.core.actions import field_command
from tableside.core.characters import Character
from tableside.core.state import App
from tableside.rules.dice import Source
from tableside.rules.fields import Described, Flag, InputError, Whole, tidy

_WITH_UNIT = r"(\d+) *(?:points?(?: of)? *)?(?:damage|dmg|hp|hit points?|health|healing)?[.!]?"


class _Amount(Whole):
    """A number that may be typed as it was called, such as "9 damage"."""

    def parse(self, value: object) -> int | None:
        if isinstance(value, str) and (called := re.fullmatch(_WITH_UNIT, tidy(value))):
            value = called[1]
        return super().parse(value)


CALLED = _Amount("The amount", 0, 9999)
PIERCING = Whole("Piercing", 0, 100)


class Harm(Described):
    """A number that was `called`, and how much of it was `stopped`. It throws no dice."""

    called: int = CALLED.default(0)
    stopped: int = Whole("Stopped", 0, CALLED.high).default(0)
    healing: bool = Flag("Healing").default(False)

    @property
    def title(self) -> str:
        return "Healing" if self.healing else "Called damage"

    @property
    def total(self) -> int:
        return max(self.called - self.stopped, 0)

    @property
    def faces(self) -> tuple[int, ...]:
        return ()

    @property
    def verdict(self) -> str:
        return "healed" if self.healing else "damage"

    @property
    def working(self) -> str:
        return (
            f"{self.called} called, {self.stopped} stopped"
            if self.stopped
            else f"{self.called} called"
        )

    def roll(self, source: Source = None) -> "Harm":
        return self

    def read(self, dice: Sequence[int] | str) -> "Harm":
        return self

    def __str__(self) -> str:
        return f"{self.total} {self.verdict} ({self.working})"


def _logged(app: App, character: Character, harm: Harm) -> App:
    if character.most_hp is None:
        raise InputError(f"{character.title} has no {character.HP_LABEL} on the sheet yet.")
    app, entry = journal.begin(app, app.games.kind("harm"), harm, character)
    fate = next(filter(None, map(character.fate, entry.changes)), "")
    return rolls.announce(app, entry, fate)


@field_command
def take_damage(app: App, value: str, who: str, piercing: str) -> App:
    character, called = app.table.require(who, Character), CALLED.read(value)
    taken = character.damage_taken(called, PIERCING.read(piercing))
    return _logged(app, character, Harm(called=called, stopped=called - taken))


@field_command
def heal(app: App, value: str, who: str) -> App:
    return _logged(
        app, app.table.require(who, Character), Harm(called=CALLED.read(value), healing=True)
    )
