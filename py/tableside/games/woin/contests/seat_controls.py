"""The row that a contest adds to a character's own fields, and the panel that it opens."""

from collections.abc import Iterator
from functools import partial

from tableside.core.model.state import App
from tableside.core.model.trackers import Tracker
from tableside.core.play import forms
from tableside.core.play.actions import field_command, panel
from tableside.games.woin.characters.sheet import Adventurer, adventurers
from tableside.games.woin.contests import group, scored, tracker_list
from tableside.games.woin.contests.opponents import OpponentPool
from tableside.games.woin.contests.trackers import RunningChase
from tableside.games.woin.pools import pool_fields
from tableside.games.woin.pools.seat import PoolForm, pool_form
from tableside.rules.woin import Attribute, ExtendedTask, Opposed
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import Options, button, number, pairs, select, text
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Group, Part
from tableside.ui.rolls.keypad import called_total


def row(app: App, form: PoolForm) -> Part:
    match form.setup, scored.tracker_of(app, form):
        case Opposed() as opposed, _:
            note = "opponent" if _opponents(app, form) else ""
            return frame.field_row(
                "contest",
                number(set_against(form.id), opposed, "against", "Their d6"),
                called_total(form, "against_total", "Their total"),
                button(details(form.id), "Edit", note, style="fit"),
            )
        case ExtendedTask() as task, Tracker(id=key):
            edit = button(details(form.id), "Edit", style="fit")
            target = pool_fields.target_field(task, forms.set_field(key, "target"))
            return frame.field_row("contest", target, edit)
    return group.seat_row(app, form.id)


@panel
def details(app: App, key: str) -> Group:
    form = pool_form(app, key)
    setup, tracker = form.setup, scored.tracker_of(app, form)
    fields: list[Node] = []
    if isinstance(setup, Opposed):
        fields += [*_opponent_fields(app, form), called_total(form, "pool_total", "Your total")]
    if tracker and isinstance(setup, Opposed | ExtendedTask):
        fields += [
            text(forms.set_field(tracker.id, "label"), "Name", setup.label, tracker.title),
            *scored.goal_fields(setup, partial(forms.set_field, tracker.id)),
            *scored.score_fields(app, form),
            button(tracker_list.remove(tracker.id), "Remove", "can be undone"),
        ]
    return frame.panel(setup.title, frame.panel_body(pairs(*fields)))


def _opponents(app: App, form: PoolForm) -> list[Adventurer]:
    """Those whose pool can be thrown here, from the other side on. A guest calls a total."""
    others = (each for each in adventurers(app.table) if each.id != form.sheet.id)
    able = (each for each in others if not each.guest and (each.attributes or each.checks))
    return sorted(able, key=lambda each: each.monster == form.sheet.monster)


def _pools(sheet: Adventurer) -> Options:
    attributes = ((it, f"{it.name} {rating.dice}d6") for it, rating in sheet.attributes.items())
    return (*attributes, *((each.id, each.title) for each in sheet.checks))


def _opponent_fields(app: App, form: PoolForm) -> Iterator[Node]:
    chosen = scored.opponent_of(app, form)
    if names := [(each.id, each.title) for each in _opponents(app, form)]:
        options = (("", "Dice set by hand"), *names)
        yield select(set_opponent(form.id, "who"), "Opponent", chosen.who, options)
    if sheet := chosen.sheet(app.table):
        yield select(set_opponent(form.id, "pick"), "Their pool", chosen.pick, _pools(sheet))
        if sheet.skills and chosen.pick in sheet.attributes:
            skills = pool_fields.skills_of(sheet)
            yield select(set_opponent(form.id, "skill"), "Their skill", chosen.skill, skills)


@field_command
def set_opponent(app: App, value: str, key: str, name: str) -> App:
    """Pick the opponent, their pool or their skill. A new opponent starts with AGI, if any."""
    form = pool_form(app, key)
    chosen = scored.opponent_of(app, form).updated({name: value})
    if name == "who" and (sheet := chosen.sheet(app.table)):
        picks = [str(each) for each, _ in _pools(sheet)]
        pick = Attribute.AGI if Attribute.AGI in picks else next(iter(picks), "")
        chosen = OpponentPool(who=sheet.id, pick=pick)
    # The dice are stored too, so that they stay if the opponent leaves play.
    if pool := chosen.pool(app.table):
        app = set_against.run(app, str(pool.size), key)
    if isinstance(chase := scored.tracker_of(app, pool_form(app, key)), RunningChase):
        return app.put(chase.but(opponent=chosen))
    return forms.changed(app, key, opponent=chosen)


@field_command
def set_against(app: App, value: str, key: str) -> App:
    """Set the other side's dice by hand, in place of any opponent's pool."""
    if chase := scored.tracker_of(app, pool_form(app, key)):
        return app.put(chase.with_field("against", value))
    return forms.changed(app, key, against=value, opponent=OpponentPool())
