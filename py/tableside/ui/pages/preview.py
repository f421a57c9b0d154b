"""What an import will do, and what it did, in words."""

from collections import Counter
from collections.abc import Collection

from tableside.core.model.games import Games
from tableside.core.model.records import is_generated
from tableside.core.model.removed import Removed
from tableside.core.model.table import Table
from tableside.core.play.restoring import name_of
from tableside.rules.words import counted
from tableside.storage.moving.comparing import (
    Comparison,
    PendingImport,
    Presence,
    Relation,
    Resolution,
)
from tableside.storage.moving.differences import listed
from tableside.storage.moving.merging import Plan
from tableside.ui.drawing import html as h
from tableside.ui.drawing.html import Node
from tableside.ui.pages import removed

_RELATIONS = {
    Relation.NEWER: "theirs carries on from yours.",
    Relation.OLDER: "theirs is an older copy.",
    Relation.DIVERGED: "each copy may have changes that the other lacks.",
    Relation.NAMESAKE: "you have another character of this name.",
    Relation.GUEST: "this player has a row on your board.",
}
_PRESENCES = {
    Presence.IN_PLAY: "Theirs is in play.",
    Presence.OUT_OF_PLAY: "Theirs is out of play.",
    Presence.DELETED: "Theirs is deleted.",
}


def of_record(games: Games, found: Comparison) -> Node:
    name, changes = h.b[h.bdi[name_of(games, found.theirs)]], found.differences
    if found.relation is Relation.NEW:
        return h.p[name, _as_new(found)]
    if found.relation is Relation.SAME and not found.presence:
        return h.p[name, ": here already, unchanged."]
    if _is_unnoticeable(found) and not found.presence:
        return h.p[name, ": the numbers are the same. It gains their latest steps."]
    presence = _PRESENCES[found.presence] if found.presence else ""
    update = f"An update changes: {listed(changes)}." if changes else ""
    if not (presence or update):
        update = "The numbers are the same."
    sentences = filter(None, (_RELATIONS.get(found.relation, "here already."), presence, update))
    return h.p[name, f": {' '.join(sentences)} ", h.b[_outcome(found)]]


def _is_unnoticeable(found: Comparison) -> bool:
    """Whether an update changes only a record's past, as the end of a fight does to the unhurt."""
    is_update = found.relation is Relation.NEWER and found.resolution is Resolution.UPDATE
    return is_update and not found.differences and found.presence is not Presence.IN_PLAY


def _new_name(found: Comparison) -> str:
    return found.added.title if found.added and found.added.title != found.theirs.title else ""


def _as_new(found: Comparison) -> str:
    if name := _new_name(found):
        return f" is new, and will be called {name}."
    return " is new." if is_generated(found.theirs.id) else " will be added."


def _outcome(found: Comparison) -> str:
    match found.resolution:
        case Resolution.KEEP:
            return "Yours stays."
        case Resolution.UPDATE if found.relation is Relation.GUEST:
            return "Their row gains these numbers, and they still roll on their own phone."
        case Resolution.UPDATE if _is_unnoticeable(found):
            return "Yours stays."
        case Resolution.UPDATE if not found.differences and found.presence:
            return "Yours comes into play too."
        case Resolution.UPDATE:
            stays = " It is not removed here." if found.is_removal else ""
            return f"Theirs replaces yours, which you can restore.{stays}"
        case Resolution.REMOVE if found.presence is Presence.DELETED:
            return "Yours is deleted too, and can be restored."
        case Resolution.REMOVE:
            return "Yours leaves play too."
        case Resolution.BOTH:
            name = _new_name(found)
            return f"Yours stays, and theirs is added{name and f' as {name}'}."


def chosen(found: Comparison) -> Resolution:
    """The option that a record's list shows. An unnoticeable update reads as Keep mine."""
    return Resolution.KEEP if _is_unnoticeable(found) else found.resolution


def choices(found: Comparison) -> tuple[tuple[str, str], ...]:
    """The options of a record's list, with their words."""
    words = {
        Resolution.UPDATE: "Fill their row" if found.relation is Relation.GUEST else "Update mine",
        Resolution.KEEP: "Keep mine",
        Resolution.BOTH: "Keep both",
        Resolution.REMOVE: "Remove mine",
    }
    return tuple((each, words[each]) for each in found.options)


def of_the_rest(pending: PendingImport, home: Table) -> list[str]:
    """What the player is not asked about."""
    contents, lines = pending.contents, []
    if rolls := len(contents.rolls):
        known = " The others gain any later steps, unless they change something that you keep."
        lacking = f"{counted(rolls, 'roll')}. The log gains those that it lacks."
        lines.append(lacking + known if home.log else lacking)
    copies = (key for key, each in contents.records.items() if each.KIND == Removed.KIND)
    if earlier := len({*copies, *pending.deleted_keys(home)} - home.records.keys()):
        lines.append(f"{counted(earlier, 'item')} will be listed under {removed.TITLE}.")
    if damaged := len(contents.faults) + contents.damaged:
        lines.append(
            " ".join([f"Left out: {counted(damaged, 'damaged item')}.", *contents.faults[:1]])
        )
    return lines


def report(plan: Plan, before: Table, after: Table, new_rolls: Collection[str]) -> str:
    """What an import has really done."""
    stale = plan.changed_since(before)
    taken = (each for each in plan.taken if each not in stale and not _is_unnoticeable(each))
    done = Counter(each.resolution for each in taken)
    verbs = {Resolution.BOTH: "added", Resolution.UPDATE: "updated", Resolution.REMOVE: "removed"}
    parts = [f"{done[each]} {verb}" for each, verb in verbs.items() if done[each]]
    later = [key for key, each in before.log.items() if after.log.get(key) != each]
    restorable = plan.deleted_keys - before.records.keys()
    for keys, what in (
        (new_rolls, "new roll"),
        (later, "updated roll"),
        (restorable, "deleted item"),
    ):
        parts += [counted(len(keys), what)] if keys else []
    sentences = [f"Imported: {', '.join(parts)}." if parts else "Nothing changed."]
    if not parts and before.records != after.records:
        sentences = ["Imported: no character or roll has changed."]
    kept = [
        each for each in plan.comparisons if each.resolution is Resolution.KEEP and each.options
    ]
    for found, words in ((kept, "Yours stays"), (stale, "Yours changed meanwhile and stays")):
        if found:
            sentences.append(
                f"{words}: {listed([name_of(plan.games, it.theirs) for it in found])}."
            )
    return " ".join(sentences)
