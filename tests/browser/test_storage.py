"""Nothing is lost: two tabs, and storage that is full, blocked, damaged or newer."""

import json

import pytest

from tableside.core.model.characters import Character
from tableside.storage import saved
from tableside.storage.moving import backup
from tests.storage.samples import read
from tests.support.campaign import fill, long_campaign, many_rolls
from tests.support.chromium import HAS_SNAPSHOT, until
from tests.support.stores import (
    DEAF,
    DROP,
    FILLS_UP,
    FROZEN,
    NOTE_CONNECTIONS,
    READ_STORE,
    stored,
    with_viper,
)

NEWER = json.dumps({"version": saved.VERSION + 1})
USE_UP_QUOTA = """async () => {
    const opening = indexedDB.open("tableside");
    await new Promise((done) => opening.onsuccess = done);
    for (let size = 65536, count = 0; size > 8 && count < 500; count++) {
        const transaction = opening.result.transaction("records", "readwrite");
        const filler = crypto.getRandomValues(new Uint8Array(size));
        transaction.objectStore("records").put(filler, `~filler ${count}`);
        const end = await new Promise((done) =>
            transaction.oncomplete = transaction.onabort = done);
        if (end.type === "abort") size /= 2;
    }
    opening.result.close();
}"""
CLEAR = "new Promise((done) => indexedDB.deleteDatabase('tableside').onsuccess = done)"
REFUSE = "void (IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') })"


def limit_quota(phone, room):
    """Leave the site this many more bytes."""
    tools, site = (
        phone.page.context.new_cdp_session(phone.page),
        {"origin": phone.page.evaluate("origin")},
    )
    used = tools.send("Storage.getUsageAndQuota", site)["usage"]
    tools.send("Storage.overrideQuotaForOrigin", site | {"quotaSize": used + room})


def noting_order(new_phone):
    order = """events = [];
        const begin = IDBDatabase.prototype.transaction;
        IDBDatabase.prototype.transaction = function (stores, mode) {
            const transaction = begin.call(this, stores, mode);
            const saved = () => mode === "readwrite" && events.push("saved");
            transaction.addEventListener("complete", saved);
            return transaction;
        };
        new MutationObserver(() => events.push("shown"))
            .observe(document, {subtree: true, childList: true, characterData: true})"""
    return new_phone(script=order).start()


def order_of(phone, step):
    phone.page.evaluate("events = []")
    step()
    return phone.page.evaluate("events")[:2]


def test_a_change_is_in_storage_when_it_shows(new_phone):
    phone = noting_order(new_phone)
    assert order_of(phone, phone.roll) == ["saved", "shown"]
    with_viper(phone).tap("Stress")
    assert order_of(phone, lambda: phone.tap("Stress: more")) == ["saved", "shown"]


def test_the_odds_follow_a_field_of_the_form_while_it_is_saved(new_phone):
    phone = noting_order(new_phone)
    assert order_of(phone, lambda: phone.tap("Edges: more")) == ["shown", "saved"]
    assert phone.reload().field("Edges").input_value() == "1"


def test_two_tabs_keep_each_others_rolls_and_stress(new_phone):
    first = with_viper(new_phone(script=DEAF).start())
    second = new_phone(beside=first, script=DEAF).start()
    for tab in (first, second, first, second):
        tab.roll().tap("Push")
    table = read(first.reload().export())
    assert (len(table.log), [each.stress for each in table.every(Character)]) == (4, [4])


def test_a_tab_shows_the_others_changes(new_phone):
    first = with_viper(new_phone().start())
    new_phone(beside=first).start().tap("Social").roll().tap("Push")
    first.says("Stress 1/6").open("#log").says("Social", "#log")


def test_a_reloaded_tab_keeps_its_own_character_and_push(new_phone):
    first = with_viper(new_phone().start()).tap("Shooting").roll()
    second = new_phone(beside=first).start("#characters").tap("New colonist").type("Name", "Bob")
    second.tap("Done").tap("Bob").tap("Mining").roll()
    first.reload().says("Shooting", "#result").tap("Push").says("Stress 1/6")
    assert first.control("Viper").get_attribute("aria-pressed") == "true"


@pytest.mark.parametrize(
    "block",
    [
        "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') }",
        """for (const name of ["indexedDB", "localStorage", "sessionStorage", "caches"])
            Object.defineProperty(window, name, {
                get() { throw new DOMException("", "SecurityError") }})""",
        "Object.defineProperty(window, 'indexedDB', {value: undefined})",
        """for (const name of ["indexedDB", "localStorage", "sessionStorage"])
            Object.defineProperty(window, name, {value: null})""",
    ],
    ids=["refused", "forbidden", "absent", "null"],
)
def test_blocked_storage_still_rolls_and_backs_up(new_phone, block):
    phone = with_viper(new_phone(script=block).start()).roll().tap("Push").says("Stress 1/6")
    assert "Not saving" in phone.alert
    phone(".thrown").wait_for()
    assert len(read(phone.export()).log) == 1


def test_full_storage_says_so_and_catches_up_later(new_phone):
    phone = new_phone(script=FILLS_UP).start()
    phone.page.evaluate("full = ['records', 'rolls']")
    assert "storage is full" in with_viper(phone).roll().alert
    phone.page.evaluate("full = []")
    assert phone.roll().alert == ""
    assert len(phone.reload().says("Viper").log()) == 2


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


