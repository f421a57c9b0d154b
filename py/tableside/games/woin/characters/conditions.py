"""The conditions that a GM names, and the fields that give one."""

from operator import itemgetter

from tableside.core.model.conditions import CONDITION_NAME, End
from tableside.core.model.ledger import resolve
from tableside.core.model.log import VICTIM, Entry
from tableside.core.model.state import App
from tableside.core.model.table import GoneError
from tableside.core.play import words
from tableside.core.play.actions import field_command, panel
from tableside.core.play.conditions import CONDITION_CHANGE, with_condition
from tableside.games.woin.characters.items import PoolCondition
from tableside.games.woin.characters.sheet import MOST_CONDITIONS, Adventurer
from tableside.games.woin.pools import pool_fields
from tableside.rules.fields import InputError, normalized
from tableside.rules.words import signed
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import (
    Options,
    action_list,
    button,
    hint,
    including,
    pairs,
    row,
    select,
    taking_button,
    waiting_field,
)
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Group

_NO_CAUSE = "-"
_DICE: Options = tuple((n, f"{signed(n)}d6" if n else "None") for n in range(-5, 6))
_DAMAGE: Options = tuple((n, str(n or "None")) for n in range(21))
_PLACES: Options = (
    (None, "Every pool"),
    (PoolCondition.ATTACKS, "Attacks"),
    *pool_fields.ATTRIBUTES,
)
# A number stands for so many turns.
_LENGTHS: Options = (
    *((each, each.words.capitalize()) for each in (End.HAND, End.FIGHT, End.TURN)),
    *((turns, f"For {turns} turns") for turns in range(2, 13)),
)


def _named_so_far(app: App) -> dict[PoolCondition, str]:
    """Every condition that has been named on this phone, with the id of a sheet that has it."""
    return {each: sheet.id for sheet in app.table.every(Adventurer) for each in sheet.afflictions}


def adder(app: App, sheet: Adventurer, cause: str = _NO_CAUSE) -> Node:
    """One name may be listed with several effects, as Burning for 3 and Burning for 9."""
    field = f"condition-for-{sheet.id}"
    known = (
        (f"{source} {each.name}", f"{each.name}: {each}".removesuffix(": "))
        for each, source in _named_so_far(app).items()
    )
    options = tuple(sorted(known, key=itemgetter(1)))
    return [
        bool(options) and action_list(give_listed(sheet.id, cause), "Add a condition", options),
        row(
            waiting_field(field, "Name a condition", "such as Burning"),
            taking_button(give_named(sheet.id, cause), field, "Add", style="fit"),
        ),
        [button(effect(sheet.id, name), f"Effect of {name}") for name in sheet.conditions],
    ]


@field_command
def give_listed(app: App, value: str, who: str, cause: str) -> App:
    """Give a condition with the effect that it has on the sheet that the list took it from."""
    source, _, name = value.partition(" ")
    return _given(app, who, _condition(app, source, name), cause) if value else app


@field_command
def give_named(app: App, value: str, who: str, cause: str) -> App:
    """Give a condition by its name. A name that is new then asks for its effect."""
    if not (name := CONDITION_NAME.read(value)) or "," in name:
        raise InputError("Give the condition a name, with no comma in it.")
    own = app.sheet_as(Adventurer, who).afflictions
    known = {normalized(each.name): each for each in (*_named_so_far(app), *own)}
    if normalized(name) in known:
        return _given(app, who, known[normalized(name)], cause)
    # The capital keeps its name apart from those of the sheet's other counts.
    new = PoolCondition(name=name[0].upper() + name[1:])
    app = _given(app, who, new, cause)._replace(panel=effect(who, new.name))
    # The panel says what a notice would, unless there is a guest to tell.
    return app if app.sheet(who).guest else app._replace(notice=None)


def _given(app: App, who: str, condition: PoolCondition, cause: str) -> App:
    app = app.put(_with_condition(app.sheet_as(Adventurer, who), condition))
    return with_condition(
        app, who, condition.name, None if cause == _NO_CAUSE else app.table.entry(cause)
    )


def _with_condition(sheet: Adventurer, condition: PoolCondition) -> Adventurer:
    """A full sheet makes room by forgetting the oldest condition that it does not have."""
    known = {each.name: each for each in (*sheet.afflictions, condition)}
    if len(known) > MOST_CONDITIONS:
        unused = next(name for name in known if name not in sheet.conditions)
        if unused == condition.name:
            raise InputError(f"{sheet.title} has {MOST_CONDITIONS} conditions. Lift one first.")
        del known[unused]
    return sheet.but(afflictions=tuple(known.values()))


def _condition(app: App, who: str, name: str) -> PoolCondition:
    if not (condition := app.sheet_as(Adventurer, who).known_conditions.get(name)):
        raise GoneError
    return condition


@panel
def effect(app: App, who: str, name: str) -> Group:
    condition = _condition(app, who, name)
    length = condition.turns if condition.length > 1 else condition.end
    fields = pairs(
        select(set_effect(who, name, "dice"), "Dice", condition.dice, _DICE),
        select(set_effect(who, name, "place"), "Applies to", condition.place, _PLACES),
        select(set_effect(who, name, "damage"), "Damage each round", condition.damage, _DAMAGE),
        select(set_effect(who, name, "end"), "Lasts", length, including(_LENGTHS, length)),
    )
    sheet = app.sheet(who)
    # A guest's condition does nothing here, so its effect has to reach their phone.
    told = sheet.guest and str(condition) and hint(f"Tell {sheet.title}: {name}, {condition}.")
    return frame.panel(f"{name} on {sheet.title}", frame.panel_body(fields, told))


@field_command
def set_effect(app: App, value: str, who: str, name: str, field: str) -> App:
    changes = {field: value}
    if field == "end":
        is_turns = value.isdigit()
        changes = {"end": End.TURN if is_turns else value, "turns": value if is_turns else "1"}
    changed = _condition(app, who, name).updated(changes)
    return app.put(_with_condition(app.sheet_as(Adventurer, who), changed))


def offer(app: App, attack: Entry) -> Node:
    """The button under a critical or a called shot, until it has given its condition."""
    told = resolve(app.table, attack)
    is_due = words.card(app.games, told).inflicts and VICTIM in attack.targets
    if not is_due or told.follow_up(CONDITION_CHANGE.name):
        return None
    return button(inflicting(attack.id), "Condition", style="suggested")


@panel
def inflicting(app: App, key: str) -> Group:
    victim = app.table.require(app.table.entry(key).targets.get(VICTIM, ""), Adventurer)
    return frame.panel(f"A condition for {victim.title}", frame.panel_body(adder(app, victim, key)))
