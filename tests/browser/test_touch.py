"""Quick thumbs, moving layouts and half-typed values."""

import pytest
from playwright.sync_api import expect

from tests.storage.samples import read
from tests.support.chromium import until
from tests.support.finger import Finger, middle
from tests.support.stores import with_viper

pytestmark = pytest.mark.repeat_visit

# Longer than the pause after which a typed value is sent.
PAUSE_MS = 600
# Stops that pause from ending, to show that something else sent the value.
NO_PAUSE = """((later) => {
    setTimeout = (work, ms, ...rest) => ms === 250 ? 0 : later(work, ms, ...rest);
})(setTimeout)"""
SHIFT = "document.getElementById('app').style.translate = '0 -110px'"
NOTE_MOTION = """moved = new Set();
    addEventListener("animationstart", ({animationName}) => {
        const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
        for (const frame of rules.find((rule) => rule.name === animationName).cssRules) {
            for (const property of frame.style) moved.add(property);
        }
    })"""


@pytest.fixture
def finger(phone):
    return Finger(phone)


def new_colonist(phone, name):
    return phone.open("#characters").tap("New colonist").type("Name", name)


def type_into(phone, label, text):
    """Tap a field and type, leaving the cursor in it."""
    phone.tap(phone.field(label)).page.keyboard.type(text)
    return phone


def after_a_pause(phone):
    phone.page.wait_for_timeout(PAUSE_MS)
    return phone.idle()


def test_a_double_tap_on_apply_fix_does_not_roll(phone, finger):
    total = int(phone.roll().hook("total"))
    for fixes, apart in enumerate((80, 150, 220), start=1):
        phone.tap("Fix").tap("More").tap("Bonus: more")
        x, y = middle(phone.control("Apply fix"))
        finger.taps((x, y), (x + 8, y - 6), apart=apart)
        assert (int(phone.hook("total")), len(phone.log())) == (total + fixes, 1)


def test_taps_on_roll_count_only_when_they_are_apart(phone, finger):
    roll = middle(phone.control("Roll"))
    assert len(finger.taps(roll, roll, roll, apart=200).log()) == 1
    assert len(finger.taps(roll, roll, apart=320).log()) == 3


@pytest.mark.parametrize("apart", [40, 250])
def test_a_double_tap_on_the_last_pad_key_is_one_face(phone, finger, apart):
    phone.tap("Mining").tap("Real dice").roll().faces(6)
    key = middle(phone.control("3"))
    finger.slow_down(4).taps(key, key, apart=apart)
    after_a_pause(phone)
    assert (phone.hook("total"), phone.alert) == ("9", "")
    expect(phone.control("Mining")).to_be_checked()


def test_a_double_tap_on_undo_picks_no_skill(phone, finger):
    phone.tap("Mining").roll().tap("Share, undo")
    undo = middle(phone.control("Undo"))
    finger.taps(undo, undo, apart=250)
    assert phone.hook("total") is None
    expect(phone.control("Mining")).to_be_checked()


def test_a_double_tap_removes_one_countdown(phone, finger):
    phone.open("#countdown").tap("Keep").tap("New")
    crosses = phone.button("Remove")
    expect(crosses).to_have_count(2)
    cross = middle(crosses.first)
    finger.taps(cross, cross, apart=220)
    expect(crosses).to_have_count(1)
    expect(phone.tap("Restore").button("Remove")).to_have_count(2)


def test_a_second_tap_reaches_no_kind_of_control(phone, finger):
    phone.page.evaluate("""() => {
        addEventListener("click", () => document.querySelector("dialog")?.remove());
    }""")
    controls = [phone.control(name) for name in ("Menu", "Mining", "Real dice")]
    for control in [*controls, phone.field("Attribute"), phone.field("Edges")]:
        point = middle(control)
        phone.page.evaluate("""() => {
            const cover = document.body.appendChild(document.createElement("dialog"));
            cover.showModal();
        }""")
        finger.taps(point, point)
        expect(control).not_to_be_focused()
    expect(phone.control("Mining")).not_to_be_checked()
    expect(phone.control("Real dice")).not_to_be_checked()


def test_quick_taps_count_on_one_pad_key_and_on_different_controls(phone, finger):
    names = ("Mining", "Edges: more", "Real dice")
    finger.taps(*(middle(phone.control(name)) for name in names), apart=80).roll()
    five = middle(phone.control("5"))
    finger.slow_down(4).taps(five, five, apart=80)
    expect(phone("#result")).to_have_attribute("data-total", "12")
    phone.says("Mining", "#result")


