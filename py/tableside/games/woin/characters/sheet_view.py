"""The fields of a pool character's or a monster's sheet."""

from tableside.core.model.records import without
from tableside.core.model.state import App, Control
from tableside.core.play import forms, sheets
from tableside.core.play.actions import command, field_command, panel
from tableside.core.play.dispatch import NO_PANEL
from tableside.games.woin.characters.counts import LUCK
from tableside.games.woin.characters.items import NamedCheck, Skill
from tableside.games.woin.characters.sheet import DEFENSE, Adventurer
from tableside.games.woin.pools import pool_fields
from tableside.rules.fields import Flag
from tableside.rules.woin import Attribute, Rating
from tableside.rules.woin.fights import MET_BY_ATTACKS, Defense
from tableside.rules.woin.inputs import Rated
from tableside.rules.woin.tables import POWERS
from tableside.ui.drawing import frame
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import (
    Options,
    button,
    hint,
    including,
    number,
    pairs,
    record_number,
    row,
    select,
    stepper,
    text,
    titled,
    toggle,
)
from tableside.ui.drawing.html import Element, Node
from tableside.ui.drawing.regions import Group, Part, Region, region
from tableside.ui.pages.sheet import item_field, item_list, remove_button

_SOURCES: Options = ((None, "Printed pool"), *pool_fields.ATTRIBUTES)
_POWERS: Options = tuple(option for option in pool_fields.ATTRIBUTES if option[0] in POWERS)
_DEFENSES = titled(Defense)
# A monster has no grade, so that choice leaves the cap to its sheet.
_MONSTER_CAPS: Options = (("grade", "As the sheet"), *pool_fields.CAPS[1:])


def fields(sheet: Adventurer) -> list[Region]:
    who = sheet.id
    skills = pool_fields.skills_of(sheet)
    rows = (_check(who, each, skills, monster=sheet.monster) for each in sheet.checks)
    checks = item_list(
        "checks", "Attacks and other checks", rows, button(add_check(who), "Add a check")
    )
    skill_rows = (_skill_row(who, each) for each in sheet.skills)
    skill_list = item_list(
        "skills", "Skill scores", skill_rows, button(add_skill(who), "Add a skill")
    )
    if sheet.monster:
        # A monster shows only its own dice: those of a stat block, if it came with them.
        return [
            _fight(sheet),
            checks,
            *([_scores(sheet)] if sheet.attributes else []),
            *([skill_list] if sheet.skills else []),
        ]
    return [_scores(sheet), skill_list, checks, _fight(sheet)]


def _scores(sheet: Adventurer) -> Part:
    known = sheet.attributes
    power = next((each for each in POWERS if each in known), POWERS[0])
    usual = [each for each in Attribute if each not in POWERS or each is power]
    scores = (
        _score(sheets.set_number(sheet.id, "attributes", each), each.upper(), known.get(each))
        for each in (known if sheet.monster else usual)
    )
    fields = pairs(
        not sheet.monster and record_number(sheet, "grade"),
        *scores,
        not sheet.monster and select(set_power(sheet.id), "Power", power, _POWERS),
        sheet.daily_luck is not None and record_number(sheet, LUCK, "LUC left"),
    )
    return frame.section(
        "scores", "Attributes" if sheet.monster else "Grade and attribute scores", fields
    )


def _fight(sheet: Adventurer) -> Part:
    caps: Options = ((None, "No cap"), *pool_fields.CAPS[2:])
    fields = pairs(
        record_number(sheet, "health", start=20),
        record_number(sheet, "soak"),
        *(_defense_field(sheet, each) for each in Defense),
        not sheet.guest
        and toggle(
            forms.set_field(sheet.id, "monster"), "Monster", sheet.monster, "the GM’s enemy"
        ),
        (sheet.monster or sheet.cap)
        and select(
            forms.set_field(sheet.id, "cap"), "Largest pool", sheet.cap, including(caps, sheet.cap)
        ),
    )
    return frame.section("fight", "In a fight", fields, _immunities(sheet))


def _immunities(sheet: Adventurer) -> Node:
    who, immune = sheet.id, sheet.immune_defenses
    return pairs(
        text(forms.set_field(who, "vulnerable_to"), "VULN", sheet.vulnerable_to, "None"),
        text(forms.set_field(who, "immune_to"), "IMMUNE", sheet.immune_to, "None"),
        *(
            toggle(set_immune(who, each), f"Immune to {each} attacks", each in immune)
            for each in MET_BY_ATTACKS
        ),
    )


def _score(control: Control, name: str, rating: Rating | None) -> Node:
    low, high = Rated.score.low, Rated.score.high
    if rating is None or rating.score is None:
        return stepper(control, name, rating, low, high)
    return stepper(control, f"{name} {rating.dice}d6", rating.score, low, high)


