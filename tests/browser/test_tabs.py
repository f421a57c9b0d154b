"""A tab catches up with storage after another tab, or the browser, has changed things."""

from tableside.core.model.characters import Character
from tableside.core.model.table import RECENT_ROLLS
from tableside.storage.moving import backup
from tests.storage.samples import read
from tests.support.stores import DEAF, DROP, NOTE_CONNECTIONS, with_viper
from tests.support.tables import ada_and_bo

RESUME = "document.dispatchEvent(new Event('visibilitychange'))"
LEAVE_AT_A_RESULT = """new MutationObserver((_, watch) => {
    watch.disconnect();
    location.hash = "#menu";
}).observe(document, {subtree: true, attributeFilter: ["data-total"]})"""
# As if a reload had taken the address before it was written.


def test_an_old_result_is_read_though_the_browser_has_dropped_its_connection(new_phone):
    player = ada_and_bo().choose("Bo").roll(3, 4).choose("Ada")
    for _ in range(RECENT_ROLLS):
        player.roll()
    phone = new_phone(script=NOTE_CONNECTIONS).start()
    phone.import_file(player.backup().encode()).open("#check").reload()
    phone.page.evaluate(DROP)
    assert phone.tap("Bo").hook("total") == str(player.choose("Bo").total)


def test_a_tab_that_returns_to_a_dropped_connection_reads_on(new_phone):
    first = with_viper(new_phone(script=f"{NOTE_CONNECTIONS}; {DEAF}").start())
    new_phone(beside=first, script=DEAF).start().roll().tap("Push")
    first.page.evaluate(f"{DROP}; {RESUME}")
    assert first.says("Stress 1/6").alert == ""


def test_a_fix_ends_when_another_tab_removes_its_roll(new_phone):
    first = new_phone().start().roll().tap("Fix")
    second = new_phone(beside=first).start("#log?view=remove&day=2100-01-01")
    second.tap("Remove 1 roll").tap("Remove for good")
    assert first.says("no longer there").roll().hook("total")


def test_a_summary_follows_a_roll_in_another_tab(new_phone):
    first = with_viper(new_phone().start()).roll().open("#log?view=summary").says("1 roll")
    new_phone(beside=first).start("#check").roll()
    assert first.says("2 rolls").alert == ""


def test_a_backup_during_a_refresh_has_what_the_last_refresh_brought(new_phone):
    first = with_viper(new_phone().start()).open("#import")
    second = new_phone(beside=first).start("#check").roll().tap("Push")
    # A tab tells the others a moment after it has painted.
    second.page.wait_for_timeout(300)
    with first.idle().page.expect_download() as download:
        first.control("Download a backup").evaluate(f"(button) => {{ {RESUME}; button.click() }}")
    table = read(download.value.path().read_text("utf-8"))
    assert [each.stress for each in table.every(Character)] == [1]


def test_a_reload_straight_after_a_tap_loses_nothing(phone):
    phone.open("#check?skill=mining&edges=1")
    assert "banes=1" in phone.tap("Banes: more").page.evaluate("location.hash")
    assert phone.reload().field("Banes").input_value() == "1"


def test_a_link_that_is_opened_anew_has_none_of_its_earlier_edits(phone):
    link = "#check?skill=mining&edges=1"
    phone.open(link).tap("Banes: more").page.goto("about:blank")
    assert phone.start(link).field("Banes").input_value() == "0"


def test_an_edit_to_a_link_survives_the_tap_that_leaves_it(phone):
    phone.open("#check?skill=mining&edges=1").field("Edges").fill("")
    phone.tap("Menu").page.go_back()
    assert phone.says("Mining", "#next").field("Edges").input_value() == "0"


def test_a_roll_on_a_link_survives_leaving_as_it_shows(phone):
    phone.open("#check?skill=mining&edges=1").page.evaluate(LEAVE_AT_A_RESULT)
    phone.roll().says("Odds and reference").page.go_back()
    assert phone.says("+2 Edge", "#result").field("Edges").input_value() == "0"


def test_a_choice_that_another_tab_has_overtaken_adds_no_step_for_back(new_phone):
    first = new_phone(script=DEAF).start()
    first.import_file(backup.write(ada_and_bo().table).encode()).open("#characters")
    new_phone(beside=first, script=DEAF).start("#characters").tap("Edit Bo").tap("Delete")
    steps = first.page.evaluate("history.length")
    assert first.tap("Bo").alert
    assert first.page.evaluate("history.length") == steps
