"""The turns of a fight. A fight is on while anyone in play has an initiative total."""

from tableside.core.model import ledger
from tableside.core.model.characters import HP
from tableside.core.model.conditions import End
from tableside.core.model.facts import Move
from tableside.core.model.records import ID
from tableside.core.model.state import App, Intent
from tableside.core.model.table import Table
from tableside.core.model.versions import Versioned
from tableside.core.play import cast, roll_steps, rolling
from tableside.core.play.actions import command, field_command
from tableside.core.play.dispatch import NO_PANEL, as_typed
from tableside.core.play.events import PlainEventKind
from tableside.games.woin.characters.counts import INITIATIVE, NO_INITIATIVE, TIE_RANK
from tableside.games.woin.characters.items import USUAL_INITIATIVE
from tableside.games.woin.characters.sheet import Adventurer, adventurers
from tableside.games.woin.combat.initiative import INITIATIVE_ROLL, InitiativeRoll
from tableside.games.woin.contests.members import Members
from tableside.games.woin.pools.seat import FIRST_DICE, PoolSeat
from tableside.rules.fields import InputError, Integer
from tableside.rules.woin.fights import TOTAL

_MOST_NAMED = 2


class Fight(Versioned):
    KIND = "fight"

    id: str = ID.default("pool-fight")
    round: int = Integer("Round", 1, 9999).default(1)
    # Whose turn it is. Until one has been passed on, it is that of whoever is first.
    turn: str = ID.default("")
    # The logged step in which conditions took their toll as this turn began, if they did.
    toll: str = ID.default("")


class _Turn(PlainEventKind):
    name = "turn"


TURN = _Turn()


def order(app: App) -> list[Adventurer]:
    """Those who are in the fight, from first to last."""
    return [each for each in adventurers(app.table) if each.initiative is not None]


def whose_turn(app: App) -> str:
    """Empty while no fight is on."""
    fighters = order(app)
    return (app.table.get(Fight()).turn or fighters[0].id) if fighters else ""


def starting(app: App) -> App:
    """Before a new fight, drop what is left of the last, such as totals taken out of play."""
    return app if order(app) else _cleared(app)


def _cleared(app: App) -> App:
    fighters = (each for each in app.table.every(Adventurer) if each.initiative is not None)
    table = app.table.put(*(each.after_fight() for each in fighters))
    return app._replace(table=table.without(Fight.id))


def runs_here(table: Table) -> bool:
    """Whether this phone keeps a turn order: it has an enemy in play, or has started a fight."""
    return any(each.monster or each.initiative is not None for each in adventurers(table))


@command
def roll_initiative(app: App) -> App:
    """Roll for everyone who has no total yet. That starts a fight, or lets latecomers join."""
    # Choosing who goes first looks at the fields too, but by then the dice are thrown.
    app = starting(as_typed(app))
    if not (sheets := [each for each in adventurers(app.table) if each.awaits_initiative]):
        raise InputError("Nobody in play is waiting to roll initiative.")
    pools = tuple(PoolSeat(initiative=True).pool(app.table, each, None).size for each in sheets)
    setup = InitiativeRoll(pools=pools, names=tuple(each.title for each in sheets))
    app, entry = roll_steps.begin(
        app,
        INITIATIVE_ROLL,
        Intent(app.nobody, setup, context=Members(members=tuple(each.id for each in sheets))),
    )
    # Totals come from several phones, so the first turn is open until it has been passed on.
    if not app.table.get(Fight()).turn:
        app = cast.choose.run(app, order(app)[0].id)
    lacking = [each for each in sheets if each.initiative_check == USUAL_INITIATIVE]
    return rolling.announce(app, entry, _guessed_for(lacking))


def _guessed_for(sheets: list[Adventurer]) -> str:
    """Says whose initiative dice were a guess."""
    if not sheets:
        return ""
    who = ", ".join(each.title for each in sheets)
    if len(sheets) > _MOST_NAMED:
        who = f"{len(sheets)} of them"
    return f"{FIRST_DICE} for lack of INT: {who}"


