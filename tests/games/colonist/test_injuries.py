"""A Major Injury stays on its victim, and counts in the right rolls and no others."""

import pytest

from tableside.rules.colonist import Attribute, Mode, Skill
from tests.support.colonies import shooter
from tests.support.tables import called, colonist, from_log, playing, status

HANDIWORK = ("shooting", "crafting", "medical")


@pytest.fixture
def hit():
    """Ada's Triumph has taken Bo from 15 HP to 11. Each of his skills is at +1."""
    bo = colonist("Bo", skills=dict.fromkeys(Skill, 10))
    player = playing(shooter("Ada", 2), bo, colonist("Cy"))
    return player.tap("Shooting").pick("Victim", "Bo").roll(9, 9)


def checks(player):
    """What bears on each check that the character in use can make."""
    found = {skill.value: player.tap(skill.title(), within="skills").setup for skill in Skill}
    player.tap("More")
    found |= {each.value: player.pick("Without a skill", each).setup for each in Attribute}
    player.tap("Close")
    return {name: (each.modifier, each.mix, each.odds()) for name, each in found.items()}


def banes(count, name, *places):
    return dict.fromkeys(places, f"{count} {'Bane' if count == 1 else 'Banes'} ({name})")


@pytest.mark.parametrize(
    ("faces", "name", "changed"),
    [
        *(((face,), "Bleeding", {}) for face in (1, 2, 3)),
        ((4,), "Stunned", {}),
        ((5,), "Slowed", {}),
        (
            (6,),
            "Concussion",
            dict.fromkeys(("plants", "medical", "intellectual", "mind"), "Concus"),
        ),
        ((7,), "Lung", banes(1, "Lung", "melee", "construction", "mining", "vigor")),
        ((8,), "Heart", {}),
        ((9,), "Eye or ear", banes(1, "Eye or ear", "shooting")),
        ((10, 1), "Lost hand", banes(1, "Lost hand", *HANDIWORK)),
        ((10, 2), "Lost arm", banes(2, "Lost arm ×2", *HANDIWORK)),
        ((10, 3), "Lost leg", {}),
    ],
)
def test_each_injury_changes_the_right_rolls_and_no_others(hit, faces, name, changed):
    before = checks(hit.choose("Bo"))
    hit.choose("Ada").tap("Injury", *faces).reload()
    assert (hit.sheet("Bo").conditions, hit.sheet("Ada").conditions) == ({name: 1}, {})
    assert hit.control("Bo", within="cast")["data-conditions"] == name.lower()
    after = checks(hit.choose("Bo"))
    assert {key for key in after if after[key] != before[key]} == changed.keys()
    for key, words in changed.items():
        assert words in after[key][1]
        assert after[key][2]["struggle"] > before[key][2]["struggle"]


def test_a_concussion_impairs_and_drops_the_skill(hit):
    hit.tap("Injury", 6).choose("Bo").tap("Medical +0").roll(9, 4, 3)
    assert hit.total == 7
    assert "Concussion" in hit.words("result")
    hit.tap("More").pick("Augmented or Impaired", Mode.AUGMENTED).tap("Close")
    assert hit.roll(9, 4).total == 13


def test_an_injury_is_named_in_the_working(hit):
    hit.tap("Injury", 7).choose("Bo").tap("Mining").roll(6, 6)
    assert hit.total == 11
    assert "Lung" in hit.words("result")


def test_a_fix_takes_the_conditions_as_they_were_at_the_throw(hit):
    hit.tap("Injury", 7).choose("Bo").tap("Social").roll(6, 6)
    status(hit).tap("Lift Lung").tap("Last roll").tap("Fix").tap("Mining").tap("Apply fix")
    assert hit.total == 11
    status(hit).pick("Add a condition", "Lost hand").tap("Last roll").tap("Fix").tap(
        "Crafting"
    ).tap("Apply fix")
    assert hit.total == 13


def test_a_severed_head_kills_until_the_triumph_is_fixed_away(hit):
    assert "Bo is dead" in hit.tap("Injury", 10, 4).words("result")
    assert hit.control("Bo", within="cast")["data-state"] == "dead"
    called(hit.open("#board"), 2, "Heal", on="Bo").tap("Back")
    hit.tap("Fix").type("Banes", 1).tap("Apply fix")
    assert (hit.sheet("Bo").state, hit.sheet("Bo").hp) == ("", 15)
    assert "Bo is no longer dead" in hit.words("notice")


def test_undoing_one_bleeding_leaves_the_later_one(hit):
    first = hit.entry
    hit.tap("Injury", 1).roll(9, 9).tap("Injury", 2)
    assert hit.sheet("Bo").condition_labels == ["Bleeding ×2"]
    assert from_log(hit, first, "Undo").sheet("Bo").condition_labels == ["Bleeding"]


def test_a_condition_is_added_and_lifted_by_hand_and_each_can_be_undone(hit):
    assert status(hit).pick("Add a condition", "Slowed").sheet().conditions == {"Slowed": 1}
    assert "has Slowed already" in status(hit).pick("Add a condition", "Slowed").alert
    assert hit.tap("Lift Slowed").sheet().conditions == {}
    assert hit.undo().sheet().conditions == {"Slowed": 1}


def test_a_player_rolls_their_own_injury():
    player = status(playing(colonist("Bo"))).pick("Add a condition", "A Major Injury", 9)
    assert player.sheet().conditions == {"Eye or ear": 1}


def test_an_injury_for_a_victim_on_another_phone_is_not_the_attackers():
    player = playing(shooter("Ada", 2)).tap("Shooting").roll(9, 9)
    assert not player.sees("Injury")
    assert player.tap("Share, undo").tap("Injury", 9).sheet().conditions == {}
    assert "1 Bane on Shooting" in player.words("result")


def test_the_scene_ends_only_what_belongs_to_it(hit):
    for name in ("Bleeding", "Stunned", "Slowed", "Concussion", "Lung"):
        status(hit).pick("Add a condition", name)
    hit.open("#scene").tap("End the scene")
    assert list(hit.sheet().conditions) == ["Bleeding", "Concussion", "Lung"]
    assert len(hit.tap("Undo").sheet().conditions) == 5


def test_melee_with_no_weapon_is_fists(hit):
    assert hit.tap("Melee").roll(7, 7).hook("damage") == "2"
    assert hit.sheet("Bo").hp == 9


def test_range_is_a_bane_for_one_shot_with_the_band_in_view(raid):
    assert "range: far" in raid.words("attack")
    assert raid.tap("Out of range").roll(5, 4).total == 11
    assert not raid.value("Out of range")
    assert raid.tap("Fix").tap("Out of range").tap("Apply fix").total == 13


def test_a_repeated_injury_stacks():
    player = playing(colonist("Bo", **{"Eye or ear": 2})).tap("Shooting")
    assert (player.setup.all_banes, player.roll(7, 7).hook("outcome")) == (2, "struggle")
