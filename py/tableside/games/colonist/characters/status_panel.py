"""This game's part of a character's panel: conditions, Stress, Inspiration and help."""

from collections.abc import Iterator

from tableside.core.model.conditions import End
from tableside.core.model.state import App
from tableside.core.play import conditions, rolling
from tableside.core.play.actions import field_command
from tableside.games.colonist.characters import sheet_fields
from tableside.games.colonist.characters.conditions import CONDITIONS
from tableside.games.colonist.characters.sheet import Colonist, runs_fight
from tableside.games.colonist.combat import attack_row, injuries, medicine, tending_row
from tableside.games.colonist.morale import gifts, hardships, stress
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import action_list, button, pairs
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Region

_ROLL_IT = "roll"


def regions(app: App, sheet: Colonist) -> Iterator[Region]:
    has_stress = not (sheet.enemy or sheet.guest)
    lists = pairs(
        (sheet.cover > 0 or runs_fight(app.table)) and attack_row.cover_field(sheet),
        tending_row.told_field(sheet),
        medicine.field(app, sheet),
        *gifts.fields(app, sheet),
        has_stress and hardships.field(sheet),
    )
    if has_stress:
        yield frame.section("stress", "", sheet_fields.counters(sheet))
    yield frame.section("spending", "", has_stress and _stress_buttons(sheet), lists)
    if sheet.is_nobody:
        # Someone with no character has no sheet to keep these on.
        yield sheet_fields.effects(sheet)


def _stress_buttons(sheet: Colonist) -> Node:
    who, has_none, is_out = sheet.id, sheet.inspiration < 1, bool(sheet.state)
    return pairs(
        button(stress.relieve(who), "Relieve d4 Stress", "1 Inspiration", disabled=has_none),
        button(gifts.own_edge(who), "Gain an Edge", "1 Inspiration", disabled=has_none),
        button(stress.panic(who), "Panic Check", f"d6 + {sheet.stress}", disabled=is_out),
        button(stress.end_break(who), "Break is over", "Stress to 0"),
    )


def condition_field(sheet: Colonist) -> Node:
    names = (name for name, each in CONDITIONS.items() if each.end is not End.ROLL)
    by_dice = () if sheet.guest else ((_ROLL_IT, "A Major Injury, by the dice"),)
    options = (*by_dice, *((name, name) for name in names))
    return action_list(add_condition(sheet.id), "Add a condition", options)


@field_command
def add_condition(app: App, value: str, who: str) -> App:
    if value == _ROLL_IT:
        return rolling.announce(*injuries.own_injury(app, app.sheet(who)))
    return conditions.give.run(app, value, who)
