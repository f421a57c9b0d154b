"""The row of an attack's choices: weapon, victim, cover and Aim."""

from htpy import Node

from tableside.core import forms
from tableside.core.actions import field_command
from tableside.core.characters import Character, victims_for
from tableside.core.forms import Form
from tableside.core.log import VICTIM
from tableside.core.records import without
from tableside.core.state import App, Control, Fixing, expect
from tableside.games.colonist import attacks, book, picks
from tableside.games.colonist.attacks import COVERS
from tableside.games.colonist.seat import ColonistSeat
from tableside.games.colonist.sheet import COVER, Colonist, influences
from tableside.rules.colonist import Check, Mode, Skill, Use
from tableside.rules.colonist.gear import WEAPONS
from tableside.rules.fields import Flag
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
        toggle(aim(form.id), "Aim", check.mode is Mode.AUGMENTED),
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


def victim_to_fix(app: App, form: Form) -> Node:
    victim = app.table.find(expect(Fixing, app.mode).targets.get(VICTIM, ""), Colonist)
    return _victim(app, form, fix_victim(), victim)


@field_command
def fix_victim(app: App, value: str) -> App:
    """Turn the attack that is being fixed on another victim, with their armor and cover."""
    fixing, form = expect(Fixing, app.mode), forms.on_screen(app)
    check = expect(Check, form.setup)
    effects = picks.effects_then(app, fixing, expect(Colonist, form.sheet))
    check = check.but(armor=0, tough=False, hp=None, influences=influences(effects, check))
    targets = without(fixing.targets, VICTIM, COVER)
    if victim := picks.victim_then(app, fixing, value):
        check, targets = attacks.against(check, victim), {**targets, **attacks.targets(victim)}
    return app._replace(mode=fixing._replace(setup=check, targets=targets))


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
    return select(forms.write(sheet.id, COVER), "Cover", sheet.cover, _COVERS)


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


@field_command
def aim(app: App, value: str, form: str) -> App:
    # Ruling 2: Augmented and Impaired together make a plain check.
    is_plain = expect(Check, forms.find(app, form).setup).mode is Mode.IMPAIRED
    aims = Flag("Aim").read(value) and not is_plain
    return forms.changed(app, form, mode=Mode.AUGMENTED if aims else Mode.NORMAL)
