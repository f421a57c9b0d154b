"""What happens to the whole group: initiative, shared Stress, and the end of a scene."""

from collections.abc import Iterator

from tableside.core import cast
from tableside.core.actions import command, field_command, panel
from tableside.core.counts import Move
from tableside.core.state import App
from tableside.games.colonist import colony_page, events, fights, stress
from tableside.games.colonist.seat import keeps_colony
from tableside.games.colonist.sheet import STRESS_GAINED, Colonist, colonists
from tableside.rules.colonist.panic import ANXIOUS, HARDSHIPS
from tableside.rules.fields import Flag, InputError
from tableside.rules.words import counted
from tableside.ui import frame
from tableside.ui.controls import button, pairs, toggle
from tableside.ui.regions import Group


@panel
def sparing(app: App, *who: str) -> None:
    """Marks the colonists whom the next hardship leaves out. `screen` draws them switched off."""


def _spared(app: App) -> list[str]:
    name, *who = app.panel.split(" ")
    return who if name == sparing.name else []


def screen(app: App) -> Group:
    group, spared = colonists(app.table), _spared(app)
    steps = pairs(
        button(fights.initiative(), "Initiative", "one d10 for the group"),
        button(end_scene(), "End the scene", "lifts Anxious"),
        any(each.is_enemy for each in app.cast)
        and button(cast.clear_enemies(), "Clear the enemies", "can be undone"),
    )
    due = [
        button(stress.panic(each.id), f"Panic Check for {each.title}", style="alarm")
        for each in group
        if each.panic
    ]
    included = (
        toggle(include(each.id), each.title, each.id not in spared, f"Stress {each.stress}")
        for each in group
    )
    hardships = (
        button(suffer(str(number)), name, f"+{amount} Stress")
        for number, (name, amount) in enumerate(HARDSHIPS.items())
    )
    return frame.page(
        app,
        "Scene",
        frame.section("steps", "", steps, keeps_colony(app.table) and colony_page.day_end(app)),
        frame.section("due", "Due now", pairs(*due)) if due else None,
        frame.section("hardships", "Stress for several", pairs(*included), pairs(*hardships)),
    )


@field_command
def include(app: App, value: str, who: str) -> App:
    spared = [each for each in _spared(app) if each != who]
    if not Flag("Included").read(value):
        spared.append(who)
    return app._replace(panel=sparing(*spared))


@command
def suffer(app: App, number: str) -> App:
    name, amount = list(HARDSHIPS.items())[int(number)]
    if not (group := [each for each in colonists(app.table) if each.id not in _spared(app)]):
        raise InputError("Pick at least one colonist to take the Stress.")
    moves = [move for each in group for move in each.stressed(amount)]
    return events.record(app, name, f"+{amount} Stress", moves)


def _ending(colonist: Colonist) -> Iterator[Move]:
    yield Move(colonist.id, STRESS_GAINED, -colonist.stress_gained, is_quiet=True)
    if colonist.will_panic:
        yield Move(colonist.id, "panic", 1)
    for effect in colonist.effects:
        if effect.name == ANXIOUS.name:
            yield Move(colonist.id, "effects", -1, effect)


@command
def end_scene(app: App) -> App:
    group = colonists(app.table)
    due = counted(sum(each.panic + each.will_panic for each in group), "Panic Check")
    moves = [move for each in group for move in _ending(each)]
    return events.record(app, "End of scene", f"{due} due", moves)
