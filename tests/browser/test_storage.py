"""Nothing is lost: two tabs, and storage that is full, blocked, damaged or newer."""

import json

import pytest

from tableside.table import backup
from tests.support.campaign import long_campaign
from tests.support.cases import DATA
from tests.support.chromium import until

FROZEN = (DATA / "backup-v1.json").read_bytes()
IN_STORAGE = """([changes, store]) => new Promise((done) => {
    const opening = indexedDB.open("tableside");
    opening.onsuccess = () => {
        const transaction = opening.result.transaction(store, "readwrite");
        const items = transaction.objectStore(store);
        for (const [key, text] of Object.entries(changes)) items.put(text, key);
        const [keys, texts] = [items.getAllKeys(), items.getAll()];
        transaction.oncomplete = () => {
            opening.result.close();
            done(Object.fromEntries(keys.result.map((key, at) => [key, texts.result[at]])));
        };
    };
})"""
FILLS_UP = """const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (...given) {
        if (globalThis.full?.includes(this.name)) throw new DOMException("", "QuotaExceededError");
        return put.apply(this, given);
    }"""
DEAF = "BroadcastChannel.prototype.postMessage = () => {}"


def stored(phone, store="records", **changes):
    return phone.page.evaluate(IN_STORAGE, [changes, store])


def with_viper(phone):
    return phone.open("#characters").tap("Try a sample").says("Viper")


def test_the_frozen_sample_opens_from_storage(phone, new_phone):
    items = json.loads(FROZEN)["items"]
    flipped = str.maketrans("0123456789abcdef", "fedcba9876543210")
    rolls = {
        each["id"].translate(flipped): json.dumps(each) for each in items if each["kind"] == "roll"
    }
    records = {
        each.get("id", each["kind"]): json.dumps(each) for each in items if each["kind"] != "roll"
    }
    stored(phone, "rolls", **rolls)
    stored(phone, meta='{"version": 1, "revision": "0"}', **records)
    phone = new_phone(beside=phone).start()
    assert (phone.says("Zoë").alert, json.loads(phone.export())["items"]) == ("", items)


def test_a_change_is_in_storage_when_it_shows(new_phone):
    order = """events = [];
        const begin = IDBDatabase.prototype.transaction;
        IDBDatabase.prototype.transaction = function (stores, mode) {
            const transaction = begin.call(this, stores, mode);
            const saved = () => mode === "readwrite" && events.push("saved");
            transaction.addEventListener("complete", saved);
            return transaction;
        };
        new MutationObserver(() => events.push("shown"))
            .observe(document, {subtree: true, attributeFilter: ["data-total"]})"""
    assert new_phone(script=order).start().roll().page.evaluate("events") == ["saved", "shown"]


def test_two_tabs_keep_each_others_rolls_and_stress(new_phone):
    first = with_viper(new_phone(script=DEAF).start())
    second = new_phone(beside=first, script=DEAF).start()
    play = """async () => {
        for (const control of Array(6).fill(["rolls.roll", "colonist.push"]).flat()) {
            const before = document.querySelector(".card")?.id;
            document.querySelector(`[data-do="${control}"]`).click();
            while (document.querySelector(".card")?.id === before) await new Promise(setTimeout);
        }
    }"""
    second.page.evaluate(f"void (globalThis.playing = ({play})())")
    first.page.evaluate(play)
    second.page.evaluate("playing")
    table = backup.read(first.reload().export())
    assert (len(table.log), [each.stress for each in table.characters]) == (12, [12])


def test_a_tab_shows_the_others_changes_but_keeps_its_own_form(new_phone):
    first = with_viper(new_phone().start()).tap("Mining")
    new_phone(beside=first).start().tap("Social").roll().tap("Push")
    first.says("Stress 1/6").says("Next: Mining +3").says("Social", "#log")


def test_a_reloaded_tab_keeps_its_own_character_and_push(new_phone):
    first = with_viper(new_phone().start()).tap("Shooting").roll()
    second = new_phone(beside=first).start("#characters").tap("New colonist").type("Name", "Bob")
    second.tap("Done").tap("Mining").roll()
    first.reload().says("Viper, Shooting", "#result").says("Next: Shooting +4")
    first.tap("Push").says("Viper", "#bar").says("Stress 1/6")


@pytest.mark.parametrize(
    "block",
    [
        "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') }",
        """for (const name of ["indexedDB", "localStorage", "sessionStorage", "caches"])
            Object.defineProperty(window, name, {
                get() { throw new DOMException("", "SecurityError") }})""",
        "Object.defineProperty(window, 'indexedDB', {value: undefined})",
    ],
    ids=["refused", "forbidden", "absent"],
)
def test_blocked_storage_still_rolls_and_backs_up(new_phone, block):
    phone = with_viper(new_phone(script=block).start()).roll().tap("Push").says("Stress 1/6")
    assert "Not saving" in phone.alert
    assert len(backup.read(phone.export()).log) == 1


