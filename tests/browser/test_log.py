"""The log's pages over real storage."""

import json

import pytest
from playwright.sync_api import expect

from tableside.core.history.queries import SEARCHED_IN_FULL
from tableside.storage import saved
from tests.storage.samples import ZOE
from tests.support.campaign import fill, fill_as_version_1, many_rolls
from tests.support.player import Player
from tests.support.stores import stored

pytestmark = pytest.mark.repeat_visit

BLOCK_STORAGE = "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') }"


def plain_rolls(count):
    """Checks, whose lines name their roller and which have changed no sheet."""
    items = json.loads(Player().roll(4, 4).backup())["items"]
    (plain,) = (each for each in items if each["kind"] == "roll")
    return [plain | {"id": each["id"], "at": each["at"]} for each in many_rolls(count)]


def test_a_long_log_is_searched_and_cleared_out_beside_another_tab(new_phone):
    phone = new_phone(timezone_id="UTC", permissions=["clipboard-read", "clipboard-write"])
    phone.start().tap("Mining").roll()
    # The first 107 are on 14 November 2023, and the others on the next two days.
    rolls = many_rolls(2500, version=1)[:50] + many_rolls(2500)[50:]
    for at in (0, 2200):
        rolls[at] |= {"who": "Ñandú", "subject": "0" * 20}
    fill(phone.page, "rolls", {each["id"]: saved.encode(each) for each in rolls})
    # A damaged roll ends the first slice that a search reads.
    fill(phone.page, "rolls", {rolls[501]["id"]: "{"})
    phone.reload().open("#log").type("Search", "ñANDÚ").says("No more matches")
    expect(phone("#log li")).to_have_count(2)
    finds(phone, "nandu", 2).says("No more matches")
    expect(phone("#log h2")).to_have_text(["Thursday 16 November 2023", "Tuesday 14 November 2023"])

    phone.open("#log?view=summary&day=2023-11-14").tap("Copy as text").says("Copied")
    assert "\nÑandú: 1 roll" in phone.page.evaluate("navigator.clipboard.readText()")

    other = new_phone(beside=phone).start("#log")
    phone.open("#log?view=remove").type("From before this day", "2023-11-17")
    phone.tap("Remove 2499 rolls").tap("Remove for good").says("Removed 2499 rolls")
    phone.says("Nothing is older")
    expect(other("#log li")).to_have_count(1)
    items = json.loads(other.open("#check").roll().export())["items"]
    assert sum(each["kind"] == "roll" for each in items) == 2


def test_a_search_reads_on_past_a_roll_that_is_stored_under_the_wrong_id(phone):
    rolls = plain_rolls(2600)[::-1]
    rolls[SEARCHED_IN_FULL + 100]["who"] = "Aster"
    texts = {each["id"]: saved.encode(each) for each in rolls}
    # The first slice ends in a copy of a roll that is older than the match.
    texts[rolls[SEARCHED_IN_FULL - 1]["id"]] = saved.encode(rolls[-2])
    fill(phone.page, "rolls", texts)
    finds(phone.reload(), "aster").says("No more matches")


def test_rolls_that_are_only_in_memory_are_found(new_phone):
    phone = new_phone(script=BLOCK_STORAGE).start().tap("Mining").roll().tap("Social")
    for _ in range(21):
        phone.roll()
    phone.open("#log?q=mining").says("No more matches")
    expect(phone("#log li")).to_have_count(1)
    phone.tap("Luck").says("44 d10 rolled")


def backup_of(rolls):
    return saved.encode({"format": "tableside", "version": saved.VERSION, "items": rolls}).encode()


def finds(phone, query, count=1):
    phone.open("#menu").open(f"#log?q={query}")
    expect(phone("#log li")).to_have_count(count)
    return phone


def test_a_search_finds_a_roll_that_another_tab_imports_or_amends(new_phone):
    # A roll that has changed no sheet stays open to Undo.
    rolls = plain_rolls(3201)
    rolls[5]["who"], rolls[700]["who"] = "Aster", "Briar"
    late = rolls.pop(700)
    phone = finds(new_phone().start().import_file(backup_of(rolls)), "aster")
    other = new_phone(beside=phone).start().import_file(backup_of([late]))
    finds(phone, "briar")
    finds(other, "aster").tap("Share or undo").tap("Undo").open("#menu")
    assert finds(phone, "undone").says("Aster", "#log").alert == ""


def test_a_character_removed_for_good_leaves_the_copy_from_version_1(phone):
    fill_as_version_1(phone.page)
    stored(phone, **{ZOE: saved.encode(json.loads(stored(phone)[ZOE]) | {"deleted": True})})
    before = json.loads(stored(phone.reload())["~version 1"])
    gone = {key for key, text in before.items() if json.loads(text).get("deleted")}
    phone.open("#log?view=remove").tap("Remove").tap("Remove for good").says("Removed")
    after = json.loads(stored(phone)["~version 1"])
    assert ZOE in before.keys() - after.keys() <= gone
    assert after.items() < before.items()
