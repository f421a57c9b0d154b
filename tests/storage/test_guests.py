"""Show the GM: a player's numbers reach their row on the GM's board."""

import json

import pytest
import segno

from tableside.core.model.characters import MOST_IN_PLAY
from tableside.core.play import guests
from tableside.core.text import packed
from tableside.ui.pages import scanner
from tests.storage.test_imports import bring, link_to, names
from tests.support.player import Player
from tests.support.tables import archer, called, colonist, editing, playing, status

SITE = "https://someone.github.io/tableside/"
DEFENSES = {"melee": 14, "ranged": 12, "vital": 20}


def shown(player):
    """The link that Show the GM hands over, two taps from the roll screen."""
    player.open(f"#{player.app.game.key}").tap(player.sheet().title, within="cast")
    return player.tap("Show the GM").tap("Copy the link").request.text


@pytest.fixture
def builder():
    """Has 19 HP and is Tough."""
    player = Player("#characters").tap("Builder")
    player.app = player.app.put(player.sheet().but(armor=2))
    return player


@pytest.fixture
def kara():
    return playing(archer("Kara", defenses=DEFENSES, notes="A long story. " * 500))


def test_a_colonists_numbers_reach_the_board(builder):
    status(called(builder, 9)).pick("Add a condition", "Bleeding")
    own, gm = builder.sheet(), Player(shown(builder))
    guest = gm.sheet("Builder")
    assert (gm.app.screen.name, guest.guest, guest.id != own.id) == ("board", True, True)
    assert (guest.hp, guest.most_hp, guest.armor, guest.is_tough) == (own.hp, 19, 2, True)
    assert (guest.conditions, guest.skills, guest.weapons) == ({"Bleeding": 1}, {}, ())
    assert gm.reload().sheet("Builder") == guest


def test_an_adventurers_numbers_reach_the_board(kara):
    status(called(kara, 9)).hand_in("Burning", "Add")
    own, gm = kara.sheet(), Player(shown(kara))
    guest = gm.sheet("Kara")
    assert (gm.app.game.key, guest.hp, guest.health, guest.soak) == ("pool", own.hp, 22, own.soak)
    assert (guest.defenses, guest.conditions, guest.notes) == (DEFENSES, {"Burning": 1}, "")
    status(kara.open("#pool")).tap("Lift Burning")
    assert gm.open(shown(kara)).sheet("Kara").conditions == {}


@pytest.mark.parametrize("who", ["builder", "kara"])
def test_the_code_is_small(request, who):
    link = str(guests.link_for(request.getfixturevalue(who).sheet()))
    assert segno.make_qr(SITE + link).version <= 12


def test_the_scanner_and_a_paste_need_no_preview(builder):
    link, gm = shown(builder), Player("#board").tap("Scan a player")
    gm.app = scanner.scanned(gm.app, SITE + link)
    assert names(gm) == names(Player().paste(f"Here: {SITE}{link}")) == ["Builder"]


def test_a_second_scan_refreshes_the_row_and_leaves_its_turn(builder):
    gm = Player(shown(builder)).open("#characters").pick("Add enemies", "Warg").tap("× 1")
    key = gm.open("#board").tap("Has acted: Builder").sheet("Builder").id
    editing(called(builder.open("#check"), 40), "Builder").type("Name", "Marla")
    guest = gm.open(shown(builder)).sheet("Marla")
    assert (guest.id, guest.hp, guest.has_acted, len(gm.app.cast)) == (key, 0, True, 2)
    assert gm.tap("Undo").sheet("Builder").hp == 19


def test_a_death_is_shown_and_taken_back(builder):
    gm = Player(shown(called(called(builder, 40), 40)))
    assert gm.sheet("Builder").is_dead
    assert not gm.open(shown(builder.open("#check").undo())).sheet("Builder").is_dead


def test_a_row_that_has_only_a_name_is_filled(builder):
    gm = Player("#board").hand_in("builder", "Add")
    key = gm.sheet("builder").id
    assert [(it.id, it.armor) for it in gm.open(shown(builder)).app.cast] == [(key, 2)]


def test_two_players_of_one_name_have_a_row_each(builder):
    other, gm = Player("#characters").tap("Builder"), Player(shown(builder))
    gm.open(shown(other)).open(shown(called(other.open("#check"), 40))).open(shown(builder))
    assert [(it.name, it.hp) for it in gm.app.cast] == [("Builder", 19), ("Builder (2)", 0)]


def test_a_whole_sheet_is_never_replaced_by_its_guest(builder):
    own, link = builder.sheet(), shown(builder)
    assert "nothing has changed" in builder.open(link).alert
    builder.paste(Player(link).backup())
    assert not builder.sees("What to do")
    assert builder.accept_import().sheet("Builder") == own


def test_a_whole_characters_link_offers_to_fill_their_row(kara):
    gm = Player("#board?game=pool").hand_in("Kara", "Add").open(link_to(kara, "Kara"))
    assert "Their row gains these numbers" in gm.text
    (guest,) = gm.accept_import().app.cast
    assert (guest.name, guest.guest, guest.defenses) == ("Kara", True, DEFENSES)
    assert guest.id != kara.sheet().id
    assert gm.open(shown(called(kara, 9))).sheet("Kara").hp == kara.sheet().hp


def test_a_filled_row_reaches_the_gms_other_device(kara):
    gm = Player("#board?game=pool").hand_in("Kara", "Add")
    tablet = bring(Player(), gm.backup())
    gm.open(link_to(kara, "Kara")).accept_import()
    assert bring(tablet, gm.backup()).sheet("Kara").defenses == DEFENSES


def test_a_full_board_refuses_a_new_row(builder):
    gm = playing(*(colonist(f"Hand {number}") for number in range(MOST_IN_PLAY)))
    assert f"{MOST_IN_PLAY} characters can be in play" in gm.open(shown(builder)).alert


NUMBERS = {"game": "check", "origin": "0" * 20, "name": "Eve"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[" * 5000, "damaged"),
        ("{", "damaged"),
        ("{}", "damaged"),
        ("7", "must be a JSON object"),
        (json.dumps(NUMBERS | {"game": "chess"}), "Game must be"),
        (json.dumps(NUMBERS | {"fields": {"armor": -1}}), "Armor must be"),
        (json.dumps(NUMBERS | {"fields": {"guest": False}}), "no field"),
    ],
)
def test_a_bad_link_names_its_fault_and_changes_nothing(text, cause):
    gm = Player(f"#guest?data={packed.pack(text)}")
    assert (cause in gm.alert, gm.table.records) == (True, {})


def test_a_cut_link_says_so(builder):
    assert "cut short" in Player(shown(builder)[:-9]).alert


def test_a_code_too_dense_to_scan_gives_way_to_its_link():
    notes = "".join(chr(0x21 + number**3 % 9973 % 90) for number in range(2000))
    player = playing(archer("Kara", notes=notes))
    player.open(f"#share?id={player.sheet().id}")
    assert ("Share the link instead" in player.words("code"), player.sees("Share the link")) == (
        1,
        1,
    )


def test_a_gm_hands_a_character_to_their_phone_and_takes_them_back(builder):
    link = shown(builder)
    builder.open("#characters").tap("Medic")
    editing(builder, "Builder").tap("Rolls on another phone")
    assert builder.sheet().name == "Medic"
    assert builder.open(link).words("notice").startswith("Builder is up to date.")
    editing(builder, "Builder").tap("Rolls on another phone")
    assert called(builder.open("#board"), 5, on="Builder").sheet("Builder").hp == 17
