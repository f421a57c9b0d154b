"""The Quickstart's five ready colonists, by their roles."""

from typing import NamedTuple

from tableside.rules.colonist.tables import Attribute, Skill

_POINTS = (30, 20, 10)


class ReadyColonist(NamedTuple):
    """`best` are its skills, from the highest. The trait and weapons have the book's names."""

    role: str
    vigor: int
    dexterity: int
    mind: int
    spirit: int
    best: tuple[Skill, Skill, Skill]
    trait: str
    weapons: tuple[str, ...] = ()

    @property
    def attributes(self) -> dict[Attribute, int]:
        return {attribute: getattr(self, attribute) for attribute in Attribute}

    @property
    def skills(self) -> dict[Skill, int]:
        return dict(zip(self.best, _POINTS, strict=True))


READY = {
    each.role: each
    for each in (
        ReadyColonist(
            "Builder",
            2,
            0,
            1,
            -1,
            (Skill.CONSTRUCTION, Skill.SHOOTING, Skill.MEDICAL),
            "Tough",
            ("Knife",),
        ),
        ReadyColonist(
            "Medic", 0, -1, 2, 1, (Skill.MEDICAL, Skill.COOKING, Skill.SOCIAL), "Iron-Willed"
        ),
        ReadyColonist(
            "Hunter",
            1,
            2,
            0,
            -1,
            (Skill.SHOOTING, Skill.ANIMALS, Skill.MELEE),
            "Bloodlust",
            ("Bolt-action rifle", "Knife"),
        ),
        ReadyColonist(
            "Talker",
            -1,
            0,
            1,
            2,
            (Skill.SOCIAL, Skill.CRAFTING, Skill.COOKING),
            "Kind",
            ("Revolver",),
        ),
        ReadyColonist(
            "Researcher",
            -1,
            1,
            2,
            0,
            (Skill.INTELLECTUAL, Skill.CRAFTING, Skill.SHOOTING),
            "Nervous",
        ),
    )
}
