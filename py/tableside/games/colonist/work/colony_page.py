"""The colony's page: the stockpile, the projects, and work that was called from another phone."""

from tableside.core.model.records import new_id
from tableside.core.model.state import App
from tableside.core.play import forms
from tableside.core.play.actions import command, field_command, panel
from tableside.core.play.dispatch import NO_PANEL
from tableside.games.colonist.characters.sheet import Colonist
from tableside.games.colonist.morale import endings
from tableside.games.colonist.work import called_work, colony
from tableside.games.colonist.work.colony import (
    COLONY_ID,
    LEFT,
    PROJECT_SKILLS,
    STOCK,
    Colony,
    Project,
)
from tableside.rules.colonist import Skill
from tableside.rules.colonist.work import BUILDINGS, Era
from tableside.rules.fields import InputError
from tableside.ui.drawing import frame
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import (
    Options,
    action_list,
    button,
    grid,
    hint,
    icon_button,
    pairs,
    record_number,
    row,
    text,
    titled,
)
from tableside.ui.drawing.displays import bar
from tableside.ui.drawing.html import Element, Node
from tableside.ui.drawing.regions import Group, region
from tableside.ui.pages.sheet import item_list

MOST_PROJECTS = 40
_BUILDINGS: Options = tuple((name, f"{name}: {cost} CP") for name, cost in BUILDINGS.items())
_PROJECTS = (("Buildings", _BUILDINGS), ("Research", titled(Era)))


def screen(app: App) -> Group:
    if not (stock := colony.stockpile(app.table)):
        offer = hint("A colony keeps a stockpile and projects. Each yield then goes in by itself.")
        begin = button(start(), "Keep a colony", style="primary")
        earlier = COLONY_ID in app.table.records and hint("Your stockpile comes back as it was.")
        return frame.page(app, "Colony", frame.section("start", "", offer, begin, earlier))
    worker, projects = app.sheet_as(Colonist, app.character.id), colony.projects(app.table)
    counts = pairs(*(record_number(stock, name) for name in STOCK))
    own = tuple((each, f"My own: {each.title()}") for each in PROJECT_SKILLS)
    adder = action_list(add_project(), "Add a project", own, _PROJECTS), _levels(app)
    return frame.page(
        app,
        f"Colony · day {stock.day}",
        item_list("projects", "Projects", (_progress(each, worker) for each in projects), adder),
        frame.section("called", "Work that was called out", *called_work.rows(app)),
        frame.section("stockpile", "Stockpile", _shortages(stock), counts),
        item_list("plans", "Change a project", map(_fields, projects), None) if projects else None,
        frame.section("stop", "", button(stop(), "Stop keeping a colony", "can be undone")),
        foot=frame.foot("day", endings.day_button(app), endings.eaters_field()),
    )


def _shortages(stock: Colony) -> Node:
    short = [f"{-stock.value(it)} {STOCK[it].label}" for it in STOCK if stock.value(it) < 0]
    words = f"{' and '.join(short)} short: a correction took back what was already spent."
    return bool(short) and h.p(".short")[words]


@region
def _progress(project: Project, worker: Colonist) -> Element:
    note = project.skill.title()
    if not project.left:
        note += ": finished"
    elif not (worker.enemy or worker.is_nobody):
        note += f": {project.rolls_to_finish(worker)} for {worker.title}"
    return h.div(id=f"project-{project.id}", class_="project", data_left=project.left)[
        h.p[h.b[h.bdi[project.title]], " ", h.span[project.progress]],
        bar(project.cost - project.left, project.cost, "good"),
        hint(note),
    ]


@region
def _fields(project: Project) -> Element:
    return h.div(id=f"plan-{project.id}", class_="item")[
        row(
            text(forms.set_field(project.id, "name"), "Project", project.name, project.title),
            icon_button(remove_project(project.id), "close", f"Remove {project.title}"),
        ),
        pairs(record_number(project, "cost"), record_number(project, LEFT)),
    ]


@command
def start(app: App) -> App:
    return app.put(app.table.get(Colony()).but(deleted=False))


@command
def stop(app: App) -> App:
    stock = app.table.require(COLONY_ID, Colony)
    after = app.put(stock.but(deleted=True))._replace(refused_text={})
    return after.with_undo(app, "The stockpile is put away, and yields are no longer banked.")


@field_command
def add_project(app: App, value: str) -> App:
    """Start a project for a skill or a building. An era of research asks for its level first."""
    if value in tuple(Era):
        return app._replace(panel=which_level(value))
    if value in BUILDINGS:
        return _with_project(app, Project(name=value, cost=BUILDINGS[value]))
    return _with_project(app, Project().but(skill=value)) if value else app


@panel
def which_level(app: App, era: str) -> None:
    """Marks the era that was picked. `_levels` draws its levels."""


def _levels(app: App) -> Node:
    if not (era := next((each for each in Era if app.panel == which_level(each)), None)):
        return None
    costs = enumerate(era.costs, 1)
    return grid(*(button(add_research(era, str(n)), f"Level {n}", f"{rp} RP") for n, rp in costs))


@command
def add_research(app: App, era: str, level: str) -> App:
    cost, name = Era(era).costs[int(level) - 1], f"{era.title()} research {level}"
    return _with_project(app, Project(name=name, skill=Skill.INTELLECTUAL, cost=cost))


def _with_project(app: App, project: Project) -> App:
    if len(colony.projects(app.table)) >= MOST_PROJECTS:
        raise InputError(f"A colony has {MOST_PROJECTS} projects at most. Remove one first.")
    return app.put(project.but(id=new_id()))._replace(panel=NO_PANEL)


@command
def remove_project(app: App, key: str) -> App:
    project = app.table.require(key, Project)
    after = app.put(project.but(deleted=True))._replace(refused_text={})
    return after.with_undo(app, f"{project.title} is removed.")
