"""A pool character's part of the status panel: attacks on them, dying, rest, turns and LUC."""

from tableside.core.model.state import App, Notice
from tableside.core.play import forms, sheets
from tableside.core.play.actions import field_command, panel
from tableside.games.woin.characters import luck, rest
from tableside.games.woin.characters.counts import DEATH_DICE, HALTED, LUCK
from tableside.games.woin.characters.sheet import Adventurer
from tableside.games.woin.combat import fight, fight_view
from tableside.games.woin.contests import countdown
from tableside.games.woin.pools.table_rules import TableRules
from tableside.rules.fields import Flag
from tableside.rules.woin import Attribute, Defense, first_aid_target
from tableside.rules.woin.fights import MET_BY_ATTACKS, TOTAL
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import button, hint, pairs, record_number, text, toggle
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Group, Part
from tableside.ui.rolls.keypad import enter_button, number_panel


def sections(sheet: Adventurer) -> list[Part]:
    has_luck, is_hurt = sheet.daily_luck is not None, sheet.is_hurt
    others = pairs(
        sheet.awaits_initiative
        and not (sheet.is_nobody or sheet.monster)
        and button(fight.roll_initiative(), "Initiative"),
        not sheet.is_nobody and button(fight_view.turn_order(), "Turn order"),
        any(each in sheet.defenses_as_printed for each in MET_BY_ATTACKS)
        and button(called_attack(sheet.id), "Called attack", "does it hit?"),
        is_hurt
        and sheet.endurance > 0
        and button(rest.take(sheet.id), "Rest", f"heals {sheet.endurance}d6 once a day"),
        has_luck and record_number(sheet, LUCK, "LUC left"),
        has_luck and button(luck.refill(sheet.id), "Refill", "for a new day"),
    )
    found = (_dying(sheet), frame.section("others", "", others))
    return [each for each in found if each]


def _dying(sheet: Adventurer) -> Part | None:
    if not sheet.is_dying:
        return None
    if Attribute.END not in sheet.attributes:
        return frame.section("dying", "Dying", *_endurance_field(sheet))
    fields = pairs(
        record_number(sheet, DEATH_DICE),
        toggle(set_halted(sheet.id), "Halted by first aid", bool(sheet.value(HALTED))),
    )
    target = first_aid_target(sheet.hp or 0)
    return frame.section("dying", "Dying", fields, hint(f"First aid is LOG against {target}."))


def _endurance_field(sheet: Adventurer) -> tuple[Node, Node]:
    control = sheets.set_number(sheet.id, "attributes", Attribute.END)
    endurance = sheet.attributes.get(Attribute.END)
    return (
        text(control, "END score or dice", endurance, "such as 3d6"),
        hint("The death countdown starts with the END dice. This goes on the sheet."),
    )


@panel
def missing_endurance(app: App, who: str) -> Group:
    sheet = app.table.require(who, Adventurer)
    start = sheet.death_dice > 0 and button(countdown.roll_death(who), "Start the countdown")
    return frame.panel(f"{sheet.title} is dying", frame.panel_body(_endurance_field(sheet), start))


@field_command
def set_halted(app: App, value: str, who: str) -> App:
    return forms.declare.run(app, str(int(Flag("Halted").read(value))), who, HALTED)


@panel
def called_attack(app: App, who: str) -> Group:
    sheet = app.table.require(who, Adventurer)
    defenses = sheet.defenses_as_printed
    met = (each for each in MET_BY_ATTACKS if each in defenses)
    buttons = (enter_button(answer_attack(who, it), f"{it.title()} {defenses[it]}") for it in met)
    return number_panel(app, f"An attack on {sheet.title}", *buttons)


@field_command
def answer_attack(app: App, value: str, who: str, defense: str) -> App:
    """Say whether a total that was called from another phone hits."""
    sheet, total = app.table.require(who, Adventurer), TOTAL.read(value)
    ties, met = app.table.get(TableRules()).ties, Defense(defense)
    if met in sheet.immune_defenses:
        return app._replace(notice=Notice(f"{met.label} is immune.", headline="No effect"))
    if not (target := sheet.defenses.get(met)):
        return app
    is_hit = total >= ties.needed(target)
    sentences = [f"{total} against {met.label} {target}."]
    if not is_hit:
        sentences.append("Three sixes would still hit.")
    elif vital := sheet.defenses.get(Defense.VITAL):
        reaches = "reaches" if total >= ties.needed(vital) else "does not reach"
        sentences.append(f"It {reaches} {Defense.VITAL.label} {vital}.")
    return app._replace(notice=Notice(" ".join(sentences), headline="Hit" if is_hit else "Miss"))
