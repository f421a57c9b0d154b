"""Nothing is lost: two tabs, and storage that is full, blocked, damaged or newer."""

import json

import pytest

from tableside.core.model.characters import Character
from tableside.games.colonist.work.colony import COLONY_ID, projects
from tableside.storage import saved
from tableside.storage.moving import backup
from tableside.storage.saving.meta import version_of
from tests.storage.samples import KARA, V1, V2_FULL, ZOE, read
from tests.support.campaign import (
    fill,
    fill_as_version_1,
    fill_as_version_2,
    long_campaign,
    many_rolls,
)
from tests.support.cases import DATA
from tests.support.chromium import HAS_SNAPSHOT, until

FROZEN = V1.encode()
NEWER = json.dumps({"version": saved.VERSION + 1})
SHOWN = json.loads((DATA / "shown-v2-full.json").read_bytes())
READ_STORE = """(store) => new Promise((done) => {
    const opening = indexedDB.open("tableside");
    opening.onsuccess = () => {
        const transaction = opening.result.transaction(store);
        const items = transaction.objectStore(store);
        const [keys, texts] = [items.getAllKeys(), items.getAll()];
        transaction.oncomplete = () => {
            opening.result.close();
            done(Object.fromEntries(keys.result.map((key, at) => [key, texts.result[at]])));
        };
    };
})"""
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
NOTE_CONNECTIONS = """connections = new Set();
    const begin = IDBDatabase.prototype.transaction;
    IDBDatabase.prototype.transaction = function (...given) {
        connections.add(this);
        return begin.apply(this, given);
    }"""
DROP = "connections.forEach((each) => each.close())"
REFUSE = "void (IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') })"
FILLS_UP = """const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (...given) {
        if (globalThis.full?.includes(this.name)) throw new DOMException("", "QuotaExceededError");
        return put.apply(this, given);
    }"""
# The browser takes every item of a write, and the write never ends.
NEVER_COMMITS = """IDBTransaction.prototype.commit = function () {
    const again = () => (this.objectStore("records").count().onsuccess = again);
    this.objectStore("records").count().onsuccess = () => (globalThis.isPartWay = true);
    again();
}"""
# A page that is killed leaves no note of the write that it had begun.
LEAVES_NO_NOTE = "Storage.prototype.setItem = () => {}"
DEAF = "BroadcastChannel.prototype.postMessage = () => {}"


def stored(phone, store="records", **changes):
    fill(phone.page, store, changes)
    texts = phone.page.evaluate(READ_STORE, store)
    texts.pop("~reserve", None)
    return texts


def limit_quota(phone, room):
    """Leave the site this many more bytes."""
    tools, site = (
        phone.page.context.new_cdp_session(phone.page),
        {"origin": phone.page.evaluate("origin")},
    )
    used = tools.send("Storage.getUsageAndQuota", site)["usage"]
    tools.send("Storage.overrideQuotaForOrigin", site | {"quotaSize": used + room})


def with_viper(phone):
    return phone.open("#characters").tap("Try a sample").says("Viper")


def test_a_phone_with_version_1_data_is_upgraded_whole(phone):
    fill_as_version_1(phone.page)
    records, rolls = stored(phone), stored(phone, "rolls")
    phone.reload().says("Zoë", "#bar").says("Stress 1/6").says("Pass vs DC 12", "#result")
    after = stored(phone)
    assert (phone.alert, version_of(after["meta"])) == ("", saved.VERSION)
    assert json.loads(after["~version 1"]) | {"meta": records["meta"]} == records
    assert not after.keys() & {"desk", "settings"}
    assert stored(phone, "rolls") == rolls
    assert phone.reload().control("Real dice").is_checked()
    assert phone.open("#log").says("3 Anxious")("#log li").count() == len(rolls)
    phone.open("#pool").says("鬼", "#bar").tap("Kara").says("LUC 2/3")
    phone.open("#extended").says("Climb").says("1/3 won").open("#countdown").says("2 dice left")
    table, expected = read(phone.export()), read(V1)
    assert table == expected.put(expected.desk.but(in_use={"check": ZOE, "pool": KARA}))


