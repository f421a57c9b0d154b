"""The sheet to read, where a tap on a check, an attribute or a skill sets up its roll."""

from collections.abc import Iterator

from tableside.core.model.state import App
from tableside.games.woin.characters.items import NamedCheck
from tableside.games.woin.characters.sheet import Adventurer
from tableside.games.woin.pools import picks
from tableside.games.woin.pools.table_rules import rules_for
from tableside.rules.woin import Attribute, Pool
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import chip, grid, hint
from tableside.ui.drawing.displays import stats, tile
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Part
from tableside.ui.rolls.forecast import phrase


def sections(app: App, sheet: Adventurer) -> Iterator[Part]:
    numbers, remark = sheet.fight_numbers, sheet.damage_remark
    if numbers or remark:
        yield frame.section("defenses", "", numbers and stats(numbers), remark and hint(remark))
    if sheet.guest:
        return
    if attacks := [_attack(app, sheet, each) for each in sheet.checks if each.attack]:
        yield frame.section("attacks", "Attacks", attacks)
    checks = dict.fromkeys((sheet.initiative_check, *sheet.checks))
    others = (
        chip(picks.roll_check(sheet.id, each.id), each.title, _dice(app, sheet, each))
        for each in checks
        if not each.attack
    )
    yield frame.section("other-checks", "Checks", grid(*others))
    attributes = [
        chip(picks.roll_rating(sheet.id, "attribute", each), each.upper(), f"{rating.dice}d6")
        for each in Attribute
        if (rating := sheet.attributes.get(each)) and rating.dice
    ]
    skills = [
        chip(picks.roll_rating(sheet.id, "skill", each.id), each.title, f"{each.rating.dice}d6")
        for each in sheet.skills
    ]
    if attributes or skills:
        yield frame.section("abilities", "Attributes and skills", grid(*attributes, *skills))


def _dice(app: App, sheet: Adventurer, check: NamedCheck) -> str:
    return f"{sheet.pool(rules_for(app.table, Pool), sheet.check_fields(check)).size}d6"


def _attack(app: App, sheet: Adventurer, check: NamedCheck) -> Node:
    dice = phrase(_dice(app, sheet, check), check.damage and f"{check.damage} damage")
    return tile(picks.roll_check(sheet.id, check.id), check.title, aside=dice)
