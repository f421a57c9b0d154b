"""The row of weapons, which stands in for the twelve skills while an attack is picked."""

from tableside.core.model.state import App
from tableside.core.play import dispatch, forms, sheets
from tableside.core.play.actions import field_command, panel
from tableside.games.colonist.characters import book
from tableside.games.colonist.characters.sheet import FISTS, CarriedWeapon, Colonist
from tableside.games.colonist.checks import check_fields, picks
from tableside.games.colonist.checks.check_kind import being_fixed
from tableside.games.colonist.checks.seat import CheckForm, check_form
from tableside.games.colonist.combat import attacks
from tableside.rules.colonist import Skill, Use
from tableside.rules.colonist.gear import WEAPONS
from tableside.rules.words import signed
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import Options, action_list, chip
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Group, Part, cached

# Two weapons and Other skill fill the narrowest phone.
_MOST_CHIPS = 2
# Fists are on no sheet, so a control names them by this.
FISTS_ID = "fists"


def row(form: CheckForm) -> Part:
    colonist, check, chosen = form.sheet, form.setup, _chosen(form)
    shown = list(colonist.weapons[:_MOST_CHIPS])
    if chosen and chosen not in shown:
        shown = [*shown[: _MOST_CHIPS - 1], chosen]
    has_list = not colonist.enemy and len(shown) < _MOST_CHIPS
    # Where no weapon shows what is picked, the button that unfolds the skills does.
    picked = "" if chosen or not check.tested else f"now {(check.skill or check.tested).title()}"
    return frame.choices(
        "weapons",
        "Weapon or skill",
        *(_chip(form, each, is_chosen=each == chosen) for each in shown),
        has_list and _weapon_list(form),
        chip(all_skills(form.id), "Other skill", picked),
    )


def _chosen(form: CheckForm) -> CarriedWeapon | None:
    check = form.setup
    if not check.is_attack:
        return None
    if form.seat:
        return form.seat.weapon(form.sheet, check.skill)
    # A logged attack has its weapon's numbers, and not its id.
    fitting = (each for each in (*form.sheet.weapons, FISTS) if each.skill is check.skill)
    return next((each for each in fitting if attacks.armed(check, each) == check), None)


def _chip(form: CheckForm, weapon: CarriedWeapon, *, is_chosen: bool) -> Node:
    control = dispatch.fill(pick(form.id), weapon.id or FISTS_ID)
    return chip(control, weapon.title, note(form.sheet, weapon), pressed=is_chosen)


@cached
def note(colonist: Colonist, weapon: CarriedWeapon) -> str:
    return f"{signed(colonist.modifier(weapon.skill))} · {weapon.damage} damage"


def _weapon_list(form: CheckForm) -> Node:
    """Every weapon on the sheet, hunting, and the book's other weapons for the picked skill."""
    carried, skill = form.sheet.weapons, form.setup.skill
    own: Options = tuple((each.id, f"{each.title} {each.damage}") for each in carried)
    hunt: Options = () if form.sheet.enemy else ((Use.HUNT, Use.HUNT.label),)
    names = {each.name for each in carried}
    others = tuple(each for each in book.weapon_options(skill) if each[0] not in names)
    groups = (("Add from the book", others),)
    return action_list(pick(form.id), "Weapon", (*own, *hunt), groups, prompt="More…")


@panel
def all_skills(app: App, key: str) -> Group:
    """The twelve skills, and the weapons that have no room in the row."""
    form = check_form(app, key)
    weapons = frame.field_row("other-weapons", _weapon_list(form))
    return frame.panel("Pick a skill", check_fields.skills(form, is_unfolded=True), weapons)


@field_command
def pick(app: App, value: str, key: str) -> App:
    """Choose a weapon by its id, take up one of the book's by its name, or go hunting."""
    if not value:
        return app
    app = app._replace(panel=dispatch.NO_PANEL)
    if value == Use.HUNT:
        return picks.pick_use.run(_with_skill(app, key, Skill.SHOOTING), value, key)
    who = check_form(app, key).sheet.id
    if value in WEAPONS:
        app = book.add_weapon.run(app, value, who)
        value = app.sheet_as(Colonist, who).weapons[-1].id
    weapon = FISTS if value == FISTS_ID else sheets.item(app.sheet_as(Colonist, who).weapons, value)
    app = picks.pick_use.run(_with_skill(app, key, weapon.skill), Use.ATTACK, key)
    if seat := check_form(app, key).seat:
        return forms.with_seat(app, seat.but(weapons={**seat.weapons, weapon.skill: weapon.id}))
    _, intent = being_fixed(app)
    check = attacks.armed(intent.setup, weapon) if intent.setup.dc is None else intent.setup
    return forms.with_fix(app, intent._replace(setup=check))


def _with_skill(app: App, key: str, skill: Skill) -> App:
    """Picking the same skill again would clear its label and typed numbers."""
    is_picked = check_form(app, key).setup.skill is skill
    return app if is_picked else picks.pick_skill.run(app, skill, key)
