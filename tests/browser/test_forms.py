import pytest
from playwright.sync_api import expect

from tests.support.chromium import until

pytestmark = pytest.mark.repeat_visit

CLIPBOARD = ["clipboard-read", "clipboard-write"]


def test_a_check_by_taps(phone):
    phone.tap("Mining").pick("Vigor", "+1").pick("Skill points", "+2 (20–29)")
    phone.tap("Edges: more").tap("Edges: more").tap("Edges: more").tap("Banes: more")
    phone.says("3 Edges and 1 Bane: one Edge, +2")
    assert phone.chance("triumph") == 0.45
    phone.roll()
    faces = [int(face) for face in phone("#result .d10").all_text_contents()]
    assert phone.hook("total") == str(sum(faces) + 5)
    phone.says("Ore", "#result")
    assert phone.field("Edges").input_value() == "0"
    assert phone.tap("Same mods").field("Edges").input_value() == "3"


def test_a_check_with_real_dice_a_push_and_a_fix(phone):
    phone.tap("Real dice").reload().tap("More").pick("Augmented or Impaired", "Augmented")
    phone.roll().faces(9).tap("Backspace").faces(4, 1, 6)
    assert (phone.hook("total"), phone.hook("story")) == ("10", "twist")
    expect(phone("#result .story.dropped")).to_have_text("1")
    phone.says("Success 83%").tap("Push").faces(1)
    assert (phone.hook("outcome"), phone.hook("panic")) == ("struggle", "true")
    phone.tap("Fix").tap("More").tap("Bonus: more").tap("Apply fix").says(
        "entered, edited", "#result"
    )
    assert (phone.hook("outcome"), len(phone.log())) == ("success", 1)


def thrown(phone, notation):
    phone.tap("Other dice").field("Any dice").fill(notation)
    return phone.tap("Throw")


def test_a_pool_by_taps(phone):
    thrown(phone.tap("Switch to"), "4d6+2").says("on 4d6+2", "#result")
    assert phone("#result .d6").count() == 4
    phone.pick("Attribute", "4d6 (10–14)").pick("Skill", "3d6 (6–9)")
    phone.pick("Gear", "+2 Exceptional").pick("Target", "Difficult 16").tap("More").tap("Aim")
    phone.says("4 + 3 + 2 gear = 9, capped at 5 by grade 5, +1 aim: 6d6").roll()
    faces = [int(face) for face in phone("#result .d6").all_text_contents()]
    assert (len(faces), phone.hook("total")) == (6, str(sum(faces)))
    assert phone.hook("outcome") == ("success" if sum(faces) >= 16 else "failure")
    phone.tap("More").tap("Chart").says(f"Rolled {sum(faces)}").tap("Close")
    assert thrown(phone, "4d6+2").says("on 4d6+2", "#result")("#result .d6").count() == 4
    assert phone.tap("Last roll")("#result .d6").count() == 6
    assert phone("#pool-size").get_attribute("data-dice") == "5"


def test_a_pool_with_real_dice(phone):
    phone.open("#pool?attribute=3&luck=1&target=16").tap("Real dice").roll().faces(2, 3, 6, 6, 1)
    assert (phone.hook("total"), phone.hook("outcome")) == ("18", "success")
    phone.roll().tap("Just the total").faces(1, 1).tap("Done").says("Failure by 5", "#result")


def test_a_bad_field_keeps_its_text_and_holds_up_the_roll(phone):
    phone.tap("Banes: more").field("Edges").fill("lots")
    phone.roll()
    assert phone.alert == "Edges must be a whole number from 0 to 9, not “lots”."
    assert [phone.field(each).input_value() for each in ("Edges", "Banes")] == ["lots", "1"]
    expect(phone.field("Edges")).to_have_attribute("aria-invalid", "true")
    assert phone.tap("Mining").roll().hook("total") is None
    assert phone.field("Edges").input_value() == "lots"
    assert phone.type("Edges", " +2 ").roll().says("+2 Edge", "#result").alert == ""


