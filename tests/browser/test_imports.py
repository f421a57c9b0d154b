"""Files that are chosen for an import, from the preview to the saved log."""

from playwright.sync_api import expect

from tableside.storage.moving import backup
from tests.storage.samples import read
from tests.support.campaign import long_campaign
from tests.support.stores import FROZEN, stored, with_viper


def test_a_bad_import_changes_nothing(phone):
    before = stored(with_viper(phone))
    for data, cause in (
        (b"", "That file is empty"),
        (FROZEN[:-99], "not a whole"),
        (b"[" * 10**6, "nested"),
    ):
        assert cause in phone.choose_file(data).alert
    assert stored(phone) == before
    phone.choose_file(FROZEN.decode().replace("\n", "\r\n").encode("utf-8-sig")).says("鬼 is new")
    phone.tap("Cancel").choose_file(FROZEN.decode().encode("utf-16")).says("Zoë is new")
    assert stored(phone) == before


def test_an_import_asks_before_it_updates(phone):
    phone.import_file(FROZEN).open("#check").tap("Stress").tap("Stress: more")
    phone.choose_file(FROZEN).says("An update changes: Stress from 2 to 1")
    phone.tap("Take all of theirs").tap("Import").says("Imported: ").open("#check").says(
        "Stress 1/6"
    )
    phone.open("#removed").tap("Restore Zoë").open("#check").says("Stress 2/6")


def test_a_long_log_is_imported_with_progress_paged_and_backed_up_whole(phone):
    table = long_campaign(6, 600)
    phone.page.evaluate("""said = []; new MutationObserver(() => said.push(toast.textContent))
        .observe(toast, {childList: true})""")
    phone.import_file(backup.write(table).encode()).says("Imported: ")
    assert phone.open("#log")("#log li").count() == 20
    expect(phone.tap("Show older")("#log li")).to_have_count(120)
    assert read(phone.export()) == table
    said = phone.page.evaluate("said")
    assert {"The import… 40%", "The backup… 40%"} <= set(said)
    assert any(words.startswith("Reading the file… ") for words in said)
    assert said[-1] == ""
