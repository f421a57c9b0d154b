"""What happens to the whole group: initiative, shared Stress, and the end of a scene."""

from collections.abc import Iterator

from tableside.core.model.conditions import End
from tableside.core.model.facts import Move, Verb
from tableside.core.model.state import App, Page
from tableside.core.model.table import expect
from tableside.core.play import cast
from tableside.core.play.actions import command, field_command
from tableside.core.play.fights import clear_enemies
from tableside.games.colonist.characters.sheet import (
    MOURNED,
    PANIC,
    STRESS,
    STRESS_GAINED,
    Colonist,
    colonists,
)
from tableside.games.colonist.combat import initiative, rounds
from tableside.games.colonist.morale import stress
from tableside.games.colonist.work import colony_page
from tableside.games.colonist.work.colony import stockpile
from tableside.games.colonist.work.events import EVENT
from tableside.rules.colonist.panic import HARDSHIPS
from tableside.rules.fields import Flag, InputError
from tableside.rules.words import counted
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import button, pairs, toggle
from tableside.ui.drawing.regions import Group


def screen(app: App) -> Group:
    group, spared = colonists(app.table), expect(Page, app.screen).marked
    steps = pairs(
        button(initiative.roll(), "Initiative", "one d10 for the group"),
        button(end_scene(), "End the scene", "lifts what lasts for it"),
        rounds.end_button(app),
        any(each.is_enemy for each in app.cast)
        and button(clear_enemies(), "Clear the enemies", "can be undone"),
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
        frame.section(
            "steps", "", steps, stockpile(app.table) is not None and colony_page.day_end(app)
        ),
        frame.section("hardships", "Stress for several", pairs(*included), pairs(*hardships)),
        frame.section("due", "Due now", pairs(*due)) if due else None,
    )


@field_command
def include(app: App, value: str, who: str) -> App:
    """The page marks those whom its hardships leave out."""
    page = expect(Page, app.screen)
    spared = page.marked - {who} if Flag("Included").read(value) else page.marked | {who}
    return app._replace(screen=page._replace(marked=spared))


@command
def suffer(app: App, number: str) -> App:
    name, amount = list(HARDSHIPS.items())[int(number)]
    if not (
        group := [
            each for each in colonists(app.table) if each.id not in expect(Page, app.screen).marked
        ]
    ):
        raise InputError("Pick at least one colonist to take the Stress.")
    moves = [Move(each.id, STRESS, amount) for each in group]
    return EVENT.record(app, name, f"+{amount} Stress", moves)


def _ending(sheet: Colonist) -> Iterator[Move]:
    if sheet.will_panic and not (sheet.enemy or sheet.is_dead):
        yield Move(sheet.id, PANIC, 1)
    if sheet.is_unmourned:
        yield Move(sheet.id, MOURNED, 1)
    for name in (STRESS_GAINED, *sheet.ending(End.SCENE), *sheet.of_a_fight):
        if sheet.value(name):
            yield Move(sheet.id, name, 0, Verb.SET)


@command
def end_scene(app: App) -> App:
    due = counted(sum(each.panic + each.will_panic for each in colonists(app.table)), "Panic Check")
    moves = [move for each in app.cast for move in _ending(expect(Colonist, each))]
    return EVENT.record(cast.with_seats_after_fight(app), "End of scene", f"{due} due", moves)
