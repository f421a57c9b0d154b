"""Mental attacks, immune defenses, VULN and IMMUNE (ruling 10)."""

import pytest

from tests.games.woin.texts import LURKER, STALKER
from tests.support.player import Player
from tests.support.tables import editing, from_log, reading


@pytest.fixture
def player():
    """The lurker, who is in use, wails at 4d6 for 3d6 of psychic damage. Both have SOAK 5."""
    twin = LURKER.replace("Chimney lurker", "Twin")
    return Player("#pool").paste(LURKER + STALKER + twin).tap("Import").open("#pool").tap("Wail")


def test_a_psychic_attack_meets_mental_defense_and_no_soak(player):
    player.pick("Target", "Marsh stalker")
    assert (player.setup.target, player.setup.soak) == (11, 0)
    assert player.roll(3, 3, 3, 3).tap("Damage", 2, 2, 2).sheet("Marsh stalker").hp == 24


def test_a_soak_can_be_set_for_one_psychic_hit(player):
    player.pick("Target", "Marsh stalker").roll(3, 3, 3, 3).tap("Adjust")
    player.type("SOAK for this hit", 4).tap("Damage", 2, 2, 2)
    assert player.sheet("Marsh stalker").hp == 28


def test_an_attack_on_an_immune_defense_says_so_and_harms_nobody(player):
    assert player.pick("Target", "Twin").words("odds") == "Twin is immune to mental attacks."
    assert "No effect" in player.roll(6, 6, 6, 6).words("result")
    assert not player.sees("Damage")


def test_a_fix_onto_an_immune_victim_takes_the_damage_back(player):
    attack = player.pick("Target", "Marsh stalker").roll(3, 3, 3, 3).entry
    player.tap("Damage", 2, 2, 2)
    from_log(player, attack, "Reopen").tap("Fix").pick("Target", "Twin")
    assert "immune" in player.words("odds")
    player.tap("Apply fix")
    assert (player.sheet("Marsh stalker").hp, player.sheet("Twin").hp) == (30, 24)


def test_a_fix_off_an_immune_victim_offers_the_damage(player):
    player.pick("Target", "Twin").roll(3, 3, 3, 3).tap("Fix").pick("Target", "Marsh stalker")
    assert player.tap("Apply fix").tap("Damage", 2, 2, 2).sheet("Marsh stalker").hp == 24


def test_the_sheet_shows_an_immune_defense(player):
    assert "Mental immune" in reading(player).words("defenses")


def test_vuln_and_immune_show_where_damage_is_rolled_or_entered(player):
    remark = "VULN 2d6 cold; IMMUNE fire, smoke"
    player.tap("Rake").pick("Target", "Twin").roll(4, 4, 4, 4, 4)
    assert remark in player.words("pool-size")
    assert remark in player.tap("Adjust").words("panel")
    assert remark in player.tap("Hit points of").words("panel")


def test_they_are_edited_on_the_sheet(player):
    editing(player, "Twin").type("VULN", "").type("IMMUNE", "acid")
    twin = player.tap("Immune to mental").tap("Immune to ranged").reload().sheet("Twin")
    assert (twin.damage_remark, twin.immune_defenses) == ("IMMUNE acid", ("ranged",))
