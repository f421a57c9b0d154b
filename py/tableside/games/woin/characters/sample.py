"""A character to try the game with."""

from tableside.core.model.records import new_id
from tableside.core.model.state import App
from tableside.core.play import cast
from tableside.core.play.actions import command
from tableside.games.woin.characters.items import NamedCheck, Skill
from tableside.games.woin.characters.sheet import Adventurer


def sample() -> Adventurer:
    bows, stealth, tracking = (
        Skill(id=new_id()).but(name=name, rating=score)
        for name, score in (("Bows", 6), ("Stealth", 3), ("Tracking", 1))
    )
    longbow = {"gear": "high", "attack": True, "damage": "3d6+2", "defense": "ranged"}
    checks = (
        NamedCheck(id=new_id(), name=name, skill=skill.id).but(attribute=attribute, **more)
        for name, attribute, skill, more in (
            ("Longbow", "agi", bows, longbow),
            ("Sneak", "agi", stealth, {}),
            ("Track", "int", tracking, {}),
        )
    )
    scores = {"str": 4, "agi": 10, "end": 6, "int": 7, "log": 3, "wil": 5, "cha": 4, "luc": 6}
    kara = Adventurer(
        id=new_id(), name="Kara", skills=(bows, stealth, tracking), checks=tuple(checks)
    )
    defenses = {"melee": 14, "ranged": 18, "mental": 11, "vital": 11}
    return kara.but(attributes=scores | {"rep": 2, "mag": 0}, health=22, soak=2, defenses=defenses)


@command
def try_sample(app: App) -> App:
    adventurer = sample()
    return cast.choose.run(app.put(adventurer), adventurer.id)
