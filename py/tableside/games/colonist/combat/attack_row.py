"""The row of an attack's choices: weapon, victim, cover and Aim."""

from functools import partial

from tableside.core.model.characters import Character, victims_for
from tableside.core.model.log import VICTIM
from tableside.core.model.state import Answering, App, Control, Fixing
from tableside.core.model.table import expect
from tableside.core.play import dispatch, forms
from tableside.core.play.actions import field_command
from tableside.core.play.kinds import Form
from tableside.games.colonist.characters import book
from tableside.games.colonist.characters.sheet import COVER, FISTS, Colonist
from tableside.games.colonist.checks import check_fields, corrections, picks
from tableside.games.colonist.checks.seat import AIM, OUT_OF_BAND, ColonistSeat
from tableside.games.colonist.combat.attacks import COVERS
from tableside.rules.colonist import Check, Mode, Skill, Use
from tableside.rules.colonist.gear import WEAPONS
from tableside.rules.fields import Flag, Integer
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import Options, select, toggle
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Part, Region
from tableside.ui.rolls import foes

_COVERS: Options = tuple((steps, each.title()) for steps, each in enumerate(COVERS))


def fields(app: App, form: Form) -> Part:
    check, seat = expect(Check, form.setup), expect(ColonistSeat, form.seat)
    colonist, skill = expect(Colonist, form.sheet), expect(Skill, check.skill)
    victim = seat.target(app.table) if check.is_attack else None
    weapon = seat.weapon(colonist, skill)
    return frame.field_row(
        "attack",
        _weapon(form, weapon.id if weapon else None),
        check.is_attack and _victim(app, form, forms.change(form.id, "victim"), victim),
        cover_field(victim) if victim and skill is Skill.SHOOTING else None,
        weapon is not None
        and weapon.ranged
        and check.is_attack
        and toggle(
            forms.change(form.id, OUT_OF_BAND),
            "Range",
            bool(seat.edits.get(OUT_OF_BAND)),
            f"not {weapon.band or 'right'}",
        ),
        toggle(forms.change(form.id, AIM), "Aim", bool(seat.edits.get(AIM))),
    )


def foes_row(app: App, form: Form) -> Region | None:
    if not (isinstance(form.seat, ColonistSeat) and expect(Check, form.setup).is_attack):
        return None
    attack = partial(dispatch.fill, forms.change(form.id, "victim"))
    return foes.row(app, form.sheet, form.seat.target(app.table), attack)


def _victim(app: App, form: Form, control: Control, chosen: Character | None) -> Node:
    others = victims_for(app.table, form.sheet)
    # The victim of a roll that is being fixed may have left play since.
    if chosen and chosen not in others:
        others.append(chosen)
    if not others:
        return None
    names = {each.id: _with_hp(each) for each in others}
    # The closed list would cut off a copy's number, which is all that tells it from the others.
    if chosen and chosen.is_numbered:
        names[chosen.id] = foes.short_names(app.cast).get(chosen.id, chosen.title)
    options = ((None, "Not on this phone"), *names.items())
    return select(control, "Victim", chosen.id if chosen else None, options)


def _with_hp(victim: Character) -> str:
    return " · ".join(
        filter(None, (victim.title, victim.state_label or (f"{victim.hp} HP" if victim.hp else "")))
    )


def aim_cancels(app: App, form: Form) -> bool:
    seat, call = form.seat, app.mode.call if isinstance(app.mode, Answering) else None
    aims = isinstance(seat, ColonistSeat) and seat.aims(
        app.table, expect(Colonist, form.sheet), call
    )
    return aims and check_fields.chosen_mode(app, form) is Mode.IMPAIRED


def to_fix(app: App, form: Form) -> Part | None:
    if form.sheet.is_nobody:
        return None
    victim = app.table.find(expect(Fixing, app.mode).intent.targets.get(VICTIM, ""), Colonist)
    then = expect(Fixing, app.mode).intent.circumstances
    is_shot = expect(Check, form.setup).skill is Skill.SHOOTING
    fields = (
        _victim(app, form, fix_victim(), victim),
        is_shot
        and victim is not None
        and select(fix_cover(), "Cover", then.get(COVER, 0), _COVERS),
        is_shot and toggle(fix_range(), "Range", bool(then.get(OUT_OF_BAND)), "a Bane"),
    )
    return frame.field_row("attack", *(each or None for each in fields)) if any(fields) else None


def _with_circumstance(app: App, name: str, value: object) -> App:
    intent = expect(Fixing, app.mode).intent
    return forms.with_fix(app, intent._replace(circumstances={**intent.circumstances, name: value}))


@field_command
def fix_cover(app: App, value: str) -> App:
    return _with_circumstance(app, COVER, Integer("Cover", 0, len(COVERS) - 1).read(value))


@field_command
def fix_range(app: App, value: str) -> App:
    return _with_circumstance(app, OUT_OF_BAND, Flag("Range").read(value))


@field_command
def fix_victim(app: App, value: str) -> App:
    """Turn the attack that is being fixed on another victim, with their armor and cover."""
    key, intent, _ = expect(Fixing, app.mode)
    attack = intent.of(Check)
    return forms.with_fix(app, corrections.at_victim(app, app.table.entry(key), attack, value))


def _weapon(form: Form, chosen: str | None) -> Node:
    check, colonist = expect(Check, form.setup), expect(Colonist, form.sheet)
    carried = [each for each in colonist.weapons if each.skill is check.skill]
    names = {each.name for each in carried}
    own: Options = tuple((each.id, f"{each.title} {each.damage}") for each in carried)
    hunt: Options = ((Use.HUNT, Use.HUNT.label),) if check.skill is Skill.SHOOTING else ()
    others = tuple(each for each in book.weapon_options(check.skill) if each[0] not in names)
    return select(
        pick_weapon(form.id),
        "Weapon",
        Use.HUNT if check.use is Use.HUNT else chosen,
        (*(own or ((None, "None" if hunt else f"{FISTS.title} {FISTS.damage}"),)), *hunt),
        (("Add from the book", others),),
    )


def cover_field(sheet: Colonist) -> Node:
    return select(forms.declare(sheet.id, COVER), "Cover", sheet.cover, _COVERS)


@field_command
def pick_weapon(app: App, value: str, form: str) -> App:
    """Choose a weapon by its id, take up one of the book's by its name, or go hunting."""
    if value == Use.HUNT:
        return picks.pick_use.run(app, value, form)
    if value in WEAPONS:
        who = forms.find(app, form).sheet.id
        app = book.add_weapon.run(app, value, who)
        value = expect(Colonist, app.sheet(who)).weapons[-1].id
    app = picks.pick_use.run(app, Use.ATTACK, form)
    found = forms.find(app, form)
    seat, skill = expect(ColonistSeat, found.seat), expect(Check, found.setup).skill
    return forms.with_seat(app, seat.but(weapons={**seat.weapons, expect(Skill, skill): value}))
