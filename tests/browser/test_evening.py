"""Whole stories, from one phone to another."""

import io

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.support.chromium import SMALL


def scanned(phone):
    phone("#code svg").wait_for()
    (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(phone.page.screenshot())))
    return code.text


def pool_evening(phone):
    phone.open("#pool").open("#characters").tap("New character").type("Name", "李 Kara").type(
        "AGI", "10"
    ).type("LUC", "6")
    phone.tap("Add a skill").type("Skill", "Bows").type("Score 1d6", "6").tap("Add a check")
    phone.type("Check", "Longbow").pick("Attribute", "AGI").pick("Skill", "Bows").tap("Attack")
    phone.type("Damage", "3d6").tap("Done").tap("Longbow")
    phone.pick("Target", "Difficult 16").tap("LUC: more").tap("Real dice")
    phone.roll().faces(4, 4, 4, 4, 4, 6, 2).says("Hit by 12").tap("Damage 3d6").faces(1, 2, 3)
    phone.open("#countdown").type("Name", "Fuse").roll().faces(6, 1, 2, 3)
    phone.open("#extended").type("Name", "Climb").roll().faces(6, 5, 4)


def colonist_evening(phone):
    phone.open("#check").open("#characters").tap("New colonist").type("Name", "Ash").type(
        "Vigor", "1"
    ).type("Mining", "20")
    phone.tap("Done").tap("Mining").roll().faces(5, 1).tap("Twist").tap("Take 1 Inspiration")
    phone.tap("Push").faces(1).roll().faces(3, 4)


def check_that_it_is_all_there(phone):
    phone.open("#check").says("Ash").says("Stress 1/6 Inspiration 1").says("Panic due")
    assert (phone.hook("total"), phone.button("Push").count(), len(phone.log())) == (
        "10",
        1,
        6,
    )
    assert phone.open("#pool").says("李 Kara").says("LUC 2/3").hook("total") == "6"
    phone.open("#countdown").says("Fuse: 3 dice left").open("#extended").says("Climb: 1/3 won")


def test_an_evening_survives_a_restart_and_a_move(new_phone, tmp_path):
    phone = new_phone(profile=tmp_path).start()
    pool_evening(phone)
    colonist_evening(phone)
    before = phone.export()
    phone.page.context.close()

    restarted = new_phone(profile=tmp_path).start()
    assert restarted.hook("total") == "10"
    check_that_it_is_all_there(restarted)
    assert restarted.export() == before

    moved = new_phone().start().import_file(before.encode()).reload()
    check_that_it_is_all_there(moved)
    assert moved.export() == before


def test_a_call_goes_by_qr_code_to_a_phone_with_its_own_character(new_phone):
    gm = new_phone().start().tap("Menu").tap("Call a roll").tap("Mining").tap("Banes: more")
    link = scanned(gm.tap("Show the QR code").says("Mining, 1 Bane"))
    player = new_phone().start("#characters").tap("Try a sample")
    player.page.goto(link)
    player.says("The GM calls for Mining, 1 Bane").roll()
    player.says("Viper, Mining", "#result").says("+1 Vigor, +2 skill, −2 Bane", "#result")


@pytest.mark.repeat_visit
def test_a_calls_code_outlasts_a_reload_and_back_returns_to_its_form(phone):
    phone.page.set_viewport_size(SMALL)
    phone.open("#ask").tap("Mining").type("Label", "the long climb " * 8).tap("Show the QR code")
    link = scanned(phone)
    assert scanned(phone.reload()) == link
    phone.page.go_back()
    expect(phone.control("Mining")).to_be_checked()


def test_a_pool_call_can_be_pasted_by_a_newcomer(new_phone):
    gm = new_phone().start("#ask?game=pool").pick("Attribute", "AGI").pick("Target", "Difficult 16")
    link = scanned(
        gm.tap("Cover").tap("Show the QR code").says("AGI against Difficult 16, −2 for cover")
    )
    player = new_phone().start("#import")
    player("textarea").fill(f"Roll this: {link}")
    player.tap("Open what I pasted").pick("Your AGI", "5d6 (15–20)").roll()
    assert player("#result .d6").count() == 3


def test_show_the_gm_fills_a_row_and_an_attack_says_what_to_tell(new_phone):
    player = new_phone().start("#characters").tap("Hunter")
    player.tap("Hit points of Hunter").keys(5).tap("Take damage")
    link = scanned(player.tap("Hunter").tap("Show the GM"))
    gm = new_phone().start("#board").pick("Add enemies", "Pirate Gunner").tap("× 1")
    row = gm.open(link.removeprefix(player.url))("#board li[data-who=Hunter]")
    expect(row).to_have_attribute("data-hp", "12")

    gm.tap("Pirate Gunner").tap("Attack Hunter").tap("Revolver").tap("Real dice")
    gm.roll().faces(6, 6).says("Tell Hunter: 4 damage", "#result").reload().open("#board")
    expect(row).to_have_attribute("data-hp", "12")

    player.open("#check").tap("Hit points of Hunter").keys(4).tap("Take damage")
    link = scanned(player.says("12 → 8", "#result").tap("Hunter").tap("Show the GM"))
    gm.open(link.removeprefix(player.url)).says("Hunter is up to date")
    expect(row).to_have_attribute("data-hp", "8")


def test_a_character_goes_by_qr_code(new_phone):
    owner = new_phone().start("#pool").open("#characters").tap("Try a sample")
    link = scanned(owner.open("#characters").tap("Edit Kara").tap("Send a copy"))
    other = new_phone().start(link.removeprefix(owner.url)).says("Kara is new").tap("Import")
    assert other.open("#pool").tap("Longbow")("#pool-size").get_attribute("data-dice") == "5"
