"""The daily supply of LUC dice."""

from tableside.core.model.characters import Character
from tableside.core.model.facts import Move, Verb
from tableside.core.model.state import App
from tableside.core.model.table import Table
from tableside.core.play import forms
from tableside.core.play.actions import command, field_command
from tableside.core.play.events import PlainEventKind
from tableside.games.woin.characters.counts import LUCK
from tableside.games.woin.characters.sheet import Adventurer
from tableside.games.woin.pools.seat import PoolForm, pool_form
from tableside.rules.fields import InputError
from tableside.rules.woin import inputs
from tableside.rules.woin.tables import MOST_LUCK
from tableside.rules.words import counted


def spent(table: Table, who: str, dice: int) -> list[Move]:
    """What a roll with this many LUC dice takes from a sheet that counts them."""
    sheet = table.find(who, Adventurer)
    is_counted = sheet is not None and sheet.daily_luck is not None
    return [Move(who, LUCK, -dice, Verb.PAID)] if dice and is_counted else []


def most_for(form: PoolForm) -> int:
    """A fix may keep dice that are spent already, so only a seat is held to the supply."""
    return form.sheet.luck_to_spend if form.seat else MOST_LUCK


def checked(typed: str, sheet: Character, left: int) -> int:
    """The LUC dice that a player asks for, unless fewer are left."""
    if (dice := inputs.LUCK.read(typed.strip() or 0)) > left:
        raise InputError(f"{sheet.title} has {counted(left, 'LUC die', 'LUC dice')} left.")
    return dice


@field_command
def set_luck(app: App, value: str, form: str, name: str) -> App:
    found = pool_form(app, form)
    return forms.changed(app, form, **{name: checked(value, found.sheet, most_for(found))})


class _Refill(PlainEventKind):
    name = "refill"


REFILL = _Refill()


@command
def refill(app: App, who: str) -> App:
    sheet = app.sheet_as(Adventurer, who)
    if (daily := sheet.daily_luck or 0) == sheet.luck:
        raise InputError(f"{sheet.title} has all of today’s LUC.")
    return REFILL.record(
        app, "A new day", "LUC refilled", [Move(who, LUCK, daily, Verb.SET)], sheet
    )
