"""The pad for damage and healing that were called out. It changes nobody's seat or turn."""

from tableside.core.model.characters import HP, CalledDamage, Character
from tableside.core.model.state import App
from tableside.core.play import forms, harm, keypad, rolling
from tableside.core.play.actions import field_command, panel
from tableside.ui.drawing import frame
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import select, toggle
from tableside.ui.drawing.displays import health_bar
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Group
from tableside.ui.plugin import plugin_of
from tableside.ui.rolls.keypad import enter_button, number_panel

_PIERCING = ((0, "None"), *((each, str(each)) for each in range(1, 11)), (100, "All"))


def opener(sheet: Character) -> Node:
    left, most = ("–", "") if sheet.hp is None else (_signed(sheet.hp), f"/{sheet.most_hp}")
    words = f"{left}{most} {sheet.hp_label}" if most else "not known"
    name = f"Hit points of {sheet.title}: {words}"
    return h.button(".gauge", data_do=pad(sheet.id), aria_label=name)[
        h.small[h.span(".unit")[sheet.hp_label, " "], h.b[left], most], health_bar(sheet)
    ]


def _signed(number: int) -> str:
    return str(number).replace("-", "−")


def is_open(app: App) -> bool:
    return app.panel.startswith(f"{pad.name} ") and not app.pad


def _blow(app: App, called: str) -> CalledDamage:
    return CalledDamage().updated({**app.keyed.options, "called": called})


@panel
def pad(app: App, who: str) -> Group:
    sheet = app.table.require(who, Character)
    if sheet.hp is None:
        control = forms.write(who, sheet.MOST_HP_FIELD)
        title = f"{sheet.title}: most {sheet.hp_label}"
        return number_panel(app, title, enter_button(control, "Put it on the sheet", "primary"))
    blow = _blow(app, app.keyed.digits)
    options = frame.field_row(
        "blow",
        select(keypad.choose("piercing"), f"{sheet.PROTECTION} ignored", blow.piercing, _PIERCING),
        *(
            toggle(
                keypad.choose(name), CalledDamage.model_fields()[name][0].label, getattr(blow, name)
            )
            for name in sheet.BLOW_OPTIONS
        ),
    )
    return number_panel(
        app,
        " · ".join(
            filter(None, (sheet.title, f"{_signed(sheet.hp)} {sheet.hp_label}", sheet.protection))
        ),
        enter_button(heal(who), "Heal"),
        enter_button(take_damage(who), "Take damage", "primary"),
        shown=_sum(sheet, blow) if app.keyed.digits else "",
        remark=sheet.damage_remark,
        options=options,
    )


def _sum(sheet: Character, blow: CalledDamage) -> str:
    """What either button would do."""
    taken, working = sheet.damage_taken(blow)
    hit, healed = (_signed(sheet.moved_by_hand(HP, by).value(HP)) for by in (-taken, blow.called))
    damage = f"{working} = {taken}" if working != str(taken) else f"{taken} damage"
    healing = f", or heal to {healed}" if sheet.is_hurt and not sheet.is_dead else ""
    return f"{damage} · {_signed(sheet.value(HP))} → {hit}{healing}"


@field_command
def take_damage(app: App, value: str, who: str) -> App:
    sheet, blow = app.table.require(who, Character), _blow(app, value)
    app, entry = harm.struck(app, sheet, blow)
    app = plugin_of(app.games[sheet.GAME]).after_blow(app, entry, blow)
    return rolling.announce(app, app.table.entry(entry.id))


@field_command
def heal(app: App, value: str, who: str) -> App:
    return rolling.announce(*harm.healed(app, app.table.require(who, Character), _blow(app, value)))