def test_a_refused_list_or_switch_goes_back_and_holds_up_nothing(phone):
    phone.open("#pool?attribute=100d6&cap=none&attack=1")
    before = phone.field("Skill").input_value()
    assert "100 dice at most, not 103" in phone.pick("Skill", "3d6 (6–9)").alert
    expect(phone.field("Skill")).to_have_value(before)
    # The second refusal paints the same markup as the first.
    for _ in range(2):
        assert "100 dice at most, not 101" in phone.tap("Aim").alert
        expect(phone.control("Aim")).not_to_be_checked()
    expect(phone("[aria-invalid]")).to_have_count(0)
    assert (phone.roll().alert, len(phone.log())) == ("", 1)


def test_a_double_tap_rolls_once(phone):
    # An event is stamped when it is made, so a busy machine cannot part the two.
    phone.page.evaluate("taps = [1, 2].map(() => new MouseEvent('click', {bubbles: true}))")
    for _ in range(2):
        phone.page.evaluate("roll.dispatchEvent(taps.shift())")
        phone.idle()
    assert len(phone.log()) == 1


def test_two_equal_rolls_are_two_cards(phone):
    first = phone.tap("Real dice").roll().faces(5, 5)(".card").element_handle()
    phone.roll().faces(5, 5)
    assert not first.evaluate("(card) => card.isConnected")


def test_a_roll_copies_as_a_line_and_as_a_link(new_phone):
    phone = new_phone(permissions=CLIPBOARD, script="delete Navigator.prototype.share").start()
    phone.tap("Mining").tap("Real dice").roll().faces(6, 7).tap("Share, undo")
    phone.tap("Copy as a line").says("Copied")
    assert (
        phone.page.evaluate("navigator.clipboard.readText()")
        == "Mining: 13 Success (6 + 7) · 2 Ore [entered]"
    )
    phone.tap("Dismiss").tap("Share a link").says("Copied")
    link = phone.page.evaluate("navigator.clipboard.readText()")
    assert link == f"{phone.url}#check?skill=mining&dice=6,7"


def test_a_keyboard_is_enough(new_phone):
    phone = new_phone(viewport={"width": 1280, "height": 720}, is_mobile=False).start()
    keys = phone.page.keyboard
    phone.field("Edges").press("ArrowUp")
    expect(phone.idle().field("Edges")).to_be_focused()
    phone("#real-dice input").press("Space")
    phone.idle()
    for key in ("Enter", "0", "Backspace", "7", "0"):
        keys.press(key)
        phone.idle()
    assert phone.hook("total") == "19"
    expect(phone.button("Roll")).to_be_focused()
    phone.control("More").press("Enter")
    expect(phone("#panel")).to_be_focused()
    keys.press("Escape")
    expect(phone.control("More")).to_be_focused()


def test_the_buzz_and_the_wake_lock(new_phone):
    spies = """calls = []; navigator.vibrate = () => calls.push("buzz");
        navigator.wakeLock.request = async () => (calls.push("awake"), {released: false})"""
    phone = new_phone(script=spies).start().roll().open("#menu").tap("Keep the screen awake")
    assert until(phone.page, "calls.length > 1 && calls") == ["buzz", "awake"]


def test_plain_http_on_a_local_network_still_rolls_and_saves(new_phone):
    insecure = """for (const name of ["serviceWorker", "storage", "clipboard", "wakeLock", "share"])
            delete Navigator.prototype[name];
        delete window.caches; delete Crypto.prototype.subtle; delete Crypto.prototype.randomUUID"""
    phone = new_phone(script=insecure, offline=True).start()
    total = phone.roll().hook("total")
    assert phone.reload().hook("total") == total
    phone.tap("Share, undo").tap("Copy as a line").says("Select it here")


def test_notes_keep_their_lines_and_what_is_typed_past_their_limit(phone):
    phone.open("#pool").open("#paste")
    phone("#pasted").fill("Imp\nHEALTH 9")
    phone.tap("Open what I pasted").tap("Import").tap("Edit Imp")
    phone.type("Notes", "one\n\n</textarea><b>two").reload()
    assert phone.field("Notes").input_value() == "one\n\n</textarea><b>two"
    phone.field("Notes").fill("x" * 20_001)
    phone.says("20,000 characters at most", "#alert").tap("Done")
    assert phone.field("Notes").input_value() == "x" * 20_001