def test_an_upgrade_that_cannot_be_written_changes_nothing_and_is_tried_again(phone, new_phone):
    fill_as_version_1(phone.page)
    before = stored(phone)
    full = new_phone(beside=phone, script=f"{FILLS_UP}; full = ['records']").start().says("Zoë")
    assert ("storage is full" in full.alert, stored(phone)) == (True, before)
    full.page.evaluate("full = []")
    assert full.tap("Social").alert == ""
    assert read(full.reload().export()).every(Character) == read(V1).every(Character)


def hooks(phone, selector, name):
    return phone(selector).evaluate_all("(all, name) => all.map((it) => it.dataset[name])", name)


def check_the_counts_of_version_2(phone):
    table, counts = read(V2_FULL), SHOWN["counts"]
    by_name = {each.name: counts[each.id] for each in table.every(Character)}
    for game, names in SHOWN["order"].items():
        assert hooks(phone.open(f"#{game}").open("#board"), "#board li", "who") == names
        # A guest's hit points were never known.
        hit_points = [None if name == "Rook" else str(by_name[name]["hp"]) for name in names]
        assert hooks(phone, "#board li", "hp") == hit_points
    phone.says(f"round {SHOWN['round']}").says(SHOWN["turn"], "#board [aria-current]")
    phone.tap("Kara").says(f"LUC {by_name['Kara']['luck']}/3")
    phone.open("#extended").says("1/3 won").open("#countdown").says("Fuse: 3 dice left")
    phone.open("#check").says("Stress {stress}/".format(**by_name["Ada"]))
    phone.says("Inspiration {inspiration}".format(**by_name["Ada"])).open("#colony")
    stock = {name: int(phone.field(name.title()).input_value()) for name in counts[COLONY_ID]}
    assert stock == counts[COLONY_ID]
    left = [str(counts[each.id]["left"]) for each in projects(table)]
    assert hooks(phone, "[data-left]", "left") == left


@pytest.mark.parametrize(
    "cut",
    ["", NEVER_COMMITS, f"{NEVER_COMMITS}; {LEAVES_NO_NOTE}"],
    ids=["at once", "left part-way", "killed part-way"],
)
def test_a_phone_with_version_2_data_is_upgraded_whole(phone, new_phone, cut):
    fill_as_version_2(phone.page)
    records, rolls = stored(phone), stored(phone, "rolls")
    if cut:
        page = new_phone(beside=phone, script=cut).page
        page.goto(phone.url)
        until(page, "globalThis.isPartWay")
        page.goto("about:blank")
        assert stored(phone) == records
        if cut == NEVER_COMMITS:
            until(phone.page, "'tableside:unfinished' in localStorage")
    after = stored(phone.reload())
    assert (phone.alert, version_of(after["meta"])) == ("", saved.VERSION)
    assert json.loads(after["~version 2"]) | {"meta": records["meta"]} == records
    assert stored(phone, "rolls") == rolls
    assert read(phone.export()) == read(V2_FULL)
    check_the_counts_of_version_2(phone)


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
    first.says("Stress 1/6").says("Social", "#log")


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
    key = read(sound).desk.in_use["check"]
    stored(phone, **{key: damage})
    assert "damaged" in phone.reload().alert
    assert stored(phone.open("#pool?attribute=3").roll())[key] == damage
    phone.choose_file(sound.encode()).tap("Import").open("#check").reload().says("Viper")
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
    phone.tap("Take all of theirs").tap("Import").says("Imported.").open("#check").says(
        "Stress 1/6"
    )
    phone.open("#removed").tap("Restore Zoë").open("#check").says("Stress 2/6")


def test_a_long_log_is_imported_with_progress_paged_and_backed_up_whole(phone):
    table = long_campaign(6, 600)
    phone.page.evaluate("""said = []; new MutationObserver(() => said.push(toast.textContent))
        .observe(toast, {childList: true})""")
    phone.import_file(backup.write(table).encode()).says("Imported.")
    assert phone.open("#log")("#log li").count() == 20
    assert phone.tap("Show older")("#log li").count() == 120
    assert read(phone.export()) == table
    said = phone.page.evaluate("said")
    assert {"The import… 40%", "The backup… 40%"} <= set(said)
    assert any(words.startswith("Reading the file… ") for words in said)
    assert said[-1] == ""
