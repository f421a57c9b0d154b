"""Upgrades a phone's database. All of it goes into one write, so it is made whole or not at all."""

import json
from collections.abc import Mapping

from tableside.core.model.games import Games
from tableside.core.model.log import Entry
from tableside.core.model.records import Record
from tableside.core.model.table import Table
from tableside.rules.fields import InputError
from tableside.storage import saved
from tableside.storage.migrations.upgrade import Upgrade
from tableside.storage.saving.damage import DamagedItems
from tableside.storage.saving.database import (
    HIDDEN,
    RECORDS,
    ROLLS,
    Changes,
    Database,
    Stored,
    copy_key,
)

# Version 2 kept an index for searches under such keys.
_WORD_LISTS = f"{HIDDEN}words "


async def upgraded(
    games: Games,
    database: Database,
    texts: Mapping[str, Stored],
    version: int,
    damaged: DamagedItems,
) -> tuple[Table, Changes]:
    """The table that a start's texts come to, and the changes that store it."""
    upgrade, records = Upgrade(games, version), list[Record]()
    changes: dict[str, str | None] = {}
    for key, text in texts[RECORDS].items():
        try:
            records += upgrade.records(saved.decoded(text))
            changes[key] = None
        except InputError:
            damaged.note(key, text)
    folded = await database.get(ROLLS, upgrade.folded_rolls)
    rolls = {
        key: upgrade.with_final_numbers(key, text)
        for key, text in folded.items()
        if isinstance(text, str)
    }
    log = {}
    for key, text in texts[ROLLS].items():
        if isinstance(entry := saved.restore(games, key, rolls.get(key, text)), Entry):
            log[key] = entry
        else:
            damaged.note(key, text)
    table = upgrade.table(Table(log=log).put(*records))
    changes |= {key: None for key in await database.hidden_keys() if key.startswith(_WORD_LISTS)}
    changes |= {key: saved.dumps(each) for key, each in table.records.items()}
    changes[copy_key(version)] = json.dumps(texts[RECORDS], default=repr)
    return table, {RECORDS: changes, ROLLS: rolls}
