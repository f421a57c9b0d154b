"""Every saved field with its default. Run this to write them down for an unreleased format."""

import json

from tableside.core.model.characters import Cast
from tableside.core.model.log import Entry
from tableside.core.model.removed import Removed
from tableside.core.model.table import Selection, Settings
from tableside.core.play.kinds import kind_named
from tableside.games import GAMES
from tableside.storage.saved import VERSION
from tests.support import games
from tests.support.cases import DATA

FILE = DATA / f"defaults-v{VERSION}.json"
RECORD_TYPES = [Settings, Selection, Cast, Removed, Entry, *games.RECORD_TYPES]
# The files list each class under the name that it had when its format was released.
RELEASED_NAMES = {"Selection": "Desk", "Step": "Reading"}


def of_class(kind):
    fields = kind.model_fields()
    found = {
        RELEASED_NAMES.get(kind.__name__, kind.__name__): {
            name: field.write(each) for name, (field, each) in fields.items()
        }
    }
    for field, _ in fields.values():
        found |= inside(field)
    return found


def inside(field):
    """The defaults of the classes that a field holds, however deep in lists and tables."""
    if hasattr(field, "kinds"):
        return {
            name: each for kind in field.kinds.values() for name, each in of_class(kind).items()
        }
    for holder in ("item", "value", "field"):
        if hasattr(field, holder):
            return inside(getattr(field, holder))
    return of_class(field.kind) if hasattr(field, "kind") else {}


def today():
    """A logged roll leaves out its setup's defaults, so those are part of the format too."""
    setups = [kind_named(GAMES, name).setup_type for name in games.KINDS]
    found = {name: each for kind in RECORD_TYPES + setups for name, each in of_class(kind).items()}
    return json.loads(json.dumps(found))


if __name__ == "__main__":
    lines = [f' "{name}": {json.dumps(fields)}' for name, fields in sorted(today().items())]
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
