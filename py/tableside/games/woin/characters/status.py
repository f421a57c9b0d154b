"""A pool character's part of the status panel: dying, and LUC."""

from tableside.core.model.facts import Move
from tableside.core.model.state import App
from tableside.core.model.table import GoneError
from tableside.core.play import forms, sheets
from tableside.core.play.actions import command, field_command
from tableside.core.play.events import PlainEventKind
from tableside.games.woin.characters import luck
from tableside.games.woin.characters.counts import DEATH_DICE, HALTED, LUCK
from tableside.games.woin.characters.sheet import Adventurer
from tableside.rules.fields import Flag
from tableside.rules.woin import Attribute
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import button, hint, pairs, record_number, text, toggle
from tableside.ui.drawing.regions import Part


def sections(sheet: Adventurer) -> list[Part]:
    supply = pairs(
        record_number(sheet, LUCK, "LUC left"),
        button(luck.refill(sheet.id), "Refill", "for a new day"),
    )
    has_luck = sheet.daily_luck is not None and not sheet.guest
    return [
        each for each in (_dying(sheet), has_luck and frame.section("luck", "", supply)) if each
    ]


def _dying(sheet: Adventurer) -> Part | None:
    if sheet.guest or not sheet.is_dying:
        return None
    if Attribute.END not in sheet.attributes:
        control = sheets.set_number(sheet.id, "attributes", Attribute.END)
        why = hint("The death countdown starts with the END dice. This goes on the sheet.")
        field = text(control, "END score or dice", None, "such as 3d6")
        return frame.section("dying", "Dying", field, why)
    fields = pairs(
        record_number(sheet, DEATH_DICE),
        toggle(set_halted(sheet.id), "Halted by first aid", bool(sheet.value(HALTED))),
    )
    target = sheet.first_aid_target
    return frame.section("dying", "Dying", fields, hint(f"First aid is LOG against {target}."))


@field_command
def set_halted(app: App, value: str, who: str) -> App:
    return forms.set_count.run(app, str(int(Flag("Halted").read(value))), who, HALTED)


class _FirstAid(PlainEventKind):
    name = "first-aid"


FIRST_AID = _FirstAid()


@command
def take_first_aid(app: App, who: str) -> App:
    """Halt a death countdown on the word of a medic who has rolled on another phone."""
    sheet = app.table.require(who, Adventurer)
    if not sheet.is_counting_down:
        raise GoneError
    return FIRST_AID.record(app, "First aid", "Stable", [Move(who, HALTED, 1)], sheet)
