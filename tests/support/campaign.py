"""A phone that has seen a lot of play, made of copies of the frozen samples."""

import json
from itertools import cycle, islice

from tableside.core.model.characters import Character
from tableside.core.model.table import Selection, Table
from tableside.core.play.cast import joined
from tableside.games import GAMES
from tableside.storage import saved
from tableside.storage.moving import backup
from tests.support.cases import DATA

_FIRST_MOMENT, _MINUTE = 1_700_000_000_000, 60_000
_FLIPPED = str.maketrans("0123456789abcdef", "fedcba9876543210")
FILL_STORE = """([changes, store]) => new Promise((done) => {
    const opening = indexedDB.open("tableside");
    opening.onsuccess = () => {
        const transaction = opening.result.transaction(store, "readwrite");
        const items = transaction.objectStore(store);
        for (const [key, text] of Object.entries(JSON.parse(changes))) items.put(text, key);
        transaction.oncomplete = () => done(opening.result.close());
    };
})"""


def _sample(version):
    if version == saved.VERSION:
        return backup.write(backup.read(GAMES, _sample(version - 1)))
    return (DATA / f"backup-v{version}.json").read_bytes()


def _id(number, step=0):
    return f"{_FIRST_MOMENT + number * _MINUTE:012x}{step:08x}"


def _copy(roll, number):
    """Its steps get ids of their own, or a cache would answer for every copy but the first."""
    readings = [
        each | {"id": _id(number, step)} if "id" in each else each
        for step, each in enumerate(roll["readings"], 1)
    ]
    return roll | {"id": _id(number), "at": _FIRST_MOMENT + number * _MINUTE, "readings": readings}


def many_rolls(count, version=saved.VERSION):
    """Rolls as saved data, a minute apart."""
    rolls = [each for each in json.loads(_sample(version))["items"] if each["kind"] == "roll"]
    return [_copy(roll, number) for number, roll in enumerate(islice(cycle(rolls), count))]


def long_campaign(characters, rolls):
    """As many characters as fit are in play."""
    samples = backup.read(GAMES, _sample(saved.VERSION)).every(Character)
    firsts = [
        next(each for each in samples if each.name and game.key == each.GAME) for game in GAMES.all
    ]
    sheets = [
        sheet.but(id=_id(-1 - number), name=f"{sheet.name} {number}", base={}, facts=())
        for number, sheet in enumerate(islice(cycle(firsts), characters))
    ]
    selection = Selection(in_use={each.GAME: each.id for each in sheets[: len(firsts)]})
    entries = (saved.load(GAMES, roll) for roll in many_rolls(rolls))
    return joined(Table(), *sheets).put(selection).logged(*entries)


def long_backup(characters, rolls):
    """The text of a backup, made without an object for each roll."""
    document = json.loads(backup.write(long_campaign(characters, 0)))
    document["items"] += many_rolls(rolls)
    return saved.encode(document)


def fill(page, store, texts):
    """Put texts straight into one of the browser's stores, by their ids."""
    keyed = {
        key.translate(_FLIPPED) if store == "rolls" else key: text for key, text in texts.items()
    }
    page.evaluate(FILL_STORE, [json.dumps(keyed), store])


def _fill_as(page, version, items, fixed_id, **more):
    meta = json.dumps({"version": version, "revision": "0", **more})
    stores = {"records": {"meta": meta}, "rolls": {}}
    for item in items:
        store = stores["rolls" if item["kind"] == "roll" else "records"]
        store[item.get("id") or fixed_id(item["kind"])] = saved.encode(item)
    for name, texts in stores.items():
        fill(page, name, texts)


def fill_as_version_1(page, more_rolls=0):
    """Store the version 1 sample just as that version did."""
    items = json.loads(_sample(1))["items"] + many_rolls(more_rolls, version=1)
    _fill_as(page, 1, items, lambda kind: kind)


def _fixed_id(kind):
    return "pool-fight" if kind == "fight" else GAMES.record_type(kind).id


def fill_as_version_2(page):
    """Store the full sample of version 2 just as that version did."""
    _fill_as(page, 2, json.loads(_sample("2-full"))["items"], _fixed_id)


def fill_as_version_3(page):
    """Store the full sample of version 3 just as that version did."""
    items = json.loads(_sample("3-full"))["items"]
    stamp = max(
        (each for item in items for each in item.get("version", {}).items()), key=lambda it: it[1]
    )
    _fill_as(page, 3, items, _fixed_id, stamp=stamp)