def test_an_emptied_search_shows_every_roll_while_the_cursor_stays(phone):
    phone.tap("Mining").roll().tap("Social").roll().open("#log")
    type_into(phone, "Search", "mi")
    expect(phone("#log li")).to_have_count(1)
    phone.field("Search").clear()
    expect(phone("#log li")).to_have_count(2)
    expect(phone.field("Search")).to_be_focused()


def test_ten_quick_stepper_taps_on_a_slow_phone_add_ten(phone, finger):
    more = middle(phone.open("#pool?attribute=10&extra=5").control("Extra: more"))
    finger.slow_down(4).taps(*[more] * 10)
    finger.slow_down(1)
    assert phone.field("Extra").input_value() == "15"
    assert phone.reload().field("Extra").input_value() == "15"


def test_a_repaint_of_older_state_keeps_the_newer_number(phone):
    # The third step is taken just after the first is painted, while the second still waits.
    phone.control("Edges: more").evaluate("""(more) => new Promise((done) => {
        const observer = new MutationObserver(() => done(observer.disconnect(), more.click()));
        observer.observe(more.parentNode, {subtree: true, attributeFilter: ["aria-valuenow"]});
        more.click();
        more.click();
    })""")
    assert phone.idle().field("Edges").input_value() == "3"


def test_skill_points_step_by_ten(phone):
    assert new_colonist(phone, "Ada").tap("Cooking: more").field("Cooking").input_value() == "10"


def test_a_tap_stays_with_a_control_that_moves_away(phone, finger):
    for name in ("Mining", "Edges: more", "Roll", "Real dice"):
        point = middle(phone.control(name))
        finger.rest().down(point)
        phone.page.evaluate(SHIFT)
        finger.up()
        phone.idle().page.evaluate("document.getElementById('app').style.translate = ''")
    phone.says("Mining", "#result").says("+2 Edge", "#result")
    expect(phone.control("Real dice")).to_be_checked()
    assert len(phone.log()) == 1


def test_a_tap_keeps_the_command_that_its_button_had(phone, finger):
    point = middle(phone.control("Roll"))
    finger.down(point)
    phone.control("Roll").evaluate("(button) => button.dataset.do = 'something else'")
    finger.up()
    assert len(phone.idle().log()) == 1


def test_a_press_that_slides_off_roll_leaves_nothing_behind(phone, finger):
    x, y = middle(phone.control("Roll"))
    finger.rest().down((x, y)).move((x, y - 40)).move((x, y - 90)).up()
    assert (phone.idle().hook("total"), len(phone.reload().log())) == (None, 0)


@pytest.mark.parametrize("typed", ["", "1"], ids=["plain", "with text being typed"])
def test_roll_throws_once_as_the_finger_lifts(phone, finger, typed):
    phone.page.evaluate(NO_PAUSE)
    if typed:
        type_into(phone, "Edges", typed)
    phone.page.evaluate("clicks = 0; addEventListener('click', () => clicks++, true)")
    finger.rest().down(middle(phone.control("Roll")))
    assert phone.idle().hook("total") is None
    finger.up().rest()
    faces = phone.idle()("#result .d10").all_text_contents()
    assert int(phone.hook("total")) == sum(map(int, faces)) + (2 if typed else 0)
    assert phone.page.evaluate("clicks") == 0
    expect(phone.field("Edges")).not_to_be_focused()
    expect(phone.field("Edges")).to_have_value("0")
    assert len(phone.log()) == 1


def test_roll_throws_once_where_large_text_makes_the_screen_scroll(phone, finger):
    phone.page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert phone("#app").evaluate("(app) => app.scrollHeight > app.clientHeight")
    assert len(finger.taps(middle(phone.control("Roll"))).log()) == 1


@pytest.mark.parametrize("name", ["Mining", "Real dice", "Menu"])
def test_text_being_typed_is_sent_before_a_touch_on_a_switch_or_a_link(phone, finger, name):
    phone.page.evaluate(NO_PAUSE)
    type_into(phone, "Edges", "2")
    finger.taps(middle(phone.control(name)))
    assert phone.page.evaluate("document.activeElement.role") != "spinbutton"
    phone.open("#check").says("2 Edges", "#next")


