"""The pad for damage and healing that were called out. It changes nobody's seat or turn."""

from collections.abc import Collection, Sequence

from tableside.core.model.characters import HP, Character, Vitals
from tableside.core.model.log import Entry
from tableside.core.model.state import App
from tableside.core.play import forms, harm, keypad, roll_steps
from tableside.core.play.actions import panel
from tableside.core.play.harm import HARM, Harm
from tableside.ui.drawing import frame
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import button, chip, select, toggle
from tableside.ui.drawing.displays import health_bar, with_minus
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Group, Part
from tableside.ui.rolls import foes
from tableside.ui.rolls.keypad import enter_button, number_panel

_PIERCING = ((0, "None"), *((each, str(each)) for each in range(1, 11)), (100, "All"))


def opener(sheet: Vitals) -> Node:
    left, most = ("–", "") if sheet.hp is None else (with_minus(sheet.hp), f"/{sheet.most_hp}")
    words = f"{left}{most} {sheet.hp_label}" if most else "not known"
    name = f"Hit points of {sheet.title}: {words}"
    unit = h.small(".unit")[" ", sheet.hp_label]
    return h.button(".gauge", data_do=pad(sheet.id), aria_label=name)[
        h.small[h.b[left], most], sheet.hp is not None and unit, health_bar(sheet)
    ]


def is_open(app: App) -> bool:
    return app.panel.startswith(f"{pad.name} ") and not app.dice_prompt


@panel
def pad(app: App, who: str) -> Group:
    if app.keypad_input.victims is not None:
        return _several(app)
    sheet = app.table.require(who, Character)
    if sheet.guest:
        return _guest(app, sheet)
    if sheet.hp is None:
        control = forms.set_field(who, sheet.MOST_HP_FIELD)
        title = f"{sheet.title}: most {sheet.hp_label}"
        return number_panel(app, title, enter_button(control, "Put it on the sheet", "primary"))
    hit, about = harm.with_keypad_input(app, Harm()), f"{with_minus(sheet.hp)} {sheet.hp_label}"
    return number_panel(
        app,
        " · ".join(filter(None, (sheet.title, about, sheet.protection))),
        len(app.cast) > 1 and button(keypad.pick_several(who), "Several"),
        *_buttons(who),
        shown=_forecast(sheet, hit) if app.keypad_input.digits else "",
        remark=sheet.damage_remark,
        options=_options(sheet, hit),
    )


@panel
def several(app: App) -> Group:
    """The pad for a hit on several characters, with nobody picked yet."""
    return _several(app)


def _several(app: App) -> Group:
    picked = [each for each in app.cast if each.id in (app.keypad_input.victims or ())]
    hit = harm.with_keypad_input(app, Harm())
    return number_panel(
        app,
        "Hit several",
        *_buttons(""),
        shown=_forecast_for_all(picked, hit) if app.keypad_input.digits else "",
        choices=_names(app, [each.id for each in picked]),
        options=_options(app.nobody, hit),
    )


def _buttons(who: str) -> tuple[Node, Node]:
    take = enter_button(harm.take_damage(who), "Take damage", "primary")
    return enter_button(harm.heal(who), "Heal"), take


def _names(app: App, picked: Collection[str]) -> Part:
    living = (each for each in app.cast if each.id in picked or not each.is_dead)
    enemies_first = sorted(living, key=lambda each: not each.is_enemy)
    names = foes.short_names(app.cast)
    chips = (
        chip(keypad.toggle_victim(each.id), names[each.id], pressed=each.id in picked)
        for each in enemies_first
    )
    return frame.choices("victims", "Victims", *chips)


def _options(sheet: Character, hit: Harm) -> Part:
    switches = (
        toggle(keypad.choose(name), Harm.model_fields()[name][0].label, getattr(hit, name))
        for name in sheet.HIT_OPTIONS
    )
    ignored = f"{sheet.PROTECTION} ignored"
    return frame.field_row(
        "blow", select(keypad.choose("piercing"), ignored, hit.piercing, _PIERCING), *switches
    )


def _forecast(sheet: Character, hit: Harm) -> str:
    """What either button would do."""
    taken = sheet.damage_taken(hit)
    after, now = sheet.after(sheet.hit(taken)), with_minus(sheet.value(HP))
    damage = f"{taken} damage" if taken == hit.called else f"Takes {taken} of {hit.called}"
    outcome = f"{sheet.hp_label} {now} → {with_minus(after.value(HP))}"
    if after.is_dead and not sheet.is_dead:
        outcome = f"this kills {sheet.title}"
    elif after.is_down and not sheet.is_down:
        outcome += f", {after.state_label}"
    if not sheet.is_hurt or sheet.is_dead:
        return f"{damage}: {outcome}."
    healed = with_minus(sheet.after(sheet.healed(hit.called)).value(HP))
    return f"{damage}: {outcome}. Or heal to {healed}."


def _forecast_for_all(sheets: Sequence[Character], hit: Harm) -> str:
    living = (each for each in sheets if not (each.is_dead or each.guest))
    killed = [it.title for it in living if it.after(it.hit(it.damage_taken(hit))).is_dead]
    return f"{hit.called} to each" + (f". This kills {', '.join(killed)}." if killed else "")


def _guest(app: App, sheet: Character) -> Group:
    """A guest's own phone takes their damage. This notes what they report."""
    state = None
    if not sheet.is_down:
        state = button(harm.note_down(sheet.id, "1"), sheet.down_label.capitalize())
    elif sheet.hp is None:
        state = button(harm.note_down(sheet.id, "0"), "Up again")
    note = enter_button(harm.note_hit_points(sheet.id), f"Set {sheet.hp_label}", "primary")
    left = f"{app.keypad_input.digits} {sheet.hp_label} left" if app.keypad_input.digits else ""
    return number_panel(app, f"{sheet.title} reports", state, note, shown=left)


def fix_button(app: App, entry: Entry) -> Node:
    """Fix, for a called hit that can still be corrected."""
    if entry.current.kind != HARM.name or entry.is_void or roll_steps.why_closed(app, entry):
        return None
    # The pad offers the victims of the game on screen.
    if app.game.key != app.sheet(entry.subject).GAME:
        return None
    return button(fixing(entry.id), "Fix", style="fit")


@panel
def fixing(app: App, key: str) -> Group:
    _, hit, victims = harm.being_fixed(app, key)
    picked = [each for each in victims if each]
    choices = None
    if len(victims) > 1:
        choices = _names(app, picked) if app.keypad_input.victims is not None else None
    elif len(app.cast) > 1:
        names = tuple((each.id, each.title) for each in app.cast)
        choices = frame.field_row(
            "victims", select(keypad.pick_victim(), "Victim", victims[0], names)
        )
    return number_panel(
        app,
        f"Fix: {hit.title}",
        len(victims) > 1 and not choices and button(keypad.pick_several(*picked), "Victims"),
        button(harm.fix(key), "Apply fix", style="primary"),
        shown=f"{hit.called} called",
        choices=choices,
        options=None if hit.healing else _options(app.nobody, hit),
    )
