"""From pasted text to a sheet in the cast."""

import pytest

from tableside.games.woin.pasted.reader import LONGEST_TEXT
from tests.games.woin.texts import LURKER, ROOK, STALKER, TALLY, WREN
from tests.support.player import Player


def pasted(text):
    player = Player("#pool").open("#characters").tap("Paste a character")
    return player.hand_in(text, "Open what I pasted")


@pytest.mark.parametrize(
    ("text", "name"), [(ROOK, "Rook"), (TALLY, "Tally"), (STALKER, "Marsh stalker")]
)
def test_import_works_with_nothing_changed(text, name):
    player = pasted(text)
    assert not player.app.cast
    player.tap("Import").open("#pool").reload()
    assert [each.title for each in player.app.cast] == [name]
    assert player.roll().total


def test_the_page_for_imports_reads_a_character_from_the_other_game():
    player = Player("#check").paste(ROOK).tap("Import")
    assert player.app.game.key == "pool"
    assert player.sheet().hp == 20


@pytest.mark.parametrize(
    "extra",
    [
        "[url=https://forum.example/]Our table[/url]",
        "From https://forum.example/threads/12#post-34",
        "https://forum.example/threads/12#post?page=2",
    ],
)
def test_an_address_in_the_text_does_not_hide_the_character(extra):
    assert Player("#pool").paste(f"{ROOK}\n{extra}").tap("Import").sheet().name == "Rook"


def test_the_preview_shows_what_was_read_and_what_the_notes_keep():
    player = pasted(ROOK.replace("Health: 20", "Health: 20 or 24"))
    assert "AGI 4d6" in player.words("read-1")
    assert "Piloting 3d6" in player.words("read-1")
    assert "HEALTH" not in player.words("read-1")
    assert "Health: 20 or 24" in player.words("unread-1")
    assert player.tap("Import").sheet().health is None


def test_a_missing_grade_is_asked_for():
    player = pasted(ROOK)
    assert player.value("Grade") == "5"
    assert player.type("Grade", 8).tap("Import").sheet().grade == 8
    assert not pasted(STALKER).sees("Grade")
    assert not pasted(ROOK.replace("smuggler", "smuggler (grade 7)")).sees("Grade")


def test_a_printed_cap_suggests_the_grade_and_then_follows_it():
    sheet = pasted(ROOK.replace("smuggler", "smuggler (7d6)")).tap("Import").sheet()
    assert (sheet.grade, sheet.cap) == (8, None)


def test_a_refused_grade_holds_the_import_back():
    player = pasted(ROOK).type("Grade", "many").tap("Import")
    assert "Grade" in player.alert
    assert not player.app.cast


def test_initiative_is_a_printed_pool_that_is_not_capped_again():
    assert pasted(ROOK).tap("Import").open("#pool").tap("Initiative").dice_to_throw == 6


def test_a_stat_block_is_a_monster_with_its_attacks():
    player = pasted(STALKER).pick("Claws meets", "Ranged").tap("Import").open("#pool")
    sheet = player.sheet()
    assert (sheet.monster, sheet.cap, sheet.hp, sheet.soak) == (True, 6, 30, 5)
    assert [each.defense for each in sheet.checks if each.attack] == ["melee", "ranged"]
    assert (player.dice_to_throw, str(player.setup.damage)) == (6, "3d6+5")


def test_skills_past_the_limit_are_kept_in_the_notes():
    names = [f"lore {first}{second}" for first in "abcdefgh" for second in "klmnopqr"]
    player = pasted("Sage\nLOG 10\nSkills\n" + "\n".join(f"{name} 1" for name in names))
    assert names[-1] in player.words("unread-1")
    assert len(player.tap("Import").sheet().skills) == 60


@pytest.mark.parametrize(
    ("text", "message"),
    [(" ", "into the box"), ("Hello there", "No character"), ("x" * (LONGEST_TEXT + 1), "at most")],
    ids=["empty", "no sheet", "too long"],
)
def test_other_text_is_refused_with_its_cause(text, message):
    assert message in pasted(text).alert


def test_cancel_adds_nobody():
    assert not pasted(ROOK).tap("Cancel").app.cast


def test_what_was_not_understood_is_shown_and_goes_into_the_notes():
    player = pasted(LURKER)
    assert "Kept in the notes" in player.text
    shown = player.words("notes-1") + player.words("unread-1")
    assert "SPEED 7" in shown
    assert player.words("unread-1").startswith("Drop. It adds +2d6")
    notes = player.tap("Import").sheet().notes.splitlines()
    assert len(notes) == 8
    assert all(line in shown for line in notes)


def test_perception_is_a_printed_pool():
    assert pasted(LURKER).tap("Import").open("#pool").tap("Perception").dice_to_throw == 5


def test_an_attack_with_no_damage_is_kept():
    player = pasted(LURKER).tap("Import").open("#pool").tap("Ash cloud")
    assert (player.dice_to_throw, player.setup.attack, player.setup.damage) == (6, True, None)