def test_refused_text_that_is_still_being_typed_stops_a_touch_on_roll(phone, finger):
    type_into(phone, "Edges", "lots")
    assert "“lots”" in finger.taps(middle(phone.control("Roll"))).alert
    assert (phone.field("Edges").input_value(), phone.log()) == ("lots", [])


def test_a_roll_uses_what_changed_while_the_finger_was_down(phone, finger):
    finger.rest().down(middle(phone.control("Roll")))
    phone.field("Edges").evaluate(
        "(field) => { field.value = 1; field.dispatchEvent(new Event('change', {bubbles: true})) }"
    )
    phone.says("1 Edge", "#next")
    finger.up()
    assert len(phone.idle().says("+2 Edge", "#result").log()) == 1


def test_a_roll_has_the_time_of_its_tap_and_not_of_an_earlier_press(phone, finger):
    x, y = middle(phone.control("Roll"))
    finger.rest().down((x, y)).move((x, y - 40)).move((x, y - 90)).up().wait(1500)
    tapped_at = phone.control("Roll").evaluate("(roll) => [Date.now(), roll.click()][0]")
    (entry,) = read(phone.idle().export()).log.values()
    assert entry.at >= tapped_at


def test_dice_tumble_for_a_new_roll_and_not_for_one_that_is_shown_again(phone):
    new_colonist(new_colonist(phone, "Ada"), "Bo").tap("Done").roll()
    expect(phone(".thrown")).to_have_count(1)
    after_a_pause(phone.tap("Bo").tap("Ada"))
    assert (phone("#result .die").count(), phone(".thrown").count()) == (2, 0)


@pytest.mark.parametrize("link", ["#check", "#pool?attribute=30d6&cap=none"], ids=["few", "many"])
def test_dice_move_by_transform_alone_and_not_at_all_with_reduced_motion(phone, link):
    phone.open(link).page.evaluate(NOTE_MOTION)
    assert until(phone.roll().page, "moved.size && [...moved]") == ["transform"]
    phone.page.emulate_media(reduced_motion="reduce")
    phone.page.evaluate("moved.clear()")
    expect(after_a_pause(phone.roll())(".thrown")).to_have_count(1)
    assert phone.page.evaluate("[...moved]") == []


def test_a_scroll_is_not_a_tap(phone, finger):
    x, y = middle(new_colonist(phone, "Ada").control("Cooking: more"))
    before = phone.field("Cooking").input_value()
    finger.rest().down((x, y)).move((x, y - 40)).move((x, y - 90)).up()
    assert after_a_pause(phone).field("Cooking").input_value() == before


def test_share_is_tapped_though_a_long_label_moves_it(new_phone):
    phone = new_phone(script="navigator.share = async (data) => { window.shared = data }")
    phone.start("#ask").field("Label").fill("the long climb up the north face " * 2)
    point = middle(phone.control("Share"))
    finger = Finger(phone).down(point)
    phone.field("Label").blur()
    phone.idle()
    finger.up()
    assert "climb" in after_a_pause(phone).page.evaluate("shared.url")


def test_tapping_a_number_selects_it(phone):
    phone.open("#pool?attribute=10&target=18").pick("Target", "Another number…")
    assert type_into(phone, "Target number", "12").field("Target number").input_value() == "12"
    phone.open("#characters").tap("New character").tap("Add a skill")
    assert after_a_pause(type_into(phone, "Score 1d6", "3")).field("Score 2d6").input_value() == "3"


def test_a_typed_value_is_shown_and_saved_while_the_cursor_stays(phone):
    before = phone.chance("triumph")
    after_a_pause(type_into(phone, "Edges", "+1"))
    assert phone.chance("triumph") > before
    field = phone.field("Edges")
    expect(field).to_be_focused()
    assert field.evaluate("(field) => [field.value, field.selectionStart]") == ["+1", 2]
    expect(phone.tap("Mining").field("Edges")).to_have_value("1")


def test_a_number_typed_slowly_arrives_whole(phone):
    after_a_pause(type_into(new_colonist(phone, "Ada"), "Cooking", "1")).page.keyboard.type("2")
    assert after_a_pause(phone).reload().field("Cooking").input_value() == "12"


