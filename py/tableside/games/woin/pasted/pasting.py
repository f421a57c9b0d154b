"""Pasting characters: the page, and the preview that asks for what a fight still needs."""

from collections.abc import Iterator
from typing import NamedTuple

from tableside.core.model.characters import MOST_IN_PLAY
from tableside.core.model.state import App, Control, Import, Notice
from tableside.core.model.table import GoneError, expect
from tableside.core.play import cast, routes, sheets
from tableside.core.play.actions import command, field_command
from tableside.core.play.dispatch import as_typed
from tableside.games.woin.characters.items import NamedCheck
from tableside.games.woin.characters.sheet import DEFENSE, Adventurer
from tableside.games.woin.pasted import proposal, reader
from tableside.games.woin.pasted.reader import Attack, SheetText
from tableside.games.woin.pools import pool_fields
from tableside.games.woin.pools.seat import OWN_POOL
from tableside.rules.fields import InputError
from tableside.rules.woin import Defense
from tableside.rules.woin.fights import MET_BY_ATTACKS
from tableside.rules.woin.tables import cap_for
from tableside.rules.words import counted
from tableside.ui.drawing import frame
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import (
    button,
    hint,
    number,
    pairs,
    row,
    select,
    stepper,
    text,
    titled,
    toggle,
)
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Group, Part
from tableside.ui.plugin import Preview

_TITLE = "Paste a character"


class Pasted(NamedTuple):
    """What the text says of one creature, and its sheet as the player has corrected it so far."""

    read: SheetText
    sheet: Adventurer


def _showing(app: App, creatures: dict[str, Pasted]) -> App:
    return app._replace(screen=Import(preview=Preview(preview, creatures)))


def _shown(app: App) -> dict[str, Pasted]:
    return expect(dict, expect(Preview, expect(Import, app.screen).preview).content)


def _creature(app: App, who: str) -> Pasted:
    if who not in _shown(app):
        raise GoneError
    return _shown(app)[who]


def _corrected(app: App, who: str, **changes: object) -> App:
    read, sheet = _creature(app, who)
    return _showing(app, {**_shown(app), who: Pasted(read, sheet.but(**changes))})


@field_command
def open_text(app: App, value: str) -> App:
    if not value.strip():
        raise InputError("Paste a character into the box first.")
    texts = reader.read(value)
    if len(texts) > MOST_IN_PLAY:
        raise InputError(f"A paste holds {MOST_IN_PLAY} characters at most, not {len(texts)}.")
    creatures = (Pasted(each, proposal.sheet_of(each)) for each in texts)
    return _showing(app, {each.sheet.id: each for each in creatures})


def opened(app: App, pasted: str) -> App | None:
    """The preview of text from the page for imports, unless it is no character."""
    try:
        return open_text.run(app, pasted)
    except reader.NoCharacterError:
        return None


@field_command
def correct(app: App, value: str, who: str, name: str) -> App:
    return _corrected(app, who, **{name: value})


@field_command
def correct_defense(app: App, value: str, who: str, defense: str) -> App:
    sheet = sheets.with_number(_creature(app, who).sheet, "defenses", defense, value)
    return _corrected(app, who, defenses=sheet.defenses)


@field_command
def correct_attack(app: App, value: str, who: str, key: str, name: str) -> App:
    checks = _creature(app, who).sheet.checks
    changed = [each.but(**{name: value}) if each.id == key else each for each in checks]
    return _corrected(app, who, checks=changed)


@command
def add_attack(app: App, who: str) -> App:
    """Give an attack to a creature whose text has none."""
    (read, sheet), attack = _creature(app, who), Attack("Attack", None, None)
    if read.attacks:
        return app
    armed = sheet.but(checks=(proposal.check_of(attack, sheet), *sheet.checks))
    return _showing(app, {**_shown(app), who: Pasted(read._replace(attacks=(attack,)), armed)})


@command
def confirm(app: App) -> App:
    pasted = [_with_rising_cap(each.sheet) for each in _shown(as_typed(app)).values()]
    app = cast.add(routes.visit(routes.visit(app, f"#{Adventurer.GAME}"), "#characters"), *pasted)
    # A sheet's first check is picked at the start, and Initiative is no roll to start on.
    unarmed = (sheet for sheet in pasted if not any(each.attack for each in sheet.checks))
    app = app.put(*(app.seat(sheet).updated({"check": OWN_POOL}) for sheet in unarmed))
    who = f"{pasted[0].title} is" if len(pasted) == 1 else f"{len(pasted)} characters are"
    where = "in play" if pasted[-1] in app.cast else "saved, but the cast is full"
    return app._replace(notice=Notice(f"{who} {where}."))