@pytest.mark.parametrize(("meta", "cause"), [(NEWER, "newer"), ("{{{", "damaged")])
def test_unreadable_data_is_untouched_and_offered(phone, meta, cause):
    before = stored(with_viper(phone), meta=meta)
    assert cause in phone.reload().roll().alert
    assert phone.hook("total")
    assert (
        json.loads(phone.download("Download the saved data"))["records"] == stored(phone) == before
    )


def test_a_newer_version_in_another_tab_stops_this_one_saving(phone):
    before = stored(with_viper(phone), meta=NEWER)
    assert "newer" in phone.roll().alert
    assert stored(phone) == before


@pytest.mark.parametrize("damage", ["{oops", '{"kind":"colonist",oops}'])
def test_a_damaged_record_is_kept_and_can_be_replaced_from_a_backup(phone, damage):
    sound = with_viper(phone).export()
    key = read(sound).selection.in_use["check"]
    stored(phone, **{key: damage})
    assert "damaged" in phone.reload().alert
    assert stored(phone.open("#pool?attribute=3").roll())[key] == damage
    phone.import_file(sound.encode()).open("#check").reload().says("Viper", "#cast")
    assert phone.alert == ""
    assert "oops" in phone.open("#import").download("Download the saved data")


def test_storage_cleared_under_an_open_tab_is_written_again(phone):
    with_viper(phone).page.evaluate(CLEAR)
    phone.roll().reload().says("Viper")


def test_cleared_storage_is_written_again_though_no_tap_changes_anything(phone):
    until(with_viper(phone).page, f"async () => '~reserve' in await ({READ_STORE})('records')")
    phone.page.evaluate(CLEAR)
    until(phone.tap("Menu").page, "async () => (await indexedDB.databases()).length > 0")
    until(phone.page, f"async () => 'meta' in await ({READ_STORE})('records')")
    phone.open("#check").reload().says("Viper")


@pytest.mark.parametrize(
    ("mishaps", "warning"),
    [([CLEAR], "Storage was cleared"), ([DROP], ""), ([DROP, REFUSE], "Storage could not be read")],
    ids=["cleared", "dropped", "lost"],
)
def test_a_backup_holds_all_that_the_tab_has_when_storage_fails(new_phone, mishaps, warning):
    phone = with_viper(new_phone(script=NOTE_CONNECTIONS).start()).roll()
    for mishap in mishaps:
        phone.page.evaluate(mishap)
    table = read(phone.export())
    assert (len(table.log), [each.name for each in table.every(Character)]) == (1, ["Viper"])
    notice = phone.says(warning or "downloads", "#notice")("#notice").text_content()
    assert ("may lack" in notice) == bool(warning)


def test_a_backup_warns_of_a_damaged_old_roll_and_carries_it(phone):
    table = long_campaign(2, 25)
    phone.import_file(backup.write(table).encode())
    stored(phone, "rolls", **{min(table.log): "{oops"})
    text = phone.reload().export()
    phone.says("1 damaged item", "#notice")
    assert (len(read(text).log), json.loads(text)["damaged"]) == (24, {min(table.log): "{oops"})


@pytest.mark.parametrize(("place", "copied"), [(249, 400), (249, 100), (250, 100), (30, 31)])
def test_a_backup_is_whole_though_a_roll_is_stored_under_the_wrong_id(phone, place, copied):
    # The newest comes first, and a backup reads 250 at a time.
    texts = {each["id"]: saved.encode(each) for each in reversed(many_rolls(600))}
    ids = list(texts)
    fill(phone.page, "rolls", texts | {ids[place]: texts[ids[copied]]})
    text = phone.reload().export()
    assert read(text).log.keys() == texts.keys() - {ids[place]}
    assert json.loads(text)["damaged"] == {ids[place]: texts[ids[copied]]}


def test_an_import_past_the_quota_is_not_imported(phone):
    limit_quota(phone, 300_000)
    phone.import_file(backup.write(long_campaign(2, 3000)).encode())
    assert "Not imported" in phone.alert
    assert (stored(phone), stored(phone, "rolls")) == ({}, {})


def test_an_import_whose_characters_cannot_be_stored_does_not_say_imported(new_phone):
    phone = new_phone(script=f"{FILLS_UP}; full = ['records']").start()
    phone.import_file(FROZEN).says("Not imported", "#notice")


def test_the_reserve_is_spent_on_characters_when_storage_is_full(new_phone):
    phone = with_viper(new_phone(script=FILLS_UP).start())
    until(phone.page, f"async () => '~reserve' in await ({READ_STORE})('records')")
    phone.page.evaluate("""full = ['records', 'rolls'];
        const remove = IDBObjectStore.prototype.delete;
        void (IDBObjectStore.prototype.delete = function (key) {
            if (key === '~reserve') full = ['rolls'];
            return remove.call(this, key);
        })""")
    assert "Characters are still saved" in phone.roll().tap("Push").alert
    phone.reload().says("Stress 1/6")


def test_characters_are_still_saved_at_the_browsers_real_quota(new_phone, tmp_path):
    phone = new_phone(profile=tmp_path, offline=True).start()
    until(phone.page, HAS_SNAPSHOT)
    limit_quota(phone, 6_000_000)
    until(with_viper(phone).page, f"async () => '~reserve' in await ({READ_STORE})('records')")
    phone.page.evaluate(USE_UP_QUOTA)
    assert "Not saving" in phone.roll().alert
    assert "Characters are still saved" in phone.tap("Push").alert
    phone.reload().says("Stress 1/6")
