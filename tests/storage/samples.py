"""Saved data for the tests of storage."""

import json
import re

from tableside.core.model import ledger
from tableside.core.text import packed
from tableside.games import GAMES
from tableside.storage.moving import backup
from tests.support.cases import DATA

V1 = (DATA / "backup-v1.json").read_text("utf-8")
V2 = (DATA / "backup-v2.json").read_text("utf-8")
V3 = (DATA / "backup-v3.json").read_text("utf-8")
V2_FULL = (DATA / "backup-v2-full.json").read_text("utf-8")
V3_FULL = (DATA / "backup-v3-full.json").read_text("utf-8")
V4 = (DATA / "backup-v4.json").read_text("utf-8")
MOVE = re.compile(r"−?\d+ → −?\d+")

# In the version 1 sample.
ZOE, KARA, ONI = "01a2d487b70b6d6dfb34", "01a2d487b74be0d27881", "01a2d487b76102b5a821"
CLIMB, FUSE = "01a2d487b76c186943e0", "01a2d487b76ef32f95f9"
PUSHED, PANIC, FIXED = "01a2d487b72c393e79bb", "01a2d487b73548eeb9bd", "01a2d487b737db21f19b"
LONGBOW, CLIMBED, BURNED = "01a2d487b75db37fb3c2", "01a2d487b76c9602ad8c", "01a2d487b76e260a1df1"


def read(data):
    return backup.read(GAMES, data)


def moves_of(table, entry):
    """An entry's numbers before and after, as the released versions wrote them."""
    changes = (each for each in ledger.changes(table, entry) if each.amount)
    return {f"{each.before} → {each.after}".replace("-", "−") for each in changes}


def with_items(*items, version=2):
    return json.dumps({"format": "tableside", "version": version, "items": items})


def from_link(data):
    return read(packed.unpack(data))
