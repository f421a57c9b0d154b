"""The list of characters."""

import htpy as h
from htpy import Element

from tableside.play import routes
from tableside.play.state import App
from tableside.table.adventurers import Adventurer
from tableside.table.colonists import Colonist
from tableside.table.table import Character
from tableside.views import frame
from tableside.views.controls import button, link, row
from tableside.views.regions import Group, Part, group, region

_INSTALL = frame.section(
    "install",
    "Install Tableside first",
    h.p[
        "Safari may erase a tab’s data after a week away, and the installed app starts empty. "
        "Tap Share, then Add to Home Screen, and enter your characters there."
    ],
)


def screen(app: App) -> Group:
    table = app.table
    colonists = _game("check", "Colonists", table.every(Colonist), table.colonist.id)
    adventurers = _game("pool", "d6 pool", table.every(Adventurer), table.adventurer.id)
    deleted = [each for each in table.characters if each.deleted]
    return frame.page(
        app,
        "Characters",
        routes.home(app),
        _INSTALL if app.device.should_install else None,
        *((colonists, adventurers) if app.game == "check" else (adventurers, colonists)),
        frame.section("moving", "", link("#import", "Back up or import", "file, link or paste")),
        _deleted(deleted) if deleted else None,
    )


def _game(
    game: str, title: str, characters: list[Colonist] | list[Adventurer], chosen: str
) -> Group:
    living = [each for each in characters if not each.deleted]
    lines = (_line(each.id, each.title, _note(each), chosen=each.id == chosen) for each in living)
    return group(
        h.section(id=f"{game}-characters"),
        _title(game, title),
        *lines,
        _new(game, sample=not any(each.name for each in living)),
    )


def _note(character: Character) -> str:
    if isinstance(character, Colonist):
        return f"Stress {character.stress}, Inspiration {character.inspiration}"
    return "Monster" if character.monster else f"Grade {character.grade}"


@region
def _title(game: str, title: str) -> Element:
    return h.h2(id=f"{game}-title")[title]


@region
def _line(key: str, name: str, note: str, *, chosen: bool) -> Element:
    return h.div(id=f"character-{key}", class_="row")[
        h.button(".chip.wide", data_do=f"sheets.choose {key}", aria_pressed=str(chosen).lower())[
            h.bdi[name], " ", h.small[note]
        ],
        h.a(".button.fit", href=f"#character?id={key}", aria_label=f"Edit {name}")["Edit"],
    ]


@region
def _new(game: str, *, sample: bool) -> Element:
    kinds = (
        {"colonist": "colonist"}
        if game == "check"
        else {"adventurer": "character", "monster": "monster"}
    )
    return h.div(id=f"new-{game}", class_="pairs")[
        [button(f"sheets.create {kind}", f"New {name}", once=True) for kind, name in kinds.items()],
        sample and button(f"sheets.sample {game}", "Try a sample", once=True),
    ]


def _deleted(characters: list[Character]) -> Part:
    lines = [
        row(h.p[h.bdi[each.title]], button(f"sheets.revive {each.id}", "Restore", style="fit"))
        for each in characters
    ]
    return frame.section("deleted", "", h.details[h.summary["Deleted and replaced"], lines])
