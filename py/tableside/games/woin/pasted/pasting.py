"""The page for pasting characters, and its preview of what was read and what was not."""

from collections.abc import Iterable, Iterator

from tableside.core.model.screens import Import
from tableside.core.model.state import App, Control
from tableside.core.play import routes
from tableside.core.play.actions import field_command
from tableside.games.woin.characters.items import NamedCheck
from tableside.games.woin.characters.sheet import DEFENSE, Adventurer
from tableside.games.woin.pasted import creatures, reader
from tableside.games.woin.pasted.attacks import Attack
from tableside.games.woin.pasted.creatures import DEFENSES, SHEET, Creature, Paste, correct
from tableside.games.woin.pasted.reader import SheetText
from tableside.games.woin.pools import pool_fields
from tableside.rules.fields import InputError
from tableside.rules.woin import Defense
from tableside.rules.woin.fights import MET_BY_ATTACKS
from tableside.rules.words import counted
from tableside.ui.drawing import frame
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import (
    action_list,
    button,
    hint,
    number,
    pairs,
    select,
    stepper,
    text,
    titled,
    toggle,
)
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Group, Part, cached, part
from tableside.ui.plugin import Preview

_TITLE = "Paste a character"
_LONGEST_OPTION = 40


@field_command
def open_text(app: App, value: str) -> App:
    if not value.strip():
        raise InputError("Paste a character into the box first.")
    paste = Paste.of([Creature.of(*each) for each in reader.read_all(value)])
    return app._replace(screen=Import(preview=Preview(preview, paste)))


def opened(app: App, pasted: str) -> App | None:
    """The preview of text from the page for imports, or None if it holds no character."""
    try:
        return open_text.run(app, pasted)
    except reader.NoCharacterError:
        return None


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
    shown = creatures.shown(app)
    unread = sum(len(each.read.unread) for each in shown)
    note = counted(len(shown), "character")
    ending = frame.foot("ending", button(creatures.confirm(), "Import", note, style="primary"))
    cancel = button(routes.go("#characters"), "Cancel", style="fit")
    warning = hint(f"Not read in full: {counted(unread, 'line')}. Check before you import.")
    sections = (
        _section(at + 1, each, shown[at - 1].sheet.title if at else "")
        for at, each in enumerate(shown)
    )
    top = frame.section("unread", "", warning) if unread else None
    return frame.page(app, _TITLE, top, *sections, back="#characters", tools=(cancel,), foot=ending)


def _section(at: int, creature: Creature, above: str) -> Part:
    """One creature. `above` is the name of the one before it, if there is one."""
    read, sheet = creature.read, creature.sheet
    role = correct(sheet.id, SHEET, "monster")
    return part(
        h.section(".creature", id=f"preview-{at}")[
            h.h2[sheet.title],
            text(correct(sheet.id, SHEET, "name"), "Name", sheet.name),
            toggle(role, "Monster", sheet.monster, "off for a player’s character"),
            _unread(at, read),
            _lines("What was read", f"read-{at}", _summary(read, sheet)),
            _questions(read, sheet),
            _lines("Kept in the notes", f"notes-{at}", _other_notes(read)),
            _split_list(sheet.id, creature.lines),
            above and button(creatures.join(sheet.id), f"Join to {above}", "as one character"),
        ]
    )


def _lines(title: str, key: str, lines: Iterable[str], style: str = "") -> Node:
    items = [h.li(".as-written", dir="auto")[each] for each in lines]
    return items and [h.h3[title], h.ul(".list", id=key, class_=style)[items]]


def _unread(at: int, read: SheetText) -> Node:
    advice = hint("These go into the notes. Enter any number that you need on the sheet.")
    lines = _lines("Not read in full", f"unread-{at}", read.unread, "unread")
    return lines and [lines, h.div(id=f"problems-{at}")[map(hint, read.problems), advice]]


