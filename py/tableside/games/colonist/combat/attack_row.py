"""The rows of an attack's victim and circumstances: cover, range and Aim."""

from collections.abc import Iterator
from functools import partial

from tableside.core.model.characters import Character, victims_for
from tableside.core.model.state import App, Control
from tableside.core.play import dispatch, forms
from tableside.core.play.actions import field_command
from tableside.games.colonist.characters.sheet import COVER, Colonist
from tableside.games.colonist.checks import corrections
from tableside.games.colonist.checks.check_kind import being_fixed
from tableside.games.colonist.checks.seat import AIM, OUT_OF_BAND, CheckForm, ColonistSeat
from tableside.games.colonist.combat.attacks import COVERS
from tableside.rules.colonist import Skill
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import Options, select, toggle
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Part, Region
from tableside.ui.rolls import foes

_COVERS: Options = tuple((steps, each.title()) for steps, each in enumerate(COVERS))
_OUT_OF_RANGE = "Out of range"


def rows(app: App, form: CheckForm, seat: ColonistSeat) -> Iterator[Region | None]:
    check, weapon = form.setup, seat.weapon(form.sheet, form.setup.skill)
    victim = seat.target(app.table) if check.is_attack else None
    if check.is_attack:
        control = forms.change(form.id, "victim")
        anyone = _victim_list(app, form, control, victim)
        yield foes.row(app, form.sheet, victim, partial(dispatch.fill, control), _cover, anyone)
    is_shot = check.is_attack and check.skill is Skill.SHOOTING
    band = f"made for {weapon.band}" if weapon and weapon.band else ""
    yield frame.field_row(
        "attack",
        toggle(forms.change(form.id, AIM), "Aim", bool(seat.edits.get(AIM))),
        is_shot
        and toggle(forms.change(form.id, OUT_OF_BAND), _OUT_OF_RANGE, seat.is_out_of_band, band),
        cover_field(victim) if is_shot and victim else None,
    )


def _cover(foe: Character) -> str:
    return f"{COVERS[steps]} cover" if (steps := foe.value(COVER)) else ""


def cover_field(sheet: Colonist) -> Node:
    return select(forms.declare(sheet.id, COVER), "Cover", sheet.cover, _COVERS)


def _victim_list(app: App, form: CheckForm, control: Control, chosen: Character | None) -> Node:
    others = victims_for(app.table, form.sheet)
    # The victim of a roll that is being fixed may have left play since.
    if chosen and chosen not in others:
        others.append(chosen)
    if not others:
        return None
    names = {each.id: _with_hp(each) for each in others}
    # The closed list would cut off a copy's number, which is all that tells it from the others.
    if chosen:
        names[chosen.id] = foes.short_names(app.cast).get(chosen.id, chosen.title)
    options = ((None, "Not on this phone"), *names.items())
    return select(control, "Victim", chosen.id if chosen else None, options)


def _with_hp(victim: Character) -> str:
    left = victim.state_label or (f"{victim.hp} HP" if victim.hp else "")
    return " · ".join(filter(None, (victim.title, left)))


def to_fix(app: App, form: CheckForm) -> Part | None:
    context = being_fixed(app)[1].context
    victim, is_shot = app.table.find(context.victim, Colonist), form.setup.skill is Skill.SHOOTING
    fields = (
        _victim_list(app, form, fix_victim(), victim),
        select(fix_context(COVER), "Cover", context.cover, _COVERS) if is_shot and victim else None,
        is_shot and toggle(fix_context(OUT_OF_BAND), _OUT_OF_RANGE, context.out_of_band),
    )
    return frame.field_row("attack", *fields) if any(fields) else None


@field_command
def fix_context(app: App, value: str, name: str) -> App:
    _, intent = being_fixed(app)
    return forms.with_fix(app, intent._replace(context=intent.context.updated({name: value})))


@field_command
def fix_victim(app: App, value: str) -> App:
    """Turn the attack that is being fixed on another victim, with their armor and cover."""
    return forms.with_fix(app, corrections.at_victim(app.table, *being_fixed(app), value))
