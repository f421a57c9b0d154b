"""Every saved field with its default. Run this to write them down for an unreleased format."""

import json
from collections import ChainMap

from tableside.core.model.casts import Cast
from tableside.core.model.encounters import Encounter
from tableside.core.model.log import Entry
from tableside.core.model.removed import Removed
from tableside.core.model.table import Selection, Settings
from tableside.storage.saved import VERSION
from tests.support import games
from tests.support.cases import DATA

FILE = DATA / f"defaults-v{VERSION}.json"
RECORD_TYPES = [Settings, Selection, Cast, Removed, Encounter, Entry, *games.RECORD_TYPES]


def of_class(kind, place):
    """The defaults of a class and of those inside it, by their place in the saved data."""
    fields = kind.model_fields()
    found = {place: {name: field.write(each) for name, (field, each) in fields.items()}}
    for name, (field, _) in fields.items():
        found |= inside(field, f"{place}.{name}")
    return found


def inside(field, place):
    """The defaults of the classes that a field holds, however deep in lists and tables."""
    if hasattr(field, "kinds"):
        kinds = (of_class(kind, f"{place}.{name}") for name, kind in field.kinds.items())
        return dict(ChainMap(*kinds))
    for holder in ("item", "value", "field"):
        if hasattr(field, holder):
            return inside(getattr(field, holder), place)
    return of_class(field.kind, place) if hasattr(field, "kind") else {}


def today():
    """A logged roll leaves out the defaults of its setup and its context, so they count too."""
    classes = {each.KIND: each for each in RECORD_TYPES}
    kinds = games.KINDS | games.EVENTS
    classes |= {f"setup of {name}": kind.setup_type for name, kind in kinds.items()}
    classes |= {f"context of {name}": kind.context_type for name, kind in kinds.items()}
    found = dict(ChainMap(*(of_class(kind, place) for place, kind in classes.items())))
    return json.loads(json.dumps(found))


if __name__ == "__main__":
    lines = [f' "{name}": {json.dumps(fields)}' for name, fields in sorted(today().items())]
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