def _with_rising_cap(sheet: Adventurer) -> Adventurer:
    """A printed cap that is the grade's own then rises with the grade."""
    return sheet.but(cap=None) if not sheet.monster and sheet.cap == cap_for(sheet.grade) else sheet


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
    creatures = _shown(app).values()
    ending = pairs(
        button(confirm(), "Import", counted(len(creatures), "character"), style="primary"),
        button(routes.go("#characters"), "Cancel"),
    )
    return frame.page(
        app,
        _TITLE,
        frame.section("ending", "", ending),
        *(_previewed(at, *each) for at, each in enumerate(creatures, 1)),
        back="#characters",
    )


def _previewed(at: int, read: SheetText, sheet: Adventurer) -> Part:
    numbers = list(_missing_numbers(read, sheet))
    attacks = [
        pairs(*fields)
        for attack, check in zip(read.attacks, sheet.checks, strict=False)
        if (fields := list(_missing_of_attack(attack, check, sheet)))
    ]
    return frame.section(
        f"preview-{at}",
        sheet.title,
        row(
            text(correct(sheet.id, "name"), "Name", sheet.name),
            h.div(".fit")[toggle(correct(sheet.id, "monster"), "Monster", sheet.monster)],
        ),
        (numbers or attacks or not read.attacks)
        and hint("The text does not give these. Check them now, or later on the sheet."),
        numbers and pairs(*numbers),
        attacks,
        not read.attacks and button(add_attack(sheet.id), "Add an attack"),
        h.h3["What was read"],
        h.ul(id=f"read-{at}", class_="list")[[h.li[line] for line in _read(read, sheet)]],
        sheet.notes
        and [
            h.h3["Kept in the notes"],
            [hint(each) for each in read.problems],
            h.p(id=f"notes-{at}", class_="as-written", dir="auto")[sheet.notes],
        ],
    )


def _missing_numbers(read: SheetText, sheet: Adventurer) -> Iterator[Node]:
    if read.grade is None and not sheet.monster:
        yield number(correct(sheet.id, "grade"), sheet, "grade")
    if read.health is None:
        yield number(correct(sheet.id, "health"), sheet, "health", start=20)
    if read.soak is None:
        yield number(correct(sheet.id, "soak"), sheet, "soak")
    for each in MET_BY_ATTACKS:
        if each not in read.defenses and each not in read.immune_defenses:
            control, value = correct_defense(sheet.id, each), sheet.defenses.get(each)
            yield stepper(control, each.label, value, DEFENSE.low, DEFENSE.high, start=10)


def _missing_of_attack(attack: Attack, check: NamedCheck, sheet: Adventurer) -> Iterator[Node]:
    def field(name: str, label: str) -> tuple[Control, str, object]:
        control = correct_attack(sheet.id, check.id, name)
        return control, f"{check.title} {label}", getattr(check, name)

    if attack.dice is None:
        yield select(*field("attribute", "uses"), pool_fields.ATTRIBUTES)
        yield select(*field("skill", "skill"), pool_fields.skills_of(sheet))
    if attack.defense is None:
        yield select(*field("defense", "meets"), titled(MET_BY_ATTACKS))
    if attack.damage is None:
        yield text(*field("damage", "damage"), "None")


def _read(read: SheetText, sheet: Adventurer) -> Iterator[str]:
    numbers = {
        "Grade": read.grade,
        "Largest pool": read.cap and f"{read.cap}d6",
        "HEALTH": read.health,
        "SOAK": read.soak,
    }
    defenses = sheet.defenses_as_printed
    lines = (
        [f"{name} {value}" for name, value in numbers.items() if value is not None],
        [f"{name.upper()} {rating.dice}d6" for name, rating in sheet.attributes.items()],
        [f"{each.label} {defenses[each]}" for each in Defense if each in defenses],
        [sheet.damage_remark],
        [f"{each.title} {each.rating.dice}d6" for each in sheet.skills],
        *(_of_check(each) for each in sheet.checks),
    )
    return filter(None, (", ".join(line) for line in lines))


def _of_check(check: NamedCheck) -> Iterator[str]:
    yield check.title if check.attribute else f"{check.title} {check.dice}d6"
    if check.damage:
        yield f"{check.damage} damage"
    if check.attack:
        yield f"against {check.defense.label}"
