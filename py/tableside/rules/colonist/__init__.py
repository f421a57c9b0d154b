"""The Colonist check: two d10, three tiers.

The modules `gear`, `enemies`, `traits`, `fights` and `work` hold the rest of the game. A plain
check does not need them, so they are not imported here.
"""

from tableside.rules.colonist.check import Check, CheckResult
from tableside.rules.colonist.damage import Hit, max_hp
from tableside.rules.colonist.dice import Mode, Outcome, StoryDie, Term
from tableside.rules.colonist.edges import NetEdge
from tableside.rules.colonist.influences import Influence
from tableside.rules.colonist.panic import (
    Break,
    PanicCheck,
    PanicResult,
    ReliefResult,
    StressRelief,
)
from tableside.rules.colonist.tables import Attribute, Skill, Tier
from tableside.rules.colonist.yields import USES, Resource, Use, Yield

__all__ = [
    "USES",
    "Attribute",
    "Break",
    "Check",
    "CheckResult",
    "Hit",
    "Influence",
    "Mode",
    "NetEdge",
    "Outcome",
    "PanicCheck",
    "PanicResult",
    "ReliefResult",
    "Resource",
    "Skill",
    "StoryDie",
    "StressRelief",
    "Term",
    "Tier",
    "Use",
    "Yield",
    "max_hp",
]