def test_a_number_on_the_way_changes_nothing_else(phone):
    phone.open("#pool").open("#characters").tap("New character")
    luck = phone.field("LUC").element_handle()
    phone.type("LUC", "10").type("LUC left", "1")
    luck.tap()
    for digit in "12":
        phone.page.keyboard.type(digit)
        after_a_pause(phone)
    assert (luck.input_value(), phone.field("LUC left").input_value()) == ("12", "1")


def test_typing_back_to_the_first_value_is_saved_too(phone):
    before = phone.chance("triumph")
    after_a_pause(type_into(phone, "Edges", "2")).page.keyboard.press("Backspace")
    phone.page.keyboard.type("0")
    phone.field("Edges").blur()
    assert phone.idle().chance("triumph") == before


@pytest.mark.parametrize("text", ["-", "2d"])
def test_an_unfinished_value_waits_until_the_field_is_left(phone, text):
    assert after_a_pause(type_into(phone, "Edges", text)).alert == ""
    phone.field("Edges").blur()
    assert f"“{text}”" in phone.idle().alert
    assert phone.field("Edges").input_value() == text


@pytest.mark.parametrize("event", ["pagehide", "visibilitychange"])
def test_a_typed_value_is_saved_when_the_page_is_put_away(new_phone, event):
    phone = type_into(new_colonist(new_phone(script=NO_PAUSE).start(), "Ada"), "Stress", "4")
    address = "#" + phone.page.url.partition("#")[2]
    phone.page.evaluate(f"document.dispatchEvent(new Event('{event}', {{bubbles: true}}))")
    phone.idle()
    assert new_phone(beside=phone).start(address).field("Stress").input_value() == "4"


def test_a_typed_value_survives_an_immediate_reload(new_phone):
    phone = type_into(new_colonist(new_phone(script=NO_PAUSE).start(), "Ada"), "Stress", "4")
    assert phone.reload().field("Stress").input_value() == "4"


def test_back_leaves_a_typed_value_with_its_own_character(new_phone):
    phone = new_phone(script=NO_PAUSE).start()
    ada, bo = (new_colonist(phone, name).page.url.partition("#")[2] for name in ("Ada", "Bo"))
    before = phone.field("Cooking").input_value()
    type_into(phone.open(ada), "Cooking", "17").page.go_back()
    expect(phone.field("Name")).to_have_value("Bo")
    phone.field("Cooking").blur()
    assert phone.idle().field("Cooking").input_value() == before
    assert phone.open(ada).field("Cooking").input_value() == "17"
    assert phone.open(bo).field("Cooking").input_value() == before


def test_pasted_text_waits_for_its_button_and_survives_a_refusal(phone):
    pasted = phone.open("#import")("textarea")
    pasted.fill("hello")
    pasted.blur()
    assert after_a_pause(phone).alert == ""
    assert phone.tap("Open what I pasted").alert != ""
    assert pasted.input_value() == "hello"
    pasted.fill(f"{phone.url}#import")
    phone.tap("Open what I pasted")
    expect(pasted).to_have_value("")
    pasted.fill(f"{phone.url}#check?dice=6,7")
    assert phone.tap("Open what I pasted").hook("total") == "13"


def test_enter_in_a_waiting_line_presses_its_button(phone):
    phone.open("#import")("textarea").evaluate("""(area) => {
        area.outerHTML = `<input id="${area.id}" data-wait>`;
    }""")
    phone("[data-wait]").fill(f"{phone.url}#check?dice=6,7")
    phone.page.keyboard.press("Enter")
    assert phone.idle().hook("total") == "13"


def test_a_new_row_takes_the_focus(phone):
    phone.open("#pool").open("#characters").tap("New monster").tap("Add a check")
    expect(phone(".item").last.locator("input").first).to_be_focused()


def test_no_scrolling_box_lets_quick_taps_zoom(phone):
    actions = "[...document.querySelectorAll('body *')].map((each) => getComputedStyle(each))"
    assert set(phone.page.evaluate(f"{actions}.map((it) => it.touchAction)")) == {"manipulation"}


def test_marks_show_where_content_takes_no_alternative_text(new_phone):
    def as_old_safari(route):
        response = route.fetch()
        route.fulfill(response=response, body=response.text().replace(' / ""', " / unknown"))

    phone = new_phone(bypass_csp=True)
    phone.page.route(phone.url, as_old_safari)
    name = with_viper(phone.start())("#cast .name")
    assert name.evaluate("(name) => getComputedStyle(name, '::after').content") == '" ›"'
