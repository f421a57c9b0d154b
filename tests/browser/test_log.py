"""The log's pages over real storage."""

import json

from playwright.sync_api import expect

from tableside.storage import saved
from tests.support.campaign import fill, many_rolls

BLOCK_STORAGE = "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') }"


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


def test_rolls_that_are_only_in_memory_are_found(new_phone):
    phone = new_phone(script=BLOCK_STORAGE).start().tap("Mining").roll().tap("Social")
    for _ in range(21):
        phone.roll()
    phone.open("#log?q=mining").says("No more matches")
    expect(phone("#log li")).to_have_count(1)
    phone.tap("Luck").says("44 d10 rolled")