def _other_notes(read: SheetText) -> list[str]:
    """The notes that need no checking, as one block of text if there are any."""
    notes = "\n".join(each.text for each in read.noted if not each.is_unread)
    return [notes] if notes else []


@cached
def _split_list(who: str, lines: tuple[str, ...]) -> Node:
    starts = [(at, line[:_LONGEST_OPTION]) for at, line in enumerate(lines) if line][1:]
    if not starts:
        return None
    prompt = "Where does the second start?"
    return action_list(creatures.split(who), "Split in two", tuple(starts), prompt=prompt)


def _questions(read: SheetText, sheet: Adventurer) -> Node:
    """Fields for what a fight needs and the text does not give."""
    numbers = list(_missing_numbers(read, sheet))
    attacks = [
        pairs(*fields)
        for attack, check in zip(read.attacks, sheet.checks, strict=False)
        if (fields := list(_missing_of_attack(attack, check, sheet)))
    ]
    if read.attacks and not (numbers or attacks):
        return None
    return [
        h.h3["Not in the text"],
        hint("Check these now, or later on the sheet."),
        pairs(*numbers) if numbers else None,
        attacks or (not read.attacks and button(creatures.add_attack(sheet.id), "Add an attack")),
    ]


def _missing_numbers(read: SheetText, sheet: Adventurer) -> Iterator[Node]:
    """A number that was typed stays in view if a join then brings another."""
    who = sheet.id
    if read.grade != sheet.grade and not sheet.monster:
        yield number(correct(who, SHEET, "grade"), sheet, "grade")
    if read.health is None or read.health != sheet.health:
        yield number(correct(who, SHEET, "health"), sheet, "health", start=20)
    if read.soak != sheet.soak:
        yield number(correct(who, SHEET, "soak"), sheet, "soak")
    for each in MET_BY_ATTACKS:
        value = sheet.defenses.get(each)
        if each not in read.immune_defenses and not (value and value == read.defenses.get(each)):
            control = correct(who, DEFENSES, each)
            yield stepper(control, each.label, value, DEFENSE.low, DEFENSE.high, start=10)


def _missing_of_attack(attack: Attack, check: NamedCheck, sheet: Adventurer) -> Iterator[Node]:
    def field(name: str, label: str) -> tuple[Control, str, object]:
        return correct(sheet.id, check.id, name), f"{check.title} {label}", getattr(check, name)

    if attack.dice is None:
        yield select(*field("attribute", "uses"), pool_fields.ATTRIBUTES)
        yield select(*field("skill", "skill"), pool_fields.skills_of(sheet))
    if attack.defense is None:
        yield select(*field("defense", "meets"), titled(Defense))
    if attack.damage is None:
        yield text(*field("damage", "damage"), "None")


def _summary(read: SheetText, sheet: Adventurer) -> Iterator[str]:
    """What was read, a line for each sort of number and for each check."""
    numbers = {
        "Grade": read.grade,
        "Largest pool": read.cap and f"{read.cap}d6",
        "HEALTH": read.health,
        "SOAK": read.soak,
    }
    defenses = {**read.defenses, **dict.fromkeys(read.immune_defenses, "immune")}
    lines = (
        [f"{name} {value}" for name, value in numbers.items() if value is not None],
        [f"{name.upper()} {rating.dice}d6" for name, rating in read.attributes.items()],
        [f"{each.label} {defenses[each]}" for each in Defense if each in defenses],
        [sheet.damage_remark],
        [f"{name} {rating.dice}d6" for name, rating in read.skills],
        *(_check_summary(each, sheet) for each in sheet.checks),
    )
    return filter(None, (", ".join(line) for line in lines))


def _check_summary(check: NamedCheck, sheet: Adventurer) -> Iterator[str]:
    yield f"{check.title} {sheet.pool(sheet.check_fields(check)).size}d6"
    if check.damage:
        yield f"{check.damage} damage"
    if check.attack:
        yield f"against {check.defense.label}"