@pytest.mark.parametrize(
    ("weapon", "proposal", "dice", "damage"),
    [
        ("flare pistol", ("agi", "pistols", "ranged"), 5, "2d6+1"),
        ("diving knife", ("str", "knives", "melee"), 5, "2d6"),
    ],
)
def test_a_weapon_is_an_attack_with_its_skill(weapon, proposal, dice, damage):
    player = pasted(WREN)
    uses, skill, meets = (player.value(f"{weapon} {each}") for each in ("uses", "skill", "meets"))
    player.tap("Import").open("#pool").tap(weapon)
    assert (uses, player.sheet().skill(skill).name, meets) == proposal
    assert (player.dice_to_throw, str(player.setup.damage)) == (dice, damage)


def test_a_proposal_can_be_changed():
    player = pasted(WREN).pick("diving knife uses", "AGI").pick("diving knife skill", "None")
    assert player.tap("Import").open("#pool").tap("diving knife").dice_to_throw == 2


def test_the_preview_asks_for_what_a_fight_needs_and_for_nothing_else():
    assert not any(map(pasted(LURKER).sees, ("HEALTH", "SOAK", "MENTAL DEFENSE", "Add an attack")))
    player = pasted(TALLY).type("HEALTH", 12).type("SOAK", 2).type("MELEE DEFENSE", 11)
    sheet = player.tap("Add an attack").type("Attack damage", "2d6").tap("Import").sheet()
    assert (sheet.hp, sheet.soak, sheet.defenses) == (12, 2, {"melee": 11})
    assert [(each.attribute, str(each.damage)) for each in sheet.checks] == [("str", "2d6")]


def test_two_stat_blocks_are_two_creatures():
    player = pasted(STALKER + LURKER).type("Name", "Sooty").tap("Import")
    assert [(each.name, each.hp) for each in player.app.cast] == [
        ("Marsh stalker", 30),
        ("Sooty", 24),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [(STALKER * 61, "60 characters at most"), (ROOK + "It is so.\n" * 2100, "20,000 characters")],
    ids=["creatures", "notes"],
)
def test_a_paste_that_would_not_fit_is_refused(text, message):
    player = pasted(text)
    assert message in player.alert
    assert player.sees("Open what I pasted")


def test_the_preview_counts_the_lines_that_were_not_read():
    assert "Not read" not in pasted(STALKER).text
    player = pasted(STALKER + "Weak to fire (1d6)\n" + LURKER)
    assert "Not read in full: 2 lines" in player.words("unread")
    assert player.words("unread-1") == "Weak to fire (1d6)"


def test_a_weapons_quality_adds_its_dice():
    text = "Grade 9\nAGI 4 (2d6)\nSkills bows 5 (2d6)\nGear: exceptional longbow (2d6+2 piercing)"
    player = pasted(text)
    assert "exceptional longbow 6d6" in player.words("read-1")
    assert player.tap("Import").open("#pool").dice_to_throw == 6


def test_an_attack_may_meet_vital_defense():
    player = pasted(STALKER + "Venom 4d6 vital (1d6 poison damage)")
    assert "Venom 4d6, 1d6 damage, against VITAL DEFENSE" in player.words("read-1")


MIXED = "Heron\nHEALTH 12\nOtter\nSOAK 2\nBite 3d6 (1d6 damage)"


def test_one_creature_is_split_in_two_and_keeps_its_corrections():
    player = pasted(MIXED).type("Name", "Egret").pick("Split in two", "Otter").tap("Import")
    sheets = [(each.name, each.health, each.soak, len(each.checks)) for each in player.app.cast]
    assert sorted(sheets) == [("Egret", 12, 0, 0), ("Otter", None, 2, 1)]


def test_a_join_takes_back_a_split():
    player = pasted(MIXED).pick("Bite meets", "Ranged").pick("Split in two", "Otter")
    sheet = player.tap("Join to Heron").tap("Import").sheet()
    assert (sheet.name, sheet.health, sheet.soak, sheet.notes) == ("Heron", 12, 2, "Otter")
    assert (len(player.app.cast), sheet.checks[0].defense) == (1, "ranged")


def test_a_join_lists_the_numbers_that_disagree():
    player = pasted("Imp\nHEALTH 9\nOgre\nHEALTH 40").tap("Join to Imp")
    assert "HEALTH is given as “9” and as “40”" in player.words("problems-1")
    assert player.value("HEALTH") == ""


def test_a_split_past_the_limit_is_refused():
    player = pasted("Imp\nHEALTH 9\n" * 60).pick("Split in two", "HEALTH")
    assert "60 characters at most" in player.alert


def test_a_stat_block_can_be_a_players_character_and_the_reverse():
    sheet = pasted(STALKER).tap("Monster").type("Grade", 7).tap("Import").sheet()
    assert (sheet.monster, sheet.grade, sheet.cap) == (False, 7, None)
    assert pasted(ROOK).tap("Monster").tap("Import").sheet().monster


def test_a_stat_with_foreign_words_after_it_is_listed():
    player = pasted("Bear\nHEALTH 40\nMELEE DEFENSE 18; VITAL DEFENSE 14 Медведь")
    assert player.words("unread-1") == "VITAL DEFENSE 14 Медведь"