def test_full_storage_says_so_and_catches_up_later(new_phone):
    phone = new_phone(script=FILLS_UP).start()
    phone.page.evaluate("full = ['records', 'rolls']")
    assert "storage is full" in with_viper(phone).roll().alert
    phone.page.evaluate("full = []")
    assert phone.roll().alert == ""
    assert phone.reload().says("Viper")("#log li").count() == 2


@pytest.mark.parametrize(
    "squeeze",
    [
        f"{FILLS_UP}; full = ['rolls']",
        "navigator.storage.estimate = async () => ({quota: 5e6, usage: 4.9e6})",
    ],
    ids=["refused", "foreseen"],
)
def test_the_log_gives_way_to_characters(new_phone, squeeze):
    phone = new_phone(script=squeeze).start()
    assert "Not saving new rolls" in with_viper(phone.roll()).alert
    phone.reload().says("Viper")


@pytest.mark.parametrize(("meta", "cause"), [('{"version": 2}', "newer"), ("{{{", "damaged")])
def test_unreadable_data_is_untouched_and_offered(phone, meta, cause):
    before = stored(with_viper(phone), meta=meta)
    assert cause in phone.reload().roll().alert
    assert phone.hook("total")
    assert (
        json.loads(phone.download("Download the saved data"))["records"] == stored(phone) == before
    )


def test_a_newer_version_in_another_tab_stops_this_one_saving(phone):
    before = stored(with_viper(phone), meta='{"version": 2}')
    assert "newer" in phone.roll().alert
    assert stored(phone) == before


def test_a_damaged_record_is_kept_and_can_be_replaced_from_a_backup(phone):
    sound = with_viper(phone).export()
    key = backup.read(sound).colonist.id
    stored(phone, **{key: "{oops"})
    assert "damaged" in phone.reload().alert
    assert stored(phone.open("#pool?attribute=3").roll())[key] == "{oops"
    phone.choose_file(sound.encode()).tap("Import").open("#check").reload().says("Viper")
    assert phone.alert == ""
    assert "{oops" in phone.open("#import").download("Download the saved data")


def test_storage_cleared_under_an_open_tab_is_written_again(phone):
    with_viper(phone).page.evaluate(
        "new Promise((done) => indexedDB.deleteDatabase('tableside').onsuccess = done)"
    )
    phone.roll().reload().says("Viper")


def test_a_bad_import_changes_nothing(phone):
    before = stored(with_viper(phone))
    for data, cause in (
        (FROZEN[:-99], "not a whole"),
        (b"[" * 10**6, "nested"),
        (b" " * 33 * 10**6, "32 MB"),
    ):
        assert cause in phone.choose_file(data).alert
    assert stored(phone) == before
    phone.choose_file(FROZEN.decode().replace("\n", "\r\n").encode("utf-8-sig")).says("鬼 is new")
    phone.tap("Cancel").choose_file(FROZEN.decode().encode("utf-16")).says("Zoë is new")
    assert stored(phone) == before


def test_an_import_asks_before_it_updates(phone):
    phone.choose_file(FROZEN).tap("Import").open("#check").tap("Stress").tap("Stress: more")
    phone.choose_file(FROZEN).says("An update changes: Stress from 2 to 1").says("0 new rolls")
    phone.tap("Import").open("#check").says("Stress 1/6")


def test_a_long_log_is_paged_and_backed_up_whole(phone):
    table = long_campaign(6, 300)
    phone.choose_file(backup.write(table).text.encode()).tap("Import").reload()
    assert phone.open("#log")("#log li").count() == 20
    assert phone.tap("Show older")("#log li").count() == 120
    assert backup.read(phone.export()) == table


def test_moving_data_says_that_it_is_working(phone):
    phone.page.evaluate("""said = []; new MutationObserver(() => said.push(toast.textContent))
        .observe(toast, {childList: true})""")
    phone.choose_file(FROZEN).tap("Import")
    assert phone.page.evaluate("said") == ["Working…", "", "Working…", ""]


def test_an_iphone_tab_is_told_to_install_and_persistence_is_asked_for(new_phone):
    script = "navigator.standalone = false; navigator.storage.persist = async () => asked = true"
    phone = new_phone(script=script).start("#characters").says("Install Tableside first")
    assert until(with_viper(phone).page, "globalThis.asked")
