"""The rows of a check that is being fixed. They change its context, since a Fix has no seat."""

from collections.abc import Iterator

from tableside.core.model.casts import victims_for
from tableside.core.model.log import Entry
from tableside.core.model.state import App
from tableside.core.play import forms, rolling
from tableside.core.play.actions import command, field_command
from tableside.games.colonist.characters.counts import COVER
from tableside.games.colonist.characters.sheet import Colonist, everyone
from tableside.games.colonist.checks import check_fields, corrections
from tableside.games.colonist.checks.check_kind import being_fixed
from tableside.games.colonist.checks.context import CheckContext
from tableside.games.colonist.checks.seat import OUT_OF_RANGE, CheckForm
from tableside.games.colonist.combat import tending, tending_row
from tableside.games.colonist.combat.attack_row import (
    COVER_OPTIONS,
    ELSEWHERE,
    range_switch,
    victim_options,
)
from tableside.games.colonist.work import colony, work_row
from tableside.rules.colonist import Skill
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import button, select
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Part


def victim(app: App) -> Colonist | None:
    entry, intent = being_fixed(app)
    return corrections.at_the_throw(app.table, entry, intent.context.victim)


def attack_rows(app: App, form: CheckForm) -> Iterator[Part]:
    context, others = being_fixed(app)[1].context, victims_for(app.table, form.sheet)
    chosen = app.table.find(context.victim, Colonist)
    # The victim may have left play since.
    if chosen and chosen not in others:
        others.append(chosen)
    if others:
        options = ((None, ELSEWHERE), *victim_options(others))
        yield frame.field_row("victim", select(set_victim(), "Victim", context.victim, options))
    if form.setup.skill is Skill.SHOOTING:
        yield frame.field_row(
            "attack",
            range_switch(set_context(OUT_OF_RANGE), context.out_of_band),
            select(set_context(COVER), "Cover", context.cover, COVER_OPTIONS) if chosen else None,
        )


def task_row(app: App, form: CheckForm) -> Part | None:
    """The patient of a Medical check, or the use and the project of any other."""
    (entry, intent), check = being_fixed(app), form.setup
    context, has_sheet = intent.context, not form.sheet.is_nobody
    if tending.is_tending(check) and has_sheet:
        patient = corrections.at_the_throw(app.table, entry, context.patient)
        cast = _cast_at_the_throw(app, entry)
        return tending_row.row(cast, patient, context.wounds, set_patient(), set_order())
    use, project = has_sheet and check_fields.use(form), None
    if colony.stockpile(app.table) and not check.enemy:
        chosen = context.project(app.table, check.skill)
        project = work_row.project_field(app, set_project(check.skill or ""), check, chosen)
    return frame.field_row("work", use, project) if use or project else None


def _cast_at_the_throw(app: App, entry: Entry) -> list[Colonist]:
    return [each.before(entry.id) for each in everyone(app.table)]


@field_command
def set_context(app: App, value: str, name: str) -> App:
    return _with_context(app, **{name: value})


@field_command
def set_victim(app: App, value: str) -> App:
    return forms.with_fix(app, corrections.at_victim(app.table, *being_fixed(app), value))


@field_command
def set_patient(app: App, value: str) -> App:
    """The check can tend only the wounds that its patient had when it was rolled."""
    patient = corrections.at_the_throw(app.table, being_fixed(app)[0], value)
    if patient and tending.can_be_tended(patient):
        return _with_context(app, patient=value, wounds=patient.wounds)
    return _with_context(app, patient="", wounds=())


@field_command
def set_order(app: App, value: str) -> App:
    return _with_context(app, wounds=tending.in_order(being_fixed(app)[1].context.wounds, value))


@field_command
def set_project(app: App, value: str, skill: str) -> App:
    return _with_context(app, stockpile=colony.COLONY_ID, **{skill: value})


def _with_context(app: App, **changes: object) -> App:
    _, intent = being_fixed(app)
    return forms.with_fix(app, intent._replace(context=intent.context.updated(changes)))


def tend_buttons(app: App, entry: Entry) -> Iterator[Node]:
    """After a Medical check with no patient, a button for each ally whom it could tend."""
    medic = forms.roller(app, entry)
    if not (CheckContext.of(entry.current).patient or medic.is_nobody):
        cast = _cast_at_the_throw(app, entry)
        wounded = [each for each in cast if each.wounds and each.enemy == medic.is_enemy]
        for each in wounded[: tending_row.MOST_OFFERED]:
            yield button(tend(entry.id, each.id), f"Tend {each.title}", style="suggested")


@command
def tend(app: App, key: str, who: str) -> App:
    """Give a check that is already rolled its patient, as a Fix in one tap."""
    app = rolling.fix.run(set_patient.run(rolling.start_fix.run(app, key), who))
    # The patient is on this phone, so no other has anything to take back.
    return app._replace(correction="")
