"""The page goes away in the middle of a save, which the browser then abandons."""

import pytest

from tests.browser.test_touch import new_colonist, type_into
from tests.support.chromium import until
from tests.support.phone import STALL_STORAGE

NOTE = "localStorage.getItem('tableside:unfinished')"


@pytest.fixture
def stalled(phone):
    new_colonist(phone, "Ada").page.evaluate(STALL_STORAGE)
    return phone


@pytest.fixture
def elsewhere(pages, tmp_path):
    """A page without the app, from which its storage can be seen."""
    pages.others["blank.html"] = tmp_path / "blank.html"
    pages.others["blank.html"].write_text('<link rel="icon" href="data:,">')
    return f"{pages.url}blank.html"


def sheet_link(phone):
    return "#" + phone.page.url.partition("#")[2]


def test_a_typed_value_is_there_after_a_reload(stalled):
    type_into(stalled, "Stress", "4")
    assert stalled.reload().field("Stress").input_value() == "4"
    assert stalled.page.evaluate(NOTE) is None


def test_a_typed_value_is_there_after_the_tab_was_closed(stalled, new_phone, elsewhere):
    link, other = sheet_link(stalled), new_phone(beside=stalled)
    type_into(stalled, "Stress", "4")
    stalled.page.close(run_before_unload=True)
    other.page.goto(elsewhere)
    until(other.page, f"!!{NOTE}")
    assert other.start(link).field("Stress").input_value() == "4"


def test_a_roll_is_logged_once(phone):
    phone.page.evaluate(STALL_STORAGE)
    phone.control("Roll").tap()
    assert len(phone.reload().log()) == 1
    assert len(phone.reload().log()) == 1


def test_a_choice_that_was_shown_is_kept(phone):
    phone.page.evaluate(STALL_STORAGE)
    phone.control("Edges: more").tap()
    phone.page.goto("about:blank")
    assert phone.start().field("Edges").input_value() == "1"


def test_what_was_saved_since_is_not_written_over(stalled, elsewhere):
    type_into(stalled, "Stress", "4")
    link = sheet_link(stalled)
    stalled.page.goto(elsewhere)
    note = stalled.page.evaluate(NOTE)
    assert stalled.start(link).field("Stress").input_value() == "4"
    stalled.type("Stress", "2")
    stalled.page.evaluate("(note) => localStorage.setItem('tableside:unfinished', note)", note)
    assert (stalled.reload().field("Stress").input_value(), stalled.alert) == ("2", "")


def test_a_damaged_note_does_not_stop_the_start(phone):
    phone.roll().page.evaluate("localStorage.setItem('tableside:unfinished', '[{')")
    assert (phone.reload().alert, len(phone.log())) == ("", 1)
    assert phone.page.evaluate(NOTE) is None
