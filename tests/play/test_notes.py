"""The notes on a character."""

from random import Random

import pytest

from tableside.core.model.characters import NOTES
from tableside.games import GAMES
from tableside.storage.moving import backup
from tests.support.player import Player
from tests.support.tables import archer, colonist, editing, monster, playing

LINES = "Owes Bo 3 meals.\n\n  </textarea><b>Afraid</b> of &amp; [i]bees[/i]"
# Random characters of four bytes each are the most that a link can have to carry.
LONGEST = "".join(map(chr, Random(1).choices(range(0x20000, 0x2A000), k=NOTES.longest)))


@pytest.mark.parametrize("make", [colonist, archer, monster])
def test_notes_are_saved_as_text_and_are_one_tap_from_the_roll_screen(make):
    player = playing(make("Ada"))
    assert "Notes" not in player.tap("Ada", within="cast").text
    editing(player, "Ada").type("Notes", LINES.replace("\n", "\r\n")).tap("Done").reload()
    assert LINES in player.tap("Ada", within="cast").words("read-notes")
    player.tap("Back")
    assert player.use(player.screen.by_id("counters")).value("Notes") == LINES
    assert player.type("Notes", "Paid.").sheet().notes == "Paid."


@pytest.mark.parametrize("game", ["#check", "#pool"])
def test_someone_with_no_character_sees_nothing_of_them(game):
    assert "Notes" not in Player(game).text


@pytest.mark.parametrize("notes", [LINES, LONGEST, '"' * NOTES.longest], ids=len)
def test_notes_travel_in_a_backup_and_in_a_link(notes):
    ada = archer("Ada", notes=notes)
    assert backup.read(GAMES, backup.write(playing(ada).table)).records[ada.id].notes == notes
    assert Player(str(backup.to_link(ada))).accept_import().sheet("Ada").notes == notes


def test_a_sheet_that_is_too_long_for_a_code_says_so_and_offers_the_link():
    player = editing(playing(archer("Ada", notes=LONGEST)), "Ada").tap("Send a copy")
    assert "too much for a QR code" in player.words("code")
    assert player.sees("Share the link")


def test_an_import_names_long_notes_that_differ_and_does_not_print_them():
    ada = archer("Ada")
    player = playing(ada).open(str(backup.to_link(ada.but(notes=LONGEST))))
    assert "changes: Notes added." in player.text
    assert LONGEST[:50] not in player.text


def test_notes_past_the_limit_are_refused_while_they_are_typed_and_stay_in_the_field():
    player = editing(playing(archer("Ada", notes="Kept")), "Ada")
    control, typed = player.control("Notes")["data-do"], LONGEST + "!"
    player.send(control, typed, is_draft=True)
    assert player.alert == "Notes hold 20,000 characters at most, not 20,001."
    assert (player.app.refused_text, player.sheet().notes) == ({control: typed}, "Kept")
    assert player.tap("Done").sees("Notes")


def test_a_copy_of_a_monster_has_its_notes():
    player = editing(playing(monster("Imp", notes=LINES)), "Imp").pick("Add copies", 2)
    assert [each.notes for each in player.app.cast] == [LINES, LINES]
