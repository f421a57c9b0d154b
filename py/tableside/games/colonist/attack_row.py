"""The row of an attack's choices: weapon, victim, cover and Aim."""

from htpy import Node

from tableside.core import forms
from tableside.core.actions import field_command
from tableside.core.characters import Character, victims_for
from tableside.core.kinds import Form
from tableside.core.log import VICTIM
from tableside.core.state import App, Called, Control, Fixing
from tableside.core.table import expect
from tableside.games.colonist import book, check_fields, corrections, picks
from tableside.games.colonist.attacks import COVERS
from tableside.games.colonist.seat import AIM, ColonistSeat
from tableside.games.colonist.sheet import COVER, Colonist
from tableside.rules.colonist import Check, Mode, Skill, Use
from tableside.rules.colonist.gear import WEAPONS
from tableside.ui import frame
from tableside.ui.controls import Options, select, toggle
from tableside.ui.regions import Part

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
        toggle(forms.change(form.id, AIM), "Aim", bool(seat.edits.get(AIM))),
    )


def _victim(app: App, form: Form, control: Control, chosen: Character | None) -> Node:
    others = victims_for(app.table, form.sheet)
    # The victim of a roll that is being fixed may have left play since.
    if chosen and chosen not in others:
        others.append(chosen)
    if not others:
        return None
    options = ((None, "Not on this phone"), *((each.id, _with_hp(each)) for each in others))
    return select(control, "Victim", chosen.id if chosen else None, options)


def _with_hp(victim: Character) -> str:
    return f"{victim.title} · {victim.hp} HP" if victim.hp else f"{victim.title} · Downed"


def aim_cancels(app: App, form: Form) -> bool:
    seat, call = form.seat, app.mode.call if isinstance(app.mode, Called) else None
    aims = isinstance(seat, ColonistSeat) and seat.aims(
        app.table, expect(Colonist, form.sheet), call
    )
    return aims and check_fields.chosen_mode(app, form) is Mode.IMPAIRED


def to_fix(app: App, form: Form) -> Part | None:
    if form.sheet.is_nobody:
        return None
    victim = app.table.find(expect(Fixing, app.mode).intent.targets.get(VICTIM, ""), Colonist)
    field = _victim(app, form, fix_victim(), victim)
    return frame.field_row("attack", field) if field else None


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
        (*(own or ((None, "None"),)), *hunt),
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
