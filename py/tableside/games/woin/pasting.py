"""Pasting a character: the page, the preview, and the sheet that the text comes to."""

from collections.abc import Iterator
from typing import NamedTuple

import htpy as h
from htpy import Node

from tableside.core import cast, routes
from tableside.core.actions import command, field_command
from tableside.core.dispatch import as_typed
from tableside.core.records import new_id
from tableside.core.state import App, Draft, Import, Notice
from tableside.core.table import expect
from tableside.games.woin.pasted import reader
from tableside.games.woin.pasted.reader import Attack, SheetText
from tableside.games.woin.seat import OWN_POOL
from tableside.games.woin.sheet import MOST_CHECKS, MOST_SKILLS, Adventurer, NamedCheck, Training
from tableside.rules.fields import Choice, InputError
from tableside.rules.woin import Defense, inputs
from tableside.rules.woin.fights import MET_BY_ATTACKS
from tableside.rules.woin.tables import STARTING_GRADE, cap_for
from tableside.ui import frame
from tableside.ui.controls import button, hint, pairs, row, select, stepper, text, titled, toggle
from tableside.ui.regions import Group

_TITLE = "Paste a character"
_DEFENSES = titled(MET_BY_ATTACKS)
# One check is kept free for Initiative.
_MOST_ATTACKS = MOST_CHECKS - 1


class Pasted(NamedTuple):
    """What the text says, and the sheet as the player has corrected it so far."""

    read: SheetText
    sheet: Adventurer


def sheet_of(read: SheetText) -> Adventurer:
    checks = [_attack(each) for each in read.attacks[:_MOST_ATTACKS]]
    if read.initiative:
        checks.append(
            NamedCheck(
                id=new_id(), name="Initiative", dice=read.initiative, cap="none", initiative=True
            )
        )
    skills = (
        Training(id=new_id(), name=name, rating=rating)
        for name, rating in read.skills[:MOST_SKILLS]
    )
    return Adventurer(
        id=new_id(),
        name=read.name,
        monster=read.monster,
        grade=read.grade or _grade_for(read.cap),
        cap=read.cap,
        attributes=dict(read.attributes),
        skills=tuple(skills),
        checks=tuple(checks),
        health=read.health,
        soak=read.soak or 0,
        defenses=dict(read.defenses),
    )


def _attack(attack: Attack) -> NamedCheck:
    return NamedCheck(
        id=new_id(),
        name=attack.name,
        dice=attack.dice,
        cap="none",
        attack=True,
        damage=attack.damage,
        defense=attack.defense or Defense.MELEE,
    )


def _grade_for(cap: int | None) -> int:
    """The grade to suggest: the lowest that has the printed cap, or else a new character's."""
    grades = range(STARTING_GRADE, inputs.GRADE.high + 1)
    return next((grade for grade in grades if cap_for(grade) == cap), STARTING_GRADE)


def _showing(app: App, pasted: Pasted) -> App:
    return app._replace(screen=Import(preview=Draft("games.woin.pasting:preview", pasted)))


def _shown(app: App) -> Pasted:
    return expect(Pasted, expect(Draft, expect(Import, app.screen).preview).content)


@field_command
def open_text(app: App, value: str) -> App:
    if not value.strip():
        raise InputError("Paste a character into the box first.")
    read = reader.read(value)
    return _showing(app, Pasted(read, sheet_of(read)))


def opened(app: App, pasted: str) -> App | None:
    """The preview of text from the page for imports, unless it is no character."""
    try:
        return open_text.run(app, pasted)
    except reader.NoCharacterError:
        return None


@field_command
def correct(app: App, value: str, name: str) -> App:
    read, sheet = _shown(app)
    return _showing(app, Pasted(read, sheet.but(**{name: value})))


@field_command
def set_defense(app: App, value: str, check: str) -> App:
    read, sheet = _shown(app)
    defense = Choice("Defense", Defense).read(value)
    checks = [each.but(defense=defense) if each.id == check else each for each in sheet.checks]
    return _showing(app, Pasted(read, sheet.but(checks=checks)))


