"""A colonist's seat, and the check that it comes to."""

from collections.abc import Mapping
from typing import Any, Self

from tableside.core.characters import Character, Seat
from tableside.core.records import EMPTY, SomeOf, vars_of
from tableside.core.state import expect
from tableside.core.table import Table
from tableside.games.colonist.sheet import Colonist, influences
from tableside.rules.colonist import Attribute, Check, Skill
from tableside.rules.fields import Choice, Described, Maybe

# What a GM's call decides, besides the skill.
CALLED = ("edges", "banes", "mode", "bonus", "dc", "label")


class ColonistSeat(Seat):
    KIND = "colonist-seat"
    SITUATION = Check.SITUATION

    skill: Skill | None = Maybe(Choice("Skill", Skill)).default(None)
    uses: Attribute | None = Maybe(Choice("Attribute used", Attribute)).default(None)
    edits: Mapping[str, Any] = SomeOf("Edits", Check).default(EMPTY)

    def setup(self, table: Table, sheet: Character, call: Described | None) -> Check:
        colonist = expect(Colonist, sheet)
        check = Check(skill=self.skill, uses=self.uses)
        fields: dict[str, Any] = {
            "influences": influences(colonist.effects, check),
            **colonist.numbers(check),
            **(vars_of(call, *CALLED) if call else {}),
            **self.edits,
        }
        return check.but(**fields)

    def answering(self, sheet: Character, call: Described) -> Self:
        asked = expect(Check, call)
        if asked.tested is None:
            return self.without_edits(*CALLED)
        return self.but(skill=asked.skill, uses=asked.uses, edits={})
