"""A phone with data of an earlier format opens whole, also when its upgrade is cut off."""

import json

import pytest

from tableside.core.model.characters import Character
from tableside.games.colonist.work.colony import COLONY_ID, projects
from tableside.storage import saved
from tableside.storage.saving.meta import version_of
from tests.storage.samples import KARA, V1, V2_FULL, V3_FULL, ZOE, read
from tests.support.campaign import fill_as_version_1, fill_as_version_2, fill_as_version_3
from tests.support.cases import DATA
from tests.support.chromium import until
from tests.support.stores import FILLS_UP, stored

SHOWN = json.loads((DATA / "shown-v2-full.json").read_bytes())
# The browser takes every item of a write, and the write never ends.
NEVER_COMMITS = """IDBTransaction.prototype.commit = function () {
    const again = () => (this.objectStore("records").count().onsuccess = again);
    this.objectStore("records").count().onsuccess = () => (globalThis.isPartWay = true);
    again();
}"""
# A page that is killed leaves no note of the write that it had begun.
LEAVES_NO_NOTE = "Storage.prototype.setItem = () => {}"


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
    assert table == expected.put(expected.selection.but(in_use={"check": ZOE, "pool": KARA}))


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


CUTS = pytest.mark.parametrize(
    "cut",
    ["", NEVER_COMMITS, f"{NEVER_COMMITS}; {LEAVES_NO_NOTE}"],
    ids=["at once", "left part-way", "killed part-way"],
)


def upgrade(phone, new_phone, cut, version):
    """Start the app on old data. With a `cut`, a first start ends in the middle of its write."""
    records, rolls = stored(phone), stored(phone, "rolls")
    if cut:
        page = new_phone(beside=phone, script=cut).page
        page.goto(phone.url)
        until(page, "globalThis.isPartWay")
        page.goto("about:blank")
        assert (stored(phone), stored(phone, "rolls")) == (records, rolls)
        if cut == NEVER_COMMITS:
            until(phone.page, "'tableside:unfinished' in localStorage")
    after = stored(phone.reload())
    assert (phone.alert, version_of(after["meta"])) == ("", saved.VERSION)
    assert json.loads(after[f"~version {version}"]) | {"meta": records["meta"]} == records


@CUTS
def test_a_phone_with_version_2_data_is_upgraded_whole(phone, new_phone, cut):
    fill_as_version_2(phone.page)
    rolls = stored(phone, "rolls")
    upgrade(phone, new_phone, cut, 2)
    assert stored(phone, "rolls") == rolls
    # Rook was in use. A guest rolls elsewhere, so Kara takes that place.
    table = read(V2_FULL)
    (kara,) = (each for each in table.undeleted(Character) if each.name == "Kara")
    selection = table.selection.but(in_use={**table.selection.in_use, "pool": kara.id})
    assert read(phone.export()) == table.put(selection)
    check_the_counts_of_version_2(phone)


@CUTS
def test_a_phone_with_version_3_data_is_upgraded_whole(phone, new_phone, cut):
    fill_as_version_3(phone.page)
    upgrade(phone, new_phone, cut, 3)
    table, shown = read(V3_FULL), json.loads((DATA / "shown-v3-full.json").read_bytes())
    assert read(phone.export()) == table
    sheets = [each for each in table.undeleted(Character) if each.hp is not None]
    hit_points = {each.name: str(shown["counts"][each.id]["hp"]) for each in sheets}
    for game, names in shown["order"].items():
        phone.open(f"#board?game={game}").says(f"round {shown['rounds'][game]}")
        assert hooks(phone, "#board li", "who") == names
        assert hooks(phone, "#board li", "hp") == [hit_points.get(each) for each in names]
    phone.says(shown["turn"], "#board [aria-current]")
    # This roll is not among the newest, and an Undo before it had changed its numbers.
    phone.open("#log?q=mining").says("Ore 124 → 126")
