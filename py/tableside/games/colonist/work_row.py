"""The row of a working colonist's choices, and what the work will do for the colony."""

from tableside.core import forms
from tableside.core.actions import field_command
from tableside.core.forms import Form
from tableside.core.state import App, expect
from tableside.games.colonist import check_fields, colony
from tableside.games.colonist.colony import Colony
from tableside.games.colonist.seat import COLONY_ID, ColonistSeat
from tableside.games.colonist.sheet import Colonist
from tableside.rules.colonist import Check, Skill, Tier, Use
from tableside.ui import frame
from tableside.ui.controls import link, select
from tableside.ui.regions import Part


def fields(app: App, form: Form) -> Part | None:
    check, seat = expect(Check, form.setup), expect(ColonistSeat, form.seat)
    use, goods = check_fields.use(form), check.goods(Tier.TRIUMPH)
    if not (use or goods):
        return None
    project = None
    if any(each.is_points for each in goods):
        chosen = colony.project_for(app.table, seat, check.skill)
        fitting = colony.open_projects(app.table, check.skill)
        options = ((None, "None"), *((each.id, each.title) for each in fitting))
        project = select(pick_project(form.id), "Project", chosen.id if chosen else None, options)
    stock = app.table.require(COLONY_ID, Colony)
    held = (each.counted(getattr(stock, each)) for each in goods if not each.is_points)
    return frame.field_row(
        "work", use, project, link("#colony", "Colony", ", ".join(held), style="quiet")
    )


def prospect(app: App, form: Form) -> str:
    check = expect(Check, form.setup)
    if check.possible_uses == (Use.COOK,):
        return "" if app.table.require(COLONY_ID, Colony).can_cook else colony.NO_FOOD
    project = colony.project_for(app.table, expect(ColonistSeat, form.seat), check.skill)
    if not (project and check.goods(Tier.TRIUMPH)):
        return ""
    return f"{project.progress}, {project.outlook(expect(Colonist, form.sheet))}"


@field_command
def pick_project(app: App, value: str, form: str) -> App:
    found = forms.find(app, form)
    seat, skill = expect(ColonistSeat, found.seat), expect(Check, found.setup).skill
    return forms.with_seat(app, seat.but(projects={**seat.projects, expect(Skill, skill): value}))
