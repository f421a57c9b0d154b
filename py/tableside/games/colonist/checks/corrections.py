"""A check that is being fixed, as it would have been rolled with the player's corrections.

Scores and traits are read from the sheets as they are now. Hit points, conditions and cover are
read as they stood when the dice were thrown.
"""

from tableside.core.model import ledger
from tableside.core.model.log import Entry
from tableside.core.model.state import App
from tableside.core.model.table import Table
from tableside.games.colonist.characters.conditions import effects_of
from tableside.games.colonist.characters.sheet import Colonist
from tableside.games.colonist.checks.context import CheckContext, CheckIntent
from tableside.games.colonist.checks.seat import ColonistSeat
from tableside.games.colonist.combat import attacks
from tableside.games.colonist.work import colony
from tableside.rules.colonist import Check, Resource
from tableside.rules.fields import InputError


def corrected(app: App, entry: Entry, before: Check, intent: CheckIntent) -> CheckIntent:
    """Bring the rest of the roll in line with a correction. `before` is the check without it."""
    if not intent.roller.is_nobody:
        intent = _with_modifiers(_for_new_pick(app, entry, before, intent))
    elif intent.setup.dc is not None and before.dc is None:
        intent = intent._replace(setup=attacks.unarmed(intent.setup))
    if intent.context.victim and not intent.setup.is_attack:
        intent = at_victim(app.table, entry, intent, "")
    return _with_food_to_cook(app.table, entry, intent)


def _for_new_pick(app: App, entry: Entry, before: Check, intent: CheckIntent) -> CheckIntent:
    """A new skill brings the sheet's numbers. A check that becomes an attack gets a weapon."""
    colonist, check = intent.roller, intent.setup
    seat = app.seat_as(ColonistSeat, colonist)
    is_new_pick = (check.skill, check.uses) != (before.skill, before.uses)
    if is_new_pick:
        use = seat.use(app.table, colonist, check.skill)
        check = check.updated({**colonist.numbers(check), "use": use})
    elif check.use == before.use and (check.dc is None) == (before.dc is None):
        return intent
    intent = intent._replace(setup=seat.armed(attacks.unarmed(check), colonist))
    return at_victim(app.table, entry, intent, _likely_victim(app.table, entry, intent, seat))


def _likely_victim(table: Table, entry: Entry, intent: CheckIntent, seat: ColonistSeat) -> str:
    """The victim on the form, else the last that this roll had, else the seat's."""
    earlier = (CheckContext.of(each).victim for each in reversed(entry.standing))
    on_seat = seat.victim if seat.target(table) else ""
    return next(filter(None, (intent.context.victim, *earlier)), on_seat)


def _with_modifiers(intent: CheckIntent) -> CheckIntent:
    check, context = intent.setup, intent.context
    effects = *intent.roller.effects, *effects_of(context.conditions)
    modifiers = attacks.all_influences(
        check, effects, context.cover, out_of_band=context.out_of_band
    )
    return intent._replace(setup=check.but(influences=modifiers))


def at_the_throw(table: Table, entry: Entry, who: str) -> Colonist | None:
    """A character as they stood just before a roll."""
    sheet = table.find(who, Colonist)
    return sheet.before(entry.id) if sheet else None


def at_victim(table: Table, entry: Entry, intent: CheckIntent, who: str) -> CheckIntent:
    """The attack on another victim. `who` is empty for one who is not on this phone."""
    victim, logged = at_the_throw(table, entry, who), CheckContext.of(entry.current)
    cover = victim.cover if victim else 0
    if who == logged.victim:
        # An earlier Fix may have corrected it.
        cover = logged.cover
    context = intent.context.but(victim=victim.id if victim else "", cover=cover)
    return intent._replace(setup=attacks.against(intent.setup, victim), context=context)


def _with_food_to_cook(table: Table, entry: Entry, intent: CheckIntent) -> CheckIntent:
    """A Fix to Cooking needs Food in the stockpile now, besides any that this roll has banked."""
    stock, context = colony.stockpile(table), intent.context
    if not (stock and context.stockpile):
        return intent
    if not colony.is_cooking(intent.setup):
        has_cooked = any(it.name == Resource.MEALS for step in entry.standing for it in step.moves)
        return intent._replace(context=context.but(has_cooked=has_cooked))
    if colony.is_cooking(Check(**entry.current.setup)):
        return intent
    if (day := stock.before(entry.id).day) < stock.day:
        raise InputError(f"Day {day} has ended, and its Meals are counted. Undo that first.")
    own = colony.banked(ledger.changes(table, entry)).get(Resource.FOOD.label, 0)
    has_food = stock.moved_by_hand(Resource.FOOD, -own).can_cook
    return intent._replace(context=context.but(kitchen=stock.id if has_food else ""))


def with_seat_corrected(app: App, was: CheckIntent, now: CheckIntent) -> App:
    """The state in which the roller's next check does not repeat the mistake that was fixed."""
    before = seat = app.seat_as(ColonistSeat, now.roller)
    check = now.setup
    if check.is_attack and seat.victim == was.context.victim:
        seat = seat.but(victim=now.context.victim)
    if check.skill and check.skill is seat.skill is was.setup.skill and check.use != was.setup.use:
        seat = seat.but(chosen_uses={check.skill: check.use} if check.use else {})
    return app if seat == before else app.put(seat)
