"""A ready-made character for each game."""

from tableside.rules.colonist import Attribute, Skill
from tableside.table.adventurers import Adventurer, NamedCheck, Training
from tableside.table.colonists import Colonist
from tableside.table.records import new_id


def colonist() -> Colonist:
    return Colonist(
        id=new_id(),
        name="Viper",
        attributes=dict(zip(Attribute, (2, 1, 0, -1), strict=True)),
        skills=dict(zip(Skill, (25, 4, 12, 10, 8, 20, 6, 14, 3, 0, 2, 9), strict=True)),
        inspiration=1,
    )


def adventurer() -> Adventurer:
    bows, stealth, tracking = (
        Training(id=new_id()).but(name=name, rating=score)
        for name, score in (("Bows", 6), ("Stealth", 3), ("Tracking", 1))
    )
    checks = (
        NamedCheck(id=new_id(), name=name, skill=skill.id).but(attribute=attribute, **rest)
        for name, attribute, skill, rest in (
            ("Longbow", "agi", bows, {"gear": "high", "attack": True, "damage": "3d6+2"}),
            ("Sneak", "agi", stealth, {}),
            ("Track", "int", tracking, {}),
        )
    )
    scores = {"str": 4, "agi": 10, "end": 6, "int": 7, "log": 3, "wil": 5, "cha": 4, "luc": 6}
    return Adventurer(
        id=new_id(), name="Kara", skills=(bows, stealth, tracking), checks=tuple(checks), luck=3
    ).but(attributes=scores | {"rep": 2, "mag": 0})
