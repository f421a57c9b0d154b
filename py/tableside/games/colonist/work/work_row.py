"""The row of a working colonist's choices, and what the work will do for the colony."""

from tableside.core.model.state import App, Control
from tableside.core.play import forms
from tableside.core.play.actions import field_command
from tableside.games.colonist.checks import check_fields
from tableside.games.colonist.checks.seat import CheckForm, ColonistSeat, check_form
from tableside.games.colonist.work import colony
from tableside.games.colonist.work.colony import Project
from tableside.rules.colonist import Check, Resource, Skill, Tier, Use
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import link, select
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Part


def fields(app: App, form: CheckForm, seat: ColonistSeat) -> Part | None:
    check, stock = form.setup, colony.stockpile(app.table)
    if not stock:
        # With no colony, the row is only for the two uses that must be picked (ruling 19).
        is_picked = check.skill is Skill.SOCIAL or check.use is Use.HUNT
        has_row = is_picked and not form.sheet.is_nobody
        return frame.field_row("work", check_fields.use(form)) if has_row else None
    use, goods = check_fields.use(form), check.goods(Tier.TRIUMPH)
    if not (use or goods):
        return None
    chosen = colony.project_for(app.table, seat.projects, check.skill)
    project = project_field(app, pick_project(form.id, check.skill or ""), check, chosen)
    held = (_held(each, stock.value(each)) for each in goods if not each.is_points)
    return frame.field_row("work", use, project, link("#colony", "Colony", ", ".join(held)))


def _held(resource: Resource, amount: int) -> str:
    return resource.counted(abs(amount)) + (" short" if amount < 0 else "")


def project_field(app: App, control: Control, check: Check, chosen: Project | None) -> Node:
    """Nothing if the check earns no points, or no project could take them."""
    # The project of a roll that is being fixed may have been finished since.
    fitting = dict.fromkeys((*colony.open_projects(app.table, check.skill), chosen))
    if not (any(fitting) and any(each.is_points for each in check.goods(Tier.TRIUMPH))):
        return None
    options = ((None, "None"), *((each.id, each.title) for each in fitting if each))
    return select(control, "Project", chosen.id if chosen else None, options)


@field_command
def pick_project(app: App, value: str, key: str, skill: str) -> App:
    seat = check_form(app, key).seat
    return forms.changed(app, key, projects={**seat.projects, Skill(skill): value}) if seat else app


def forecast_words(app: App, form: CheckForm) -> str:
    """What this work will bank, or why it will bank nothing."""
    check, seat, stock = form.setup, form.seat, colony.stockpile(app.table)
    if check.enemy or not (seat and stock and check.goods(Tier.TRIUMPH)):
        return ""
    if colony.is_cooking(check):
        return "" if stock.can_cook else colony.NO_FOOD
    if project := colony.project_for(app.table, seat.projects, check.skill):
        return f"{project.progress}, {project.rolls_to_finish(form.sheet)}"
    return colony.NOT_BANKED if colony.open_projects(app.table, check.skill) else ""
