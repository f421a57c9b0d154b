"""The Colonist check: two d10, three tiers."""

from tableside.rules.colonist.check import Check, CheckResult, Mode, Outcome, StoryDie
from tableside.rules.colonist.edges import Leaning
from tableside.rules.colonist.panic import Break, PanicCheck, PanicResult
from tableside.rules.colonist.tables import Attribute, Skill, Tier

__all__ = [
    "Attribute",
    "Break",
    "Check",
    "CheckResult",
    "Leaning",
    "Mode",
    "Outcome",
    "PanicCheck",
    "PanicResult",
    "Skill",
    "StoryDie",
    "Tier",
]
