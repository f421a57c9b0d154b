"""The colony's page: the stockpile, the projects, and work that was called from another phone."""

from collections.abc import Sequence

import htpy as h
from htpy import Element, Node

from tableside.core import forms
from tableside.core.actions import command, field_command
from tableside.core.facts import Move
from tableside.core.records import new_id
from tableside.core.state import App
from tableside.core.table import expect
from tableside.games.colonist import colony, events
from tableside.games.colonist.colony import COLONY_ID, LEFT, PROJECT_SKILLS, Colony, Project
from tableside.games.colonist.sheet import Colonist, colonists
from tableside.rules.colonist import Resource, Skill, Tier, Use
from tableside.rules.colonist.work import MEALS_A_DAY, Era
from tableside.rules.fields import InputError, Whole
from tableside.ui import frame
from tableside.ui.controls import (
    Options,
    action_list,
    button,
    hint,
    icon_button,
    pairs,
    record_number,
    row,
    text,
    titled,
)
from tableside.ui.regions import Group, region
from tableside.ui.sheet import item_list

MOST_PROJECTS = 40
_EATERS = Whole("Colonists who eat", 1, 30)
_GATHERING = {
    Skill.MINING: Use.MINE,
    Skill.PLANTS: Use.FARM,
    Skill.SHOOTING: Use.HUNT,
    Skill.COOKING: Use.COOK,
}
_RESEARCH: Options = tuple(
    (f"{era} {level}", f"{era.title()} {level}: {cost} RP")
    for era in Era
    for level, cost in enumerate(era.costs, 1)
)


def screen(app: App) -> Group:
    if not (stock := colony.stockpile(app.table)):
        offer = hint("A colony keeps a stockpile and projects. Each yield then goes in by itself.")
        begin = button(start(), "Keep a colony", style="primary")
        earlier = COLONY_ID in app.table.records and hint("Your stockpile comes back as it was.")
        return frame.page(app, "Colony", frame.section("start", "", offer, begin, earlier))
    worker, projects = expect(Colonist, app.character), colony.projects(app.table)
    counts = pairs(*(record_number(stock, name) for name in stock.COUNTS))
    adder = action_list(
        add_project(), "Add a project", titled(PROJECT_SKILLS), (("Research by era", _RESEARCH),)
    )
    return frame.page(
        app,
        "Colony",
        frame.section("stockpile", "Stockpile", counts),
        frame.section("day", "", pairs(_called(projects)), day_end(app)),
        item_list("projects", "Projects", (_project(each, worker) for each in projects), adder),
        frame.section(
            "stop", "", button(stop(), "Stop keeping a colony", "can be undone", style="quiet")
        ),
    )


@region
def _project(project: Project, worker: Colonist) -> Element:
    outlook = project.outlook(worker) + (f" ({worker.title})" if project.left else "")
    return h.div(id=f"project-{project.id}", class_="item", data_left=project.left)[
        row(
            text(forms.write(project.id, "name"), "Project", project.name, project.title),
            icon_button(remove_project(project.id), "close", f"Remove {project.title}"),
        ),
        pairs(record_number(project, "cost"), record_number(project, LEFT)),
        h.progress(value=project.cost - project.left, max=project.cost, aria_label=project.title),
        hint(f"{project.skill.title()}: {project.progress}, {outlook}"),
    ]


def _called(projects: Sequence[Project]) -> Node:
    works = [(str(skill), _name_of(skill)) for skill in _GATHERING]
    works += [(each.id, each.title) for each in projects if each.left]
    groups = tuple(
        (name, tuple((f"{key} {tier}", f"{name}: {tier.title()}") for tier in Tier))
        for key, name in works
    )
    return action_list(bank(), "Bank a called tier", (), groups)


def _name_of(skill: Skill) -> str:
    return skill.title() if skill is Skill.COOKING else _GATHERING[skill].label


def day_end(app: App) -> Node:
    """One tap feeds the colonists on this phone. The list is for a colony with more of them."""
    eaters = len(colonists(app.table))
    meals = Resource.MEALS.counted(eaters * MEALS_A_DAY)
    sizes = tuple((each, f"{each} eat") for each in range(_EATERS.low, _EATERS.high + 1))
    return pairs(
        eaters > 0 and button(end_day(str(eaters)), "End the day", f"takes {meals}"),
        action_list(end_day_for(), "End the day for", sizes, prompt="How many?"),
    )


@command
def start(app: App) -> App:
    return app.put(app.table.get(Colony()).but(deleted=False))


@command
def stop(app: App) -> App:
    after = app.put(app.table.require(COLONY_ID, Colony).but(deleted=True))._replace(typos={})
    return after.can_undo(app, "The stockpile is put away, and yields are no longer banked.")


@field_command
def add_project(app: App, value: str) -> App:
    """Start a project for a skill, or for a level of research such as `medieval 2`."""
    if not value:
        return app
    if len(colony.projects(app.table)) >= MOST_PROJECTS:
        raise InputError(f"A colony has {MOST_PROJECTS} projects at most. Remove one first.")
    era, _, level = value.partition(" ")
    if not level:
        return app.put(Project(id=new_id()).but(skill=value))
    cost, name = Era(era).costs[int(level) - 1], f"{era.title()} research {level}"
    return app.put(Project(id=new_id(), name=name, skill=Skill.INTELLECTUAL, cost=cost))


@command
def remove_project(app: App, key: str) -> App:
    project = app.table.require(key, Project)
    after = app.put(project.but(deleted=True))._replace(typos={})
    return after.can_undo(app, f"{project.title} is removed.")


@field_command
def bank(app: App, value: str) -> App:
    """Bank a tier for a skill or for a project's id, as in `mining triumph`."""
    if not value:
        return app
    work, tier = value.split(" ")
    roles = colony.stores(expect(Colony, colony.stockpile(app.table)))
    if work in _GATHERING:
        skill = Skill(work)
        use, name = _GATHERING[skill], _name_of(skill)
    else:
        project = app.table.require(work, Project)
        skill, use, name = project.skill, project.use, project.title
        roles[skill] = project.id
    if not (moves := list(colony.moves(app.table, roles, skill, use.goods(Tier(tier))))):
        raise InputError(f"{colony.NO_FOOD}.")
    return events.record(
        app, f"{name}, called {tier.title()}", use.yields(Tier(tier)).amount, moves
    )


@command
def end_day(app: App, eaters: str) -> App:
    wanted = _EATERS.read(eaters) * MEALS_A_DAY
    eaten = min(wanted, app.table.require(COLONY_ID, Colony).value(Resource.MEALS))
    verdict = f"{Resource.MEALS.counted(eaten)} eaten"
    if eaten < wanted:
        verdict += f", {wanted - eaten} missed"
    return events.record(
        app, "End of day", verdict, [Move(COLONY_ID, Resource.MEALS.value, -eaten)]
    )


@field_command
def end_day_for(app: App, value: str) -> App:
    return end_day.run(app, value) if value else app
