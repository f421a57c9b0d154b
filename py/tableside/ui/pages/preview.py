"""What an import will do, in words."""

from tableside.core.model.games import Games
from tableside.core.model.records import is_made
from tableside.core.model.removed import Removed
from tableside.core.model.table import Table
from tableside.core.play.restoring import is_deleted, name_of
from tableside.rules.words import counted
from tableside.storage.moving.arrivals import Arrival, Relation, Resolution
from tableside.storage.moving.backup import Contents
from tableside.ui.drawing import html as h
from tableside.ui.drawing.html import Node
from tableside.ui.pages import removed

_MOST_DIFFERENCES = 10
_RELATIONS = {
    Relation.NEWER: "theirs carries on from yours.",
    Relation.OLDER: "theirs is an older copy.",
    Relation.UNKNOWN: "each copy may have changes that the other lacks.",
    Relation.NAMESAKE: "you have another character of this name.",
}


def of_record(games: Games, arrival: Arrival) -> Node:
    name, changes = h.b[h.bdi[name_of(games, arrival.theirs)]], arrival.differences
    if arrival.relation is Relation.NEW:
        return h.p[name, _as_new(arrival)]
    if arrival.relation is Relation.SAME:
        return h.p[name, ": here already, unchanged."]
    if changes[_MOST_DIFFERENCES + 1 :]:
        changes[_MOST_DIFFERENCES:] = [f"and {len(changes) - _MOST_DIFFERENCES} more"]
    listed = ", ".join(changes)
    return h.p[
        name,
        f": {_RELATIONS[arrival.relation]} ",
        f"An update changes: {listed}. " if changes else "The numbers are the same. ",
        h.b[_outcome(arrival)],
    ]


def _as_new(arrival: Arrival) -> str:
    if is_deleted(arrival.theirs):
        return f" will be listed under {removed.TITLE}."
    if arrival.new_name:
        return f" is new, and will be called {arrival.new_name}."
    return " is new." if is_made(arrival.theirs.id) else " will be added."


def _outcome(arrival: Arrival) -> str:
    match arrival.resolution:
        case Resolution.KEEP:
            return "Yours stays."
        case Resolution.UPDATE:
            return "Theirs replaces yours, which you can restore."
        case Resolution.BOTH:
            name = f" as {arrival.new_name}" if arrival.new_name else ""
            return f"Yours stays, and theirs is added{name}."


def of_the_rest(contents: Contents, home: Table) -> list[str]:
    """What the player is not asked about."""
    lines = []
    if rolls := len(contents.rolls):
        known = " The others gain any later steps, unless they change something that you keep."
        lacking = f"{counted(rolls, 'roll')}. The log gains those that it lacks."
        lines.append(lacking + known if home.log else lacking)
    if copies := sum(
        each.id not in home.records for each in Table(contents.records).every(Removed)
    ):
        lines.append(f"{counted(copies, 'earlier item')} will be listed under {removed.TITLE}.")
    if damaged := len(contents.faults) + contents.damaged:
        lines.append(
            " ".join([f"Left out: {counted(damaged, 'damaged item')}.", *contents.faults[:1]])
        )
    return lines
