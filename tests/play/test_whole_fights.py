"""A fight of each game on one phone, from its set-up to its end."""

from tableside.core.model.table import Table
from tableside.core.play import cast
from tests.games.woin.texts import LURKER, STALKER
from tests.support.fights import Counting, pool_fight, raid
from tests.support.tables import archer


def test_a_raid_is_played_to_its_end_and_cleared():
    player = raid(["Builder", "Hunter"], {"Boomalope": 1, "Megascarab": 1})
    injuries = [each for each in player.whole_table.entries if each.current.kind == "injury"]
    assert injuries
    assert all(each.changes for each in injuries)
    assert player.taps_an_attack <= 3.5
    player.tap("Board").tap("Clear the enemies")
    assert [(each.name, each.has_acted) for each in player.app.cast] == [
        ("Builder", False),
        ("Hunter", False),
    ]


def test_pasted_monsters_are_fought_to_the_end():
    party = map(archer, ("Kara", "Mira", "Bron", "Una", "Vik"))
    player = Counting("#pool", cast.joined(Table(), *party))
    pool_fight(player.paste(f"{STALKER}\n{LURKER}").tap("Import").open("#pool"))
    assert player.taps_an_attack <= 4.2
    player.tap("Board").tap("End the fight")
    assert {each.initiative for each in player.app.cast} == {None}
    assert [each.state for each in player.app.cast if each.is_enemy] == ["down", "down"]