@region
def _skill_row(who: str, skill: Skill) -> Element:
    return h.div(id=f"item-{skill.id}", class_="item")[
        row(
            text(item_field(who, "skills", skill, "name"), "Skill", skill.name, "such as Bows"),
            _score(item_field(who, "skills", skill, "rating"), "Score", skill.rating),
            remove_button(who, "skills", skill),
        )
    ]


@region
def _check(who: str, check: NamedCheck, skills: Options, *, monster: bool) -> Element:
    def control(name: str) -> Control:
        return item_field(who, "checks", check, name)

    is_printed = check.attribute is None
    caps = including(_MONSTER_CAPS if monster else pool_fields.CAPS, check.cap)
    return h.div(id=f"item-{check.id}", class_="item")[
        row(
            text(control("name"), "Check", check.name, "such as Longbow"),
            remove_button(who, "checks", check),
        ),
        pairs(
            not (monster and is_printed)
            and select(set_source(who, check.id), "Attribute", check.attribute, _SOURCES),
            is_printed and number(control("dice"), check, "dice", "d6"),
            (not is_printed or check.skill)
            and select(control("skill"), "Skill", check.skill, skills),
            (not is_printed or check.gear.dice != 0)
            and select(control("gear"), "Gear", check.gear, pool_fields.GEAR),
            select(control("cap"), "Cap", check.cap, caps),
            not monster and number(control("standing"), check, "standing", "Dice after the cap"),
            toggle(control("attack"), "Attack", check.attack),
            not check.attack
            and toggle(
                control("initiative"), "Initiative", check.initiative, "sets the turn order"
            ),
            (check.attack or check.damage is not None)
            and text(control("damage"), "Damage", check.damage, "such as 3d6+2"),
            check.attack
            and select(control("defense"), "Against defense", check.defense, _DEFENSES),
        ),
    ]


@command
def add_skill(app: App, who: str) -> App:
    return sheets.add_item(app, who, "skills", Skill())


@command
def add_check(app: App, who: str) -> App:
    is_monster = app.sheet(who).is_enemy
    blank = (
        NamedCheck(attack=True, cap="none") if is_monster else NamedCheck(attribute=Attribute.AGI)
    )
    return sheets.add_item(app, who, "checks", blank)


@field_command
def set_source(app: App, value: str, who: str, key: str) -> App:
    """Give a check an attribute, or make it a printed pool, which is not capped again."""
    check = sheets.item(app.sheet_as(Adventurer, who).checks, key)
    changed = check.but(attribute=value)
    if changed.attribute is None:
        changed = changed.but(cap="none", skill="", gear=NamedCheck.gear)
    elif check.attribute is None:
        changed = changed.but(cap="grade")
    return sheets.with_item(app, who, "checks", changed)


@field_command
def set_immune(app: App, value: str, who: str, defense: str) -> App:
    sheet = app.sheet_as(Adventurer, who)
    others = [each for each in sheet.immune_defenses if each != defense]
    immune = [*others, defense] if Flag("Immune").read(value) else others
    return app.put(sheet.but(immune_defenses=immune))


@field_command
def set_power(app: App, value: str, who: str) -> App:
    """Say which of MAG, CHI and PSI the sheet has. The score stays."""
    sheet = app.sheet_as(Adventurer, who)
    rating = next((sheet.attributes[each] for each in POWERS if each in sheet.attributes), 0)
    app = app.put(sheet.but(attributes=without(sheet.attributes, *POWERS)))
    return sheets.set_number.run(app, str(rating), who, "attributes", value)


def asking_for_numbers(app: App, victim: Adventurer, defense: Defense) -> App:
    """Ask, once, for the numbers that a victim's sheet lacks."""
    is_complete = victim.health and defense in victim.defenses
    if victim.asked or victim.guest or is_complete or defense in victim.immune_defenses:
        return app._replace(panel=NO_PANEL)
    return app.put(victim.but(asked=True))._replace(panel=missing_numbers(victim.id, defense))


@panel
def missing_numbers(app: App, who: str, defense: str) -> Group:
    victim = app.table.require(who, Adventurer)
    fields = pairs(
        _defense_field(victim, Defense(defense)),
        record_number(victim, "health", start=20),
        record_number(victim, "soak"),
    )
    body = frame.panel_body(fields, hint("These go on the sheet. You can roll without them."))
    return frame.panel(f"Numbers for {victim.title}", body)


def _defense_field(sheet: Adventurer, defense: Defense) -> Node:
    control = sheets.set_number(sheet.id, "defenses", defense)
    return stepper(
        control, defense.label, sheet.defenses.get(defense), DEFENSE.low, DEFENSE.high, start=10
    )
