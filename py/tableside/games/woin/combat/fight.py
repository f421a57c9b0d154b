"""The start and the end of a fight, which is on while anyone in play has an initiative total."""

from tableside.core.model.conditions import End
from tableside.core.model.encounters import Encounter
from tableside.core.model.state import App, Intent
from tableside.core.model.table import Table
from tableside.core.play import cast, fights, roll_steps, rolling
from tableside.core.play.actions import command
from tableside.core.play.dispatch import require_valid_fields
from tableside.core.play.events import PlainEvent, PlainEventKind
from tableside.games.woin.characters.counts import (
    INITIATIVE,
    LEFT_OUT,
    NO_INITIATIVE,
    TIE_RANK,
    TURN_ORDER,
)
from tableside.games.woin.characters.items import USUAL_INITIATIVE
from tableside.games.woin.characters.sheet import Adventurer, adventurers
from tableside.games.woin.combat import turns
from tableside.games.woin.combat.initiative import INITIATIVE_ROLL, InitiativeRoll
from tableside.games.woin.contests.members import Members
from tableside.games.woin.pools.table_rules import rules_for
from tableside.rules.fields import InputError
from tableside.rules.woin import Pool
from tableside.rules.woin.fights import TOTAL

_MOST_NAMED = 2


def runs_here(table: Table) -> bool:
    """Whether this phone keeps a turn order: it has an enemy in play, or has started a fight."""
    return any(each.monster or each.initiative is not None for each in adventurers(table))


def starting(app: App) -> App:
    """Before a new fight, drop what is left of one that nobody ended, such as its round."""
    if turns.order(app.table):
        return app
    for record, names in (
        (turns.encounter(app.table), tuple(Encounter.COUNTS)),
        *((each, TURN_ORDER) for each in app.table.undeleted(Adventurer)),
    ):
        for name in filter(record.is_set, names):
            app = app.put(app.table.get(record).set_by_hand(name, record.counter(name).low))
    return app


@command
def roll_initiative(app: App) -> App:
    """Roll for everyone who has no total yet. That starts a fight, or lets latecomers join."""
    # Giving the first turn looks at the fields too, but by then the dice are thrown.
    app = starting(require_valid_fields(app))
    if not (sheets := [each for each in adventurers(app.table) if each.awaits_initiative]):
        raise InputError("Nobody in play is waiting to roll initiative.")
    rules = rules_for(app.table, Pool)
    pools = tuple(it.pool(rules, it.check_fields(it.initiative_check)).size for it in sheets)
    setup = InitiativeRoll(pools=pools, names=tuple(each.title for each in sheets))
    intent = Intent(app.nobody, setup, context=Members(members=tuple(each.id for each in sheets)))
    app, entry = roll_steps.begin(app, INITIATIVE_ROLL, intent)
    guessed = _guessed_for([each for each in sheets if each.initiative_check == USUAL_INITIATIVE])
    if turns.is_first(app.table):
        app = turns.shown(app)
    remark = " ".join(filter(None, (guessed, turns.reminder(app.table))))
    return rolling.announce(app, entry, remark)


def _guessed_for(sheets: list[Adventurer]) -> str:
    """Says whose initiative dice were a guess."""
    if not sheets:
        return ""
    who = " and ".join(each.title for each in sheets)
    if len(sheets) > _MOST_NAMED:
        who = f"{len(sheets)} of them"
    return f"With no INT on the sheet, {who} threw {USUAL_INITIATIVE.dice}d6."


def with_called_total(app: App, value: str, who: str) -> App:
    """Set a total that was called out. An emptied field takes the character out of the order."""
    total = TOTAL.read(value) if value.strip() else NO_INITIATIVE
    app = starting(app)
    sheet = app.table.require(who, Adventurer)
    if NO_INITIATIVE < total < sheet.value(INITIATIVE):
        sheet = turns.keeping_the_turn(app.table, sheet)
    sheet = sheet.set_by_hand(INITIATIVE, total).set_by_hand(TIE_RANK, 0)
    return app.put(sheet.set_by_hand(LEFT_OUT, 1) if total == NO_INITIATIVE else sheet)


def tied_with(table: Table, sheet: Adventurer) -> list[Adventurer]:
    """Everyone in the fight who has this character's total, in order."""
    return [each for each in turns.order(table) if each.initiative == sheet.initiative]


@command
def move_up(app: App, who: str) -> App:
    """Put a character one place earlier among those with the same total."""
    sheet = app.table.require(who, Adventurer)
    tied = tied_with(app.table, sheet)
    if sheet not in tied[1:]:
        return app
    at = tied.index(sheet)
    tied[at - 1], tied[at] = tied[at], tied[at - 1]
    return app.put(*(each.set_by_hand(TIE_RANK, len(tied) - at) for at, each in enumerate(tied)))


class _Ending(PlainEventKind):
    name = "fight-end"
    is_ordered = True


ENDING = _Ending()


@command
def end(app: App) -> App:
    intent = Intent(app.nobody, PlainEvent(label="End the fight", verdict="The fight is over"))
    app = cast.with_seats_after_fight(app)
    moves, told = fights.ending_moves(app, End.FIGHT), fights.to_guests(app, "the fight is over")
    app, entry = roll_steps.record(app, ENDING, intent, moves=moves, messages=told)
    return rolling.announce(app, entry, shown_to=[it for it in app.cast if not it.is_enemy])