@field_command
def call_total(app: App, value: str, who: str) -> App:
    """Set a total that was called out. An emptied field takes the character out of the order."""
    total = TOTAL.read(value) if value.strip() else NO_INITIATIVE
    app = starting(app)
    sheet = app.table.require(who, Adventurer)
    return app.put(sheet.set_by_hand(INITIATIVE, total).set_by_hand(TIE_RANK, 0))


def tied_with(app: App, sheet: Adventurer) -> list[Adventurer]:
    """Everyone in the fight who has this character's total, in order."""
    return [each for each in order(app) if each.initiative == sheet.initiative]


@command
def move_up(app: App, who: str) -> App:
    """Put a character one place earlier among those with the same total."""
    sheet = app.table.require(who, Adventurer)
    tied = tied_with(app, sheet)
    if sheet not in tied[1:]:
        return app
    at = tied.index(sheet)
    tied[at - 1], tied[at] = tied[at], tied[at - 1]
    return app.put(*(each.set_by_hand(TIE_RANK, len(tied) - at) for at, each in enumerate(tied)))


def _either_side(app: App) -> tuple[list[Adventurer], list[Adventurer]]:
    """Those who can act before the present turn and after it, within one round."""
    fighters, holder = order(app), app.table.find(whose_turn(app), Adventurer)
    if holder in fighters:
        at = fighters.index(holder)
        before, after = fighters[:at], fighters[at + 1 :]
    else:
        # The turn's holder has left play, or the fight. Without a total, the round starts anew.
        place = holder.turn_order if holder and holder.initiative is not None else ()
        before = [each for each in fighters if each.turn_order < place]
        after = fighters[len(before) :]
    return [each for each in before if each.can_act], [each for each in after if each.can_act]


def _able(app: App) -> list[Adventurer]:
    if not (able := [each for each in order(app) if each.can_act]):
        raise InputError("Nobody is left to take a turn. End the fight.")
    return able


def _give_turn(app: App, sheet: Adventurer, rounds_on: int) -> App:
    fight = app.table.get(Fight())
    fight = fight.but(turn=sheet.id, round=fight.round + rounds_on, toll="")
    return cast.choose.run(app.put(fight), sheet.id)


def _with_toll(app: App, leaving: Adventurer | None, sheet: Adventurer) -> App:
    """A turn's end lifts what lasts for one turn, and the next one's start deals its damage."""
    moves = [Move(leaving.id, name, -1) for name in leaving.ending(End.TURN)] if leaving else []
    # Whoever fights alone passes the turn to themselves, without what has just been lifted.
    for lifted in (each for each in moves if each.record == sheet.id):
        sheet = sheet.moved_by_hand(lifted.name, lifted.amount)
    if sheet.damage_a_round and sheet.hp is not None:
        moves.append(Move(sheet.id, HP, -sheet.damage_a_round))
    if not moves:
        return app
    app = TURN.record(app, "Conditions", f"{sheet.title}’s turn", moves)
    return app.put(app.table.get(Fight()).but(toll=max(app.table.log)))


@command
def next_turn(app: App) -> App:
    _, later = _either_side(app)
    leaving, sheet = app.table.find(whose_turn(app), Adventurer), (later or _able(app))[0]
    return _with_toll(_give_turn(app, sheet, 0 if later else 1), leaving, sheet)


@command
def previous_turn(app: App) -> App:
    toll = app.table.log.get(app.table.get(Fight()).toll)
    if toll and not toll.undone and not ledger.why_closed(app.table, toll):
        app = roll_steps.undo(app, toll)
    earlier, _ = _either_side(app)
    if earlier:
        return _give_turn(app, earlier[-1], 0)
    if app.table.get(Fight()).round == 1:
        raise InputError("This is the first turn of the fight.")
    return _give_turn(app, _able(app)[-1], -1)


@command
def end(app: App) -> App:
    after = _cleared(
        cast.with_seats_after_fight(app.put(*(each.after_fight() for each in app.cast)))
    )
    return cast.without_results(after)._replace(panel=NO_PANEL).can_undo(app, "The fight is over.")
