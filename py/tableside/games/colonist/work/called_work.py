"""Work that was rolled on another phone: a grid of tiers, each of which banks in one tap."""

from collections.abc import Callable, Iterator
from functools import partial

from tableside.core.model.state import App, Control
from tableside.core.model.table import GoneError
from tableside.core.play.actions import command, panel
from tableside.games.colonist.events import EVENT
from tableside.games.colonist.work import colony
from tableside.games.colonist.work.colony import PROJECT_SKILLS, Colony, Project, Workplace
from tableside.rules.colonist import Skill, Tier, Use
from tableside.rules.fields import InputError
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import button, pairs
from tableside.ui.drawing.html import Node

_GATHERING = {
    Skill.MINING: ("Mining", Use.MINE),
    Skill.PLANTS: ("Farming", Use.FARM),
    Skill.SHOOTING: ("Hunting", Use.HUNT),
    Skill.COOKING: ("Cooking", Use.COOK),
}


def rows(app: App) -> Iterator[Node]:
    for skill, (name, _) in _GATHERING.items():
        yield _row(name, partial(gather, skill))
    for skill in PROJECT_SKILLS:
        projects = colony.open_projects(app.table, skill)
        if len(projects) == 1:
            yield _row(skill.title(), partial(build, projects[0].id))
        elif projects:
            yield _row(skill.title(), partial(which, skill))
            if tier := next((it for it in Tier if app.panel == which(skill, it)), None):
                yield pairs(*(button(build(it.id, tier), it.title, it.progress) for it in projects))


def _row(name: str, control: Callable[[Tier], Control]) -> Node:
    buttons = (
        h.button(data_do=control(tier), aria_label=f"{name}: {tier.title()}")[tier.title()]
        for tier in Tier
    )
    return h.div(".grid.tiers")[h.span[name], list(buttons)]


@panel
def which(app: App, skill: str, tier: str) -> None:
    """Marks a tier that fits several projects. `rows` draws them under its row."""


def _banked(app: App, name: str, use: Use, skill: Skill, tier: Tier, project: str = "") -> App:
    app.table.require(colony.COLONY_ID, Colony)
    place = Workplace().at(app.table, {skill: project})
    if not (moves := list(place.moves(app.table, skill, use.goods(tier)))):
        raise InputError(f"{colony.NO_FOOD}.")
    return EVENT.record(app, f"{name}, called {tier.title()}", use.yields(tier).amount, moves)


@command
def gather(app: App, skill: str, tier: str) -> App:
    return _banked(app, *_GATHERING[Skill(skill)], Skill(skill), Tier(tier))


@command
def build(app: App, key: str, tier: str) -> App:
    project = app.table.require(key, Project)
    if project not in colony.open_projects(app.table, project.skill):
        raise GoneError
    return _banked(app, project.title, project.use, project.skill, Tier(tier), key)
