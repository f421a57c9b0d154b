"""What iPhones, iPads and older browsers do differently, faked as their makers document it."""

import pytest

from tests.storage.samples import read
from tests.support.chromium import until
from tests.support.stores import with_viper
from tests.ui.test_direction import DAVID, SARAH

# WebKit grants these only while it handles the tap itself.
IN_TAP = """const inTap = () => ["click", "change", "touchend"].includes(window.event?.type);
    const refusal = () => new DOMException("", "NotAllowedError");"""
CLIPBOARD = f"""{IN_TAP}
    navigator.clipboard.writeText = async (text) => {{
        if (!inTap()) throw refusal();
        copied = text;
    }};
    navigator.clipboard.write = async ([item]) => {{
        if (!inTap()) throw refusal();
        copied = await (await item.getType("text/plain")).text();
    }}"""
# The wake lock needs only that the page has been tapped.
WAKE_LOCK = """addEventListener("pointerup", () => globalThis.wasTapped = true, true);
    navigator.wakeLock.request = async () => {
        if (!globalThis.wasTapped) throw new DOMException("", "NotAllowedError");
        return globalThis.lock = {released: false, async release() { this.released = true }};
    }"""
INSTALLED = f"""{IN_TAP}
    navigator.standalone = true;
    navigator.canShare = ({{files}}) => files[0] instanceof File;
    navigator.share = async ({{files}}) => {{
        if (globalThis.strict && !inTap()) throw refusal();
        if (globalThis.cancels) throw new DOMException("", "AbortError");
        shared = await files[0].text();
    }}"""
LEFT_EDGES = """(line, words) => words.map((word) => {
    const range = new Range(), at = line.firstChild.data.indexOf(word);
    range.setStart(line.firstChild, at);
    range.setEnd(line.firstChild, at + word.length);
    return range.getBoundingClientRect().left;
})"""
FIRST_ROLLS_TIME = """tableside.python.then((python) => {
    const at = python.runPython(`from tableside.browser.session import session
float(session.app.table.entries[0].at)`);
    return new Date(at).toTimeString().slice(0, 5);
})"""


def test_a_backup_is_copied_within_the_tap(new_phone):
    phone = with_viper(new_phone(script=CLIPBOARD).start()).roll()
    phone.open("#import").tap("Copy it as text").says("Copied.")
    assert len(read(phone.page.evaluate("copied")).log) == 1


def test_a_clipboard_without_its_methods_is_not_claimed_to_have_copied(new_phone):
    script = "delete Clipboard.prototype.write; delete Clipboard.prototype.writeText"
    new_phone(script=script).start("#import").tap("Copy it as text").says("would not copy")


def test_an_installed_iphone_app_shares_the_backup_as_a_file(new_phone):
    phone = with_viper(new_phone(script=INSTALLED).start()).roll()
    phone.open("#import").tap("Download a backup").says("the place that you chose")
    assert len(read(phone.page.evaluate("shared")).log) == 1
    phone.page.evaluate("cancels = true")
    phone.tap("Download a backup").says("No file was saved")


def test_a_backup_that_outlasts_its_tap_waits_for_another(new_phone):
    phone = with_viper(new_phone(script=f"{INSTALLED}; strict = true").start()).roll()
    phone.open("#import").tap("Download a backup").says("not saved yet")
    phone.tap("Save it").says("the place that you chose")
    assert len(read(phone.page.evaluate("shared")).log) == 1


def test_the_wake_lock_is_taken_at_the_first_tap(new_phone):
    phone = new_phone(script=WAKE_LOCK).start("#menu").tap("Keep the screen awake")
    assert until(phone.page, "globalThis.lock")
    phone.open("#check").reload()
    assert (phone.page.evaluate("globalThis.lock"), phone("#notice").count()) == (None, 0)
    assert until(phone.roll().page, "globalThis.lock")
    assert until(phone.open("#menu").tap("Keep the screen awake").page, "lock.released")


def test_an_installed_app_without_a_wake_lock_says_what_it_needs(new_phone):
    script = "navigator.standalone = true; delete WakeLock.prototype.request"
    new_phone(script=script).start("#menu").tap("Keep the screen awake").says("iOS 18.4")


@pytest.mark.parametrize(("has_touch", "notes"), [(True, 1), (False, 0)], ids=["iPhone", "Mac"])
def test_only_an_iphone_tab_is_told_to_install(new_phone, has_touch, notes):
    options = {"has_touch": has_touch, "is_mobile": has_touch}
    phone = new_phone(script="navigator.standalone = false", **options).start("#characters")
    assert phone("#install").count() == notes


@pytest.mark.parametrize(
    ("options", "switches"),
    [
        ({}, 1),
        ({"script": "delete Navigator.prototype.vibrate"}, 0),
        ({"user_agent": "Mozilla/5.0 (Android 14; Mobile; rv:140.0) Gecko/140.0 Firefox/140.0"}, 0),
        ({"has_touch": False, "is_mobile": False}, 0),
    ],
    ids=["Chrome for Android", "iPhone", "Firefox for Android", "computer"],
)
def test_buzz_is_offered_only_where_it_works(new_phone, options, switches):
    assert new_phone(**options).start("#menu").control("Buzz").count() == switches


def test_a_right_to_left_name_leaves_the_apps_words_in_order(new_phone):
    phone = new_phone(script=CLIPBOARD).start(f"#dice?roll=2d6&label={SARAH}").roll()
    phone.tap("Share, undo").tap("Copy as a line").says("Copied.")
    assert phone.page.evaluate("copied").startswith(f"\u2067{SARAH}\u2069: ")
    phone.open(f"#check?dice=6,7&who={DAVID}&label={SARAH}")
    for line, words in ((".heading", [DAVID, SARAH]), (".sum", ["6", "7"])):
        lefts = phone(f"#result {line}").evaluate(LEFT_EDGES, words)
        assert lefts == sorted(lefts)


def test_times_follow_a_change_of_zone(phone):
    devtools = phone.page.context.new_cdp_session(phone.page)
    phone.roll()
    for zone in ("Pacific/Auckland", "America/St_Johns"):
        devtools.send("Emulation.setTimezoneOverride", {"timezoneId": zone})
        phone.open("#check").open("#log").says(phone.page.evaluate(FIRST_ROLLS_TIME), "#log li")


def test_persistence_is_asked_for_once_there_is_a_character(new_phone):
    phone = new_phone(script="navigator.storage.persist = async () => asked = true").start()
    assert until(with_viper(phone).page, "globalThis.asked")


def test_offline_use_does_not_need_an_estimate(new_phone):
    phone = new_phone(script="delete StorageManager.prototype.estimate", offline=True)
    phone.start("#menu").says("Ready for offline use")


def test_a_failed_background_task_is_reported_and_the_later_ones_run(new_phone, errors):
    phone = new_phone(script="navigator.storage.estimate = async () => ({})", offline=True)
    phone.start("#menu").says("in the background").says("Ready for offline use")
    assert "A background task failed" in errors.pop()
