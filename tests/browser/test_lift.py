"""Buttons, links and switches act as the finger lifts, and lose nothing that a click gives."""

import pytest
from playwright.sync_api import expect

from tests.support.chromium import until
from tests.support.finger import Finger, middle

pytestmark = pytest.mark.repeat_visit

KINDS = ("Mining", "Edges: more", "Real dice", "Roll", "Menu")
COUNT_CLICKS = "clicks = 0; addEventListener('click', (it) => (clicks += it.isTrusted), true)"
# Voice Control and VoiceOver send a mouse's events to the middle of a control, with no touch.
ASSISTED_CLICK = """(control) => {
    const {x, y, width, height} = control.getBoundingClientRect();
    const at = {clientX: x + width / 2, clientY: y + height / 2};
    for (const type of ["mousedown", "mouseup", "click"]) {
        const event = new MouseEvent(type, {...at, detail: 1, bubbles: true, cancelable: true});
        control.dispatchEvent(event);
    }
}"""
# The next screen is there before the browser would send its click.
DRAW_UNDER_THE_FINGER = """(html) => addEventListener("click", () => {
    document.body.insertAdjacentHTML("beforeend", html);
    const next = document.body.lastElementChild;
    Object.assign(next.style, {position: "fixed", inset: 0, height: "100%", zIndex: 9});
    for (const type of ["click", "focus"]) next.addEventListener(type, () => reached.push(type));
}, {once: true, capture: true})"""


@pytest.fixture
def finger(phone):
    return Finger(phone)


def effects(phone):
    """What each of KINDS has done."""
    is_on_menu = phone.idle().page.url.endswith("#menu")
    if is_on_menu:
        phone.page.go_back()
    return {
        "Mining": phone.idle().control("Mining").is_checked(),
        "Edges: more": int(phone.field("Edges").input_value()),
        "Real dice": phone.control("Real dice").is_checked(),
        "Roll": len(phone.log()),
        "Menu": is_on_menu,
    }


def test_one_touch_acts_once_and_waits_for_no_click(phone, finger):
    phone.page.evaluate(COUNT_CLICKS)
    for name in ("Roll", "Mining", "Edges: more", "Real dice", "Menu"):
        finger.taps(middle(phone.control(name)))
    finger.rest()
    assert effects(phone) == dict.fromkeys(KINDS, 1)
    assert phone.page.evaluate("clicks") == 0


def test_a_drag_or_a_second_finger_presses_nothing(phone, finger):
    for name in KINDS:
        x, y = middle(phone.control(name))
        away = 1 if y < 100 else -1
        finger.rest().down((x, y)).move((x, y + 10 * away)).move((x, y + 20 * away)).up()
        finger.rest().down((x, y)).move((x, y + 60 * away)).move((x, y)).up()
        finger.rest().down((x, y)).down((x, y), (x, y + 90 * away)).up()
    assert effects(phone) == dict.fromkeys(KINDS, 0)


def test_a_touch_on_a_scrolling_page_waits_for_the_browsers_click(phone, finger):
    more = phone.open("#characters").tap("New colonist").control("Cooking: more")
    before, point = phone.field("Cooking").input_value(), middle(more)
    finger.rest().down(point)
    phone(".page").evaluate("""(page) => new Promise((done) => {
        page.onscroll = done;
        page.scrollBy(0, 4);
    }).then(() => {})""")
    phone.page.evaluate(COUNT_CLICKS)
    finger.up().rest()
    # Only the browser knows whether such a touch was meant to stop the scroll.
    steps = (int(phone.idle().field("Cooking").input_value() or 0) - int(before or 0)) / 10
    assert steps == phone.page.evaluate("clicks") == 1


def test_a_tap_does_not_fall_through_to_the_next_screen(phone, finger):
    phone.page.evaluate("reached = []")
    for name, html in (("Mining", "<input>"), ("Real dice", "<select>"), ("Menu", "<button>")):
        phone.page.evaluate(DRAW_UNDER_THE_FINGER, html)
        finger.taps(middle(phone.control(name))).page.wait_for_timeout(350)
        phone(f"body > {html.strip('<>')}").evaluate("(next) => next.remove()")
    assert phone.page.evaluate("reached") == []


def test_an_assisted_click_counts_where_a_finger_has_just_been(phone, finger):
    more = phone.control("Edges: more")
    finger.taps(middle(more))
    finger.rest()
    more.evaluate(ASSISTED_CLICK)
    expect(phone.idle().field("Edges")).to_have_value("2")


def test_keys_work_after_a_touch_and_bring_back_the_focus_ring(phone, finger):
    roll = phone.control("Roll")
    expect(finger.taps(middle(roll)).control("Roll")).to_have_css("outline-style", "none")
    finger.rest()
    roll.press("Enter")
    expect(roll).to_have_css("outline-style", "solid")
    for name, key in (("Mining", "Space"), ("Edges: more", "Enter"), ("Real dice", "Space")):
        phone.idle().control(name).press(key)
    phone.idle().control("Menu").press("Enter")
    phone.says("Version")
    assert effects(phone) == dict.fromkeys(KINDS, 1) | {"Roll": 2}


def test_a_page_that_takes_the_focus_after_a_touch_has_no_ring(phone):
    phone.open("#characters").tap("Hunter").open("#board").page.keyboard.press("Tab")
    phone.tap("Hit points of Hunter").keys(5).tap("Take damage")
    expect(phone(":focus")).to_have_css("outline-style", "none")


def test_a_touch_opens_the_file_picker(phone, finger):
    picker = phone.open("#import")("label:has([type=file])")
    with phone.page.expect_file_chooser():
        finger.taps(middle(picker))


def test_a_share_is_asked_for_inside_the_touch(new_phone):
    # Playwright's own scripts count as a gesture, so the page notes the event as well.
    script = """navigator.share = async () => {
        globalThis.asked = [window.event?.type, navigator.userActivation.isActive];
    }"""
    phone = new_phone(script=script).start("#ask")
    Finger(phone).taps(middle(phone.control("Share")))
    assert until(phone.page, "globalThis.asked") == ["touchend", True]
