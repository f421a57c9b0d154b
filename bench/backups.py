"""What the phones hold. The scenes and the timings know the app only by its page."""

from pathlib import Path

from bench.thumb import rng
from tableside.core.model.records import new_id
from tableside.core.play import cast
from tableside.games.colonist.characters.sheet import CarriedWeapon
from tests.support.campaign import long_backup
from tests.support.tables import archer, colonist, monster, playing, set_count

COLONISTS = ("Ada", "Bo", "Cy", "Dee", "Eli")
RAIDERS = ("Raider 1", "Raider 2", "Raider 3")
ARCHERS = ("Kara", "Lio", "Mira", "Noor")
OGRES = ("Ogre 1", "Ogre 2", "Ogre 3", "Ogre 4")
# Whoever is hit has to outlast the run.
STURDY = 900
HITS_BETWEEN_HEALINGS = 50
ENEMIES_PER_FIGHT = 8


def _fighter(name, **fields):
    gun = CarriedWeapon(id=new_id(), name="Gun", damage=rng.randint(4, 6), ranged=True)
    skills = {"shooting": rng.randint(20, 30), "mining": rng.randint(10, 30)}
    return colonist(
        name, attributes={"dexterity": 3}, skills=skills, weapons=[gun], own_hp=STURDY, **fields
    )


def _raider(name):
    return _fighter(name, enemy=True, armor=rng.randint(0, 2))


def _ogre(name):
    # One die can hit it, since a trade may leave no more.
    defenses = {"melee": rng.randint(8, 14), "ranged": rng.randint(2, 5)}
    return monster(name, health=STURDY, soak=rng.randint(0, 5), defenses=defenses)


def _written(folder, name, text):
    file = Path(folder, f"{name}.json")
    file.write_text(text, "utf-8")
    return file


def table_of(folder, in_play):
    """So many in play in each game, eight at least, and a colony."""
    extras = [f"Extra {number}" for number in range(in_play - len(COLONISTS) - len(RAIDERS))]
    player = playing(
        *map(_fighter, COLONISTS),
        *map(_raider, (*RAIDERS, *extras)),
        *(archer(name, grade=rng.randint(5, 8), health=STURDY) for name in ARCHERS),
        *map(_ogre, (*OGRES, *extras)),
    )
    player.open("#colony").tap("Keep a colony").type("Food", 50)
    return _written(folder, f"table of {in_play}", player.backup())


def after_play(folder, first_roller, hits, cleared):
    """One roll by `first_roller`, so many enemies cleared, and so many hits on one raider."""
    shooter, raider = COLONISTS[0], RAIDERS[0]
    player = playing(_fighter(first_roller)).roll()
    for _ in range(cleared // ENEMIES_PER_FIGHT):
        player.open("#characters").pick("Add enemies", "Pirate Gunner")
        player.tap(f"× {ENEMIES_PER_FIGHT}").open("#characters").tap("Clear the enemies")
    table = cast.joined(player.open("#check").table, _fighter(shooter), _raider(raider))
    player.app = player.app._replace(table=table)
    player.choose(shooter).tap("Shooting").pick("Victim", raider)
    for _ in range(hits // HITS_BETWEEN_HEALINGS):
        # Drawing the screen for each roll would take minutes.
        roll = player.control("Roll")
        for _ in range(HITS_BETWEEN_HEALINGS):
            player.use(roll, faces=(rng.randint(7, 10), rng.randint(4, 9)))
        if int(player.control(raider, within="cast")["data-hp"]) > STURDY - HITS_BETWEEN_HEALINGS:
            raise RuntimeError(f"The rolls did not all hit {raider}. {player.alert}")
        set_count(player.choose(raider), "HP", STURDY).choose(shooter)
    return _written(folder, f"{hits} hits", player.backup())


def of_size(folder, size):
    """About this many bytes of rolls."""
    return _written(folder, "large", long_backup(2, 1000 * size // len(long_backup(2, 1000))))
