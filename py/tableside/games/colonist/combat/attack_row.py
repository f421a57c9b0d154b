"""The rows of an attack's victim and circumstances: cover, range and Aim."""

from collections.abc import Iterable, Iterator
from functools import partial

from tableside.core.model.casts import victims_for
from tableside.core.model.characters import Character
from tableside.core.model.state import App, Control
from tableside.core.play import dispatch, forms
from tableside.games.colonist.characters.counts import COVER
from tableside.games.colonist.characters.sheet import Colonist, cover_in_words, runs_fight
from tableside.games.colonist.checks.seat import (
    AIM,
    NO_VICTIM,
    OUT_OF_RANGE,
    CheckForm,
    ColonistSeat,
)
from tableside.games.colonist.combat import initiative
from tableside.games.colonist.combat.attacks import OUT_OF_RANGE_FLAG
from tableside.rules.colonist import Skill
from tableside.rules.colonist.gear import Cover
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import Options, action_list, button, select, toggle
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Region
from tableside.ui.rolls import foes

COVER_OPTIONS: Options = tuple((steps, each.title()) for steps, each in enumerate(Cover))
ELSEWHERE = "Not on this phone"


def rows(app: App, form: CheckForm, seat: ColonistSeat) -> Iterator[Region | None]:
    check, weapon = form.setup, seat.weapon(form.sheet, form.setup.skill)
    victim = seat.target(app.table) if check.is_attack else None
    if check.is_attack:
        control = forms.change(form.id, "victim")
        others = victim_options(victims_for(app.table, form.sheet))
        options = (*others, (NO_VICTIM, ELSEWHERE))
        anyone = bool(others) and action_list(control, "Victim", options, prompt="More…")
        attack = partial(dispatch.fill, control)
        yield foes.row(app, form.sheet, victim, attack, cover_in_words, anyone)
    is_shot = check.is_attack and check.skill is Skill.SHOOTING
    band = f"range: {weapon.band}" if weapon and weapon.band else ""
    yield frame.field_row(
        "attack",
        toggle(forms.change(form.id, AIM), "Aim", bool(seat.edits.get(AIM))),
        is_shot and range_switch(forms.change(form.id, OUT_OF_RANGE), seat.is_out_of_band, band),
        cover_field(victim) if is_shot and victim else None,
        not (victim or runs_fight(app.table)) and button(initiative.roll(), "Initiative"),
    )


def range_switch(control: Control, is_on: bool, note: str = "") -> Node:
    return toggle(control, OUT_OF_RANGE_FLAG.label, is_on, note)


def cover_field(sheet: Colonist) -> Node:
    return select(forms.set_count(sheet.id, COVER), "Cover", sheet.cover, COVER_OPTIONS)


def victim_options(victims: Iterable[Character]) -> Options:
    return tuple((each.id, _with_hp(each)) for each in victims)


def _with_hp(victim: Character) -> str:
    left = victim.state_label or (f"{victim.hp} HP" if victim.hp else "")
    return " · ".join(filter(None, (victim.title, left)))
