"""The context of a check: a victim, a patient, the stockpile and projects."""

from collections.abc import Mapping
from typing import TypeAlias

from tableside.core.model.contexts import TARGET
from tableside.core.model.records import EMPTY, WORD, DictOf
from tableside.core.model.state import Intent
from tableside.games.colonist.characters.sheet import Colonist
from tableside.games.colonist.combat.attacks import OUT_OF_RANGE_FLAG
from tableside.games.colonist.work.colony import Workplace
from tableside.rules.colonist import Check
from tableside.rules.colonist.gear import Cover
from tableside.rules.fields import Flag, Integer, ListOf


class CheckContext(Workplace):
    """The targets of a check, and the circumstances of its throw, which a Fix needs again."""

    # The roller's conditions, and whether the check was their turn in a fight.
    conditions: Mapping[str, int] = DictOf("Conditions", WORD, Integer("A count", 0, 99)).default(
        EMPTY
    )
    acted: bool = Flag("Acted").default(False)
    # Ruling 20: whether a Twist gives its Inspiration unasked. It does not without a character.
    pays_twist: bool = Flag("Pays a Twist").default(False)
    cover: int = Integer("Cover", 0, len(Cover) - 1).default(0)
    out_of_band: bool = OUT_OF_RANGE_FLAG.default(False)
    # Whether an Undo could turn the check back into Cooking. The end of a day must close it then.
    has_cooked: bool = Flag("Has cooked").default(False)
    patient: str = TARGET.default("")
    # Whether anyone on this phone had a wound, so that a check with no patient may be a slip.
    has_wounded: bool = Flag("Has wounded").default(False)
    # The patient's wounds, in the order that they are tended.
    wounds: tuple[str, ...] = ListOf("Wounds", WORD, 99).default(())


CheckIntent: TypeAlias = Intent[Check, Colonist, CheckContext]