@command
def confirm(app: App) -> App:
    sheet = _shown(as_typed(app)).sheet
    if not sheet.monster and sheet.cap == cap_for(sheet.grade):
        # The cap then rises with the grade.
        sheet = sheet.but(cap=None)
    app = cast.add(routes.visit(routes.visit(app, f"#{sheet.GAME}"), "#characters"), sheet)
    if not any(each.attack for each in sheet.checks):
        # A sheet's first check is picked at the start, and Initiative is no roll to start on.
        app = app.put(app.seat(sheet).but(check=OWN_POOL))
    where = "in play" if sheet in app.cast else "saved, but the cast is full"
    return app._replace(notice=Notice(f"{sheet.title} is {where}."))


_BOX = frame.section(
    "bring-in",
    "",
    h.label(".field.text")[
        h.span["A sheet or a stat block, as text"],
        h.textarea("#pasted", data_wait=True, rows=6, autocomplete="off", spellcheck="false"),
    ],
    h.button(".primary", data_do=open_text(), data_takes="pasted")["Open what I pasted"],
    hint("Copy it from a forum, a character builder or a book. You see what was read first."),
)


def page(app: App) -> Group:
    return frame.page(app, _TITLE, _BOX, back="#characters")


def preview(app: App) -> Group:
    read, sheet = _shown(app)
    asks_grade = read.grade is None and not sheet.monster
    questions = pairs(
        toggle(correct("monster"), "Monster", sheet.monster),
        asks_grade
        and stepper(correct("grade"), "Grade", sheet.grade, inputs.GRADE.low, inputs.GRADE.high),
        *(
            select(set_defense(check.id), f"{check.title} meets", check.defense, _DEFENSES)
            for check, attack in zip(sheet.checks, read.attacks[:_MOST_ATTACKS], strict=False)
            if attack.defense is None
        ),
    )
    left_out = list(_left_out(read))
    return frame.page(
        app,
        _TITLE,
        frame.section(
            "preview",
            "",
            row(text(correct("name"), "Name", sheet.name)),
            questions,
            asks_grade and hint("The text gives no grade. Change it if this one is wrong."),
            pairs(
                button(confirm(), "Import", style="primary"),
                button(routes.go("#characters"), "Cancel"),
            ),
        ),
        frame.section("left-out", "Left out", _listed(left_out)) if left_out else None,
        frame.section("read", "What was read", _listed(list(_read(read, sheet)))),
        back="#characters",
    )


def _listed(lines: list[str]) -> Node:
    return h.ul(".list")[[h.li[line] for line in lines]]


def _read(read: SheetText, sheet: Adventurer) -> Iterator[str]:
    numbers = {
        "Grade": read.grade,
        "Largest pool": read.cap and f"{read.cap}d6",
        "HEALTH": read.health,
        "SOAK": read.soak,
    }
    lines = (
        [f"{name} {value}" for name, value in numbers.items() if value is not None],
        [f"{name.upper()} {rating.dice}d6" for name, rating in sheet.attributes.items()],
        [f"{name.label} {value}" for name, value in sheet.defenses.items()],
        [f"{each.title} {each.rating.dice}d6" for each in sheet.skills],
    )
    yield from (", ".join(line) for line in lines if line)
    for check in sheet.checks:
        damage = f", {check.damage} damage" if check.damage else ""
        yield f"{check.title} {check.dice}d6{damage}"


def _left_out(read: SheetText) -> Iterator[str]:
    yield from read.left_out
    if skills := [name for name, _ in read.skills[MOST_SKILLS:]]:
        yield f"A sheet holds {MOST_SKILLS} skills, so these have no room: {', '.join(skills)}."
    if attacks := [each.name for each in read.attacks[_MOST_ATTACKS:]]:
        yield f"A sheet holds {_MOST_ATTACKS} attacks, so these have no room: {', '.join(attacks)}."
