"""The rows of an attack's victim and circumstances: cover, range and Aim."""

from collections.abc import Iterator
from functools import partial

from tableside.core.model.casts import victims_for
from tableside.core.model.characters import Character
from tableside.core.model.state import App
from tableside.core.play import dispatch, forms
from tableside.core.play.actions import field_command
from tableside.games.colonist.characters.counts import COVER
from tableside.games.colonist.characters.sheet import Colonist, runs_fight
from tableside.games.colonist.checks import corrections
from tableside.games.colonist.checks.check_kind import being_fixed
from tableside.games.colonist.checks.seat import (
    AIM,
    NO_VICTIM,
    OUT_OF_BAND,
    CheckForm,
    ColonistSeat,
)
from tableside.games.colonist.combat import initiative
from tableside.games.colonist.combat.attacks import COVERS
from tableside.rules.colonist import Skill
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import Options, action_list, button, select, toggle
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Part, Region
from tableside.ui.rolls import foes

_COVERS: Options = tuple((steps, each.title()) for steps, each in enumerate(COVERS))
_OUT_OF_RANGE, _ELSEWHERE = "Out of range", "Not on this phone"


def rows(app: App, form: CheckForm, seat: ColonistSeat) -> Iterator[Region | None]:
    check, weapon = form.setup, seat.weapon(form.sheet, form.setup.skill)
    victim = seat.target(app.table) if check.is_attack else None
    if check.is_attack:
        control = forms.change(form.id, "victim")
        others = _victims(app, form, victim)
        options = (*others, (NO_VICTIM, _ELSEWHERE))
        anyone = bool(others) and action_list(control, "Victim", options, prompt="More…")
        yield foes.row(app, form.sheet, victim, partial(dispatch.fill, control), _cover, anyone)
    is_shot = check.is_attack and check.skill is Skill.SHOOTING
    band = f"range: {weapon.band}" if weapon and weapon.band else ""
    yield frame.field_row(
        "attack",
        toggle(forms.change(form.id, AIM), "Aim", bool(seat.edits.get(AIM))),
        is_shot
        and toggle(forms.change(form.id, OUT_OF_BAND), _OUT_OF_RANGE, seat.is_out_of_band, band),
        cover_field(victim) if is_shot and victim else None,
        not (victim or runs_fight(app.table)) and button(initiative.roll(), "Initiative"),
    )


def _cover(foe: Character) -> str:
    return f"{COVERS[steps]} cover" if (steps := foe.value(COVER)) else ""


def cover_field(sheet: Colonist) -> Node:
    return select(forms.set_count(sheet.id, COVER), "Cover", sheet.cover, _COVERS)


def _victims(app: App, form: CheckForm, chosen: Character | None) -> Options:
    others = victims_for(app.table, form.sheet)
    # The victim of a roll that is being fixed may have left play since.
    if chosen and chosen not in others:
        others.append(chosen)
    return tuple((each.id, _with_hp(each)) for each in others)


def _with_hp(victim: Character) -> str:
    left = victim.state_label or (f"{victim.hp} HP" if victim.hp else "")
    return " · ".join(filter(None, (victim.title, left)))


def to_fix(app: App, form: CheckForm) -> Iterator[Part]:
    context = being_fixed(app)[1].context
    victim = app.table.find(context.victim, Colonist)
    if others := _victims(app, form, victim):
        options = ((None, _ELSEWHERE), *others)
        yield frame.field_row("victim", select(fix_victim(), "Victim", context.victim, options))
    if form.setup.skill is Skill.SHOOTING:
        yield frame.field_row(
            "attack",
            toggle(fix_context(OUT_OF_BAND), _OUT_OF_RANGE, context.out_of_band),
            select(fix_context(COVER), "Cover", context.cover, _COVERS) if victim else None,
        )


@field_command
def fix_context(app: App, value: str, name: str) -> App:
    _, intent = being_fixed(app)
    return forms.with_fix(app, intent._replace(context=intent.context.updated({name: value})))


@field_command
def fix_victim(app: App, value: str) -> App:
    """Turn the attack that is being fixed on another victim, with their armor and cover."""
    return forms.with_fix(app, corrections.at_victim(app.table, *being_fixed(app), value))
