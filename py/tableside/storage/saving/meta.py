"""The `meta` record, which every save checks and replaces. It is never exported."""

import json
import os

from tableside.core.model.versions import Stamp
from tableside.storage import saved


def _random_name() -> str:
    return os.urandom(6).hex()


def first_stamp() -> Stamp:
    """The stamp of a phone that no record has met."""
    return Stamp(_random_name())


def dump(stamp: Stamp) -> str:
    return json.dumps({"version": saved.VERSION, "revision": _random_name(), "stamp": stamp})


def revised(meta: object) -> str | None:
    """The same with a new revision, or None if it cannot be read."""
    fields = saved.decoded(meta)
    return json.dumps(fields | {"revision": _random_name()}) if isinstance(fields, dict) else None


def version_of(meta: object) -> int | None:
    match saved.decoded(meta):
        case {"version": int(version)}:
            return version
    return None


def is_of_another(known: object, stored: object) -> bool:
    """Whether storage has been emptied since a tab read it. Another tab may have begun anew."""
    ours, theirs = stamp_of(known), stamp_of(stored)
    if ours and theirs:
        return ours.phone != theirs.phone
    return known is not None and stored is None


def stamp_of(meta: object) -> Stamp | None:
    """The phone's last stamp, if it has saved one."""
    match saved.decoded(meta):
        case {"stamp": [str(phone), int(number)]}:
            return Stamp(phone, number)
    return None
