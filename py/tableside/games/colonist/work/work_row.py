"""The row of a working colonist's choices, and what the work will do for the colony."""

from tableside.core.model.records import without
from tableside.core.model.state import App, Control, Fixing
from tableside.core.model.table import expect
from tableside.core.play import forms
from tableside.core.play.actions import field_command
from tableside.core.play.kinds import Form
from tableside.games.colonist.characters.sheet import Colonist
from tableside.games.colonist.checks import check_fields
from tableside.games.colonist.checks.seat import ColonistSeat
from tableside.games.colonist.work import colony
from tableside.games.colonist.work.colony import COLONY_ID, Colony, Project
from tableside.rules.colonist import Check, Skill, Tier, Use
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import link, select
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Part


def fields(app: App, form: Form) -> Part | None:
    check, seat = expect(Check, form.setup), expect(ColonistSeat, form.seat)
    use, goods = check_fields.use(form), check.goods(Tier.TRIUMPH)
    if not (use or goods):
        return None
    project = None
    if any(each.is_points for each in goods):
        chosen = colony.project_for(app.table, seat.projects, check.skill)
        project = _project_field(app, pick_project(form.id), check, chosen)
    stock = app.table.require(COLONY_ID, Colony)
    held = (each.counted(stock.value(each)) for each in goods if not each.is_points)
    return frame.field_row(
        "work", use, project, link("#colony", "Colony", ", ".join(held), style="quiet")
    )


def _project_field(app: App, control: Control, check: Check, chosen: Project | None) -> Node:
    # The project of a roll that is being fixed may have been finished since.
    fitting = dict.fromkeys((*colony.open_projects(app.table, check.skill), chosen))
    options = ((None, "None"), *((each.id, each.title) for each in fitting if each))
    return select(control, "Project", chosen.id if chosen else None, options)


def to_fix(app: App, form: Form) -> Part | None:
    check, targets = expect(Check, form.setup), expect(Fixing, app.mode).intent.targets
    earns_points = any(each.is_points for each in check.goods(Tier.TRIUMPH))
    if not (earns_points and colony.stockpile(app.table)) or check.enemy:
        return None
    found = (
        each for each in colony.projects(app.table) if each.id == targets.get(check.skill or "")
    )
    return frame.field_row("work", _project_field(app, fix_project(), check, next(found, None)))


@field_command
def fix_project(app: App, value: str) -> App:
    intent = expect(Fixing, app.mode).intent.of(Check)
    role = expect(Skill, intent.setup.skill).value
    chosen = {colony.STOCKPILE: COLONY_ID, role: value} if value else {}
    return forms.with_fix(app, intent._replace(targets=without(intent.targets, role) | chosen))


def prospect(app: App, form: Form) -> str:
    check = expect(Check, form.setup)
    if check.possible_uses == (Use.COOK,):
        return "" if app.table.require(COLONY_ID, Colony).can_cook else colony.NO_FOOD
    project = colony.project_for(app.table, expect(ColonistSeat, form.seat).projects, check.skill)
    if not check.goods(Tier.TRIUMPH):
        return ""
    if not project:
        return colony.NOT_BANKED if colony.open_projects(app.table, check.skill) else ""
    return f"{project.progress}, {project.outlook(expect(Colonist, form.sheet))}"


@field_command
def pick_project(app: App, value: str, form: str) -> App:
    found = forms.find(app, form)
    seat, skill = expect(ColonistSeat, found.seat), expect(Check, found.setup).skill
    return forms.with_seat(app, seat.but(projects={**seat.projects, expect(Skill, skill): value}))
