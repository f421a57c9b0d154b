"""The conditions that a GM names, and the fields that give one."""

from tableside.core.model.conditions import CONDITION_NAME, End
from tableside.core.model.ledger import resolve
from tableside.core.model.log import VICTIM, Entry
from tableside.core.model.state import App
from tableside.core.model.table import expect
from tableside.core.play import words
from tableside.core.play.actions import field_command, panel
from tableside.games.woin.characters.items import PoolCondition
from tableside.games.woin.characters.sheet import MOST_CONDITIONS, Adventurer
from tableside.games.woin.pools import pool_fields
from tableside.rules.fields import InputError, tidy
from tableside.rules.words import signed
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import (
    Options,
    action_list,
    button,
    pairs,
    row,
    select,
    taking_button,
    waiting_field,
)
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Group
from tableside.ui.rolls.conditions import MARKING, given

_NO_CAUSE = "-"
_DICE: Options = tuple((n, f"{signed(n)}d6" if n else "None") for n in range(-5, 6))
_DAMAGE: Options = tuple((n, str(n or "None")) for n in range(21))
_PLACES: Options = (
    (None, "Every pool"),
    (PoolCondition.ATTACKS, "Attacks"),
    *pool_fields.ATTRIBUTES,
)
_ENDS: Options = tuple((each, each.words.capitalize()) for each in (End.HAND, End.TURN, End.FIGHT))


def _seen(app: App) -> dict[str, PoolCondition]:
    """Every condition that has been named on this phone, as the newest sheet has it."""
    return {each.name: each for sheet in app.table.every(Adventurer) for each in sheet.afflictions}


def adder(app: App, sheet: Adventurer, cause: str = _NO_CAUSE) -> Node:
    field = f"condition-for-{sheet.id}"
    seen = tuple((name, f"{name}: {each}") for name, each in sorted(_seen(app).items()))
    return [
        bool(seen) and action_list(give(sheet.id, cause), "Add a condition", seen),
        row(
            waiting_field(field, "Name a condition", "such as Burning"),
            taking_button(give(sheet.id, cause), field, "Add", style="fit"),
        ),
        [
            button(terms(sheet.id, name), f"Effect of {name}", style="quiet")
            for name in sheet.conditions
        ],
    ]


@field_command
def give(app: App, value: str, who: str, cause: str) -> App:
    """Give a condition by its name. A name that is new then asks for its effect."""
    sheet = expect(Adventurer, app.sheet(who))
    if not (name := CONDITION_NAME.read(value)) or "," in name:
        raise InputError("Give the condition a name, with no comma in it.")
    known = {tidy(each.name): each for each in (*_seen(app).values(), *sheet.afflictions)}
    # The capital keeps its name apart from those of the sheet's other counts.
    condition = known.get(tidy(name)) or PoolCondition(name=name[0].upper() + name[1:])
    app = app.put(_with_condition(sheet, condition))
    app = given(app, who, condition.name, app.table.log.get(cause))
    return app if tidy(name) in known else app._replace(panel=terms(who, condition.name))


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
    return expect(PoolCondition, app.sheet(who).known_conditions.get(name))


@panel
def terms(app: App, who: str, name: str) -> Group:
    condition = _condition(app, who, name)
    fields = (
        select(set_term(who, name, field), label, getattr(condition, field), options)
        for field, label, options in (
            ("dice", "Dice", _DICE),
            ("place", "Applies to", _PLACES),
            ("damage", "Damage each round", _DAMAGE),
            ("end", "Lasts", _ENDS),
        )
    )
    return frame.panel(f"{name} on {app.sheet(who).title}", frame.panel_body(pairs(*fields)))


@field_command
def set_term(app: App, value: str, who: str, name: str, field: str) -> App:
    changed = _condition(app, who, name).but(**{field: value})
    return app.put(_with_condition(expect(Adventurer, app.sheet(who)), changed))


def offer(app: App, attack: Entry) -> Node:
    """The button under a critical or a called shot, until it has given its condition."""
    told = resolve(app.table, attack)
    is_due = words.card(app.games, told).inflicts and VICTIM in attack.targets
    if not is_due or told.follow_up(MARKING.name):
        return None
    return button(inflicting(attack.id), "Condition", style="square offer")


@panel
def inflicting(app: App, key: str) -> Group:
    victim = app.table.require(app.table.entry(key).targets.get(VICTIM, ""), Adventurer)
    return frame.panel(f"A condition for {victim.title}", frame.panel_body(adder(app, victim, key)))
