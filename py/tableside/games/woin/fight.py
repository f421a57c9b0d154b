"""The turns of a fight. A fight is on while anyone in play has an initiative total."""

from tableside.core import cast, journal, rolls
from tableside.core.actions import command, field_command
from tableside.core.characters import MOST_IN_PLAY
from tableside.core.dispatch import NO_PANEL
from tableside.core.records import ID, NAME, new_id
from tableside.core.state import App, Intent
from tableside.core.versions import Versioned
from tableside.games.woin.initiative import INITIATIVE_ROLL, InitiativeRoll
from tableside.games.woin.members import targets_of
from tableside.games.woin.seat import FIRST_DICE, PoolSeat
from tableside.games.woin.sheet import INITIATIVE, NO_INITIATIVE, TIE_RANK, Adventurer, adventurers
from tableside.rules.fields import InputError, Whole, tidy
from tableside.rules.woin import Attribute
from tableside.rules.woin.fights import TOTAL

_MOST_NAMED = 2


class Fight(Versioned):
    KIND = "fight"

    id: str = ID.default("pool-fight")
    round: int = Whole("Round", 1, 9999).default(1)
    # Whose turn it is. Until one has been passed on, it is that of whoever is first.
    turn: str = ID.default("")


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


def initiative_dice(app: App, sheet: Adventurer) -> int | None:
    """The dice of a check called Initiative, or else of INT. None if the sheet has neither."""
    if check := sheet.initiative_check:
        return PoolSeat(check=check.id).pool(app.table, sheet, None).size
    if Attribute.INT in sheet.attributes:
        plain = sheet.but(checks=())
        return PoolSeat(uses=Attribute.INT).pool(app.table, plain, None).size
    return None


@command
def roll_initiative(app: App) -> App:
    """Roll for everyone who has no total yet. That starts a fight, or lets latecomers join."""
    is_new, app = not order(app), starting(app)
    if not (sheets := [each for each in adventurers(app.table) if each.awaits_initiative]):
        raise InputError("Nobody in play is waiting to roll initiative.")
    known = [initiative_dice(app, each) for each in sheets]
    pools = tuple(FIRST_DICE.dice if dice is None else dice for dice in known)
    setup = InitiativeRoll(pools=pools, names=tuple(each.title for each in sheets))
    if not is_new:
        # A latecomer with a higher total does not take over the turn that is under way.
        app = app.put(app.table.get(Fight()).but(turn=whose_turn(app)))
    app, entry = journal.begin(app, INITIATIVE_ROLL, Intent(app.nobody, setup, targets_of(sheets)))
    if is_new:
        app = cast.choose.run(app, order(app)[0].id)
    lacking = [each for each, dice in zip(sheets, known, strict=True) if dice is None]
    return rolls.announce(app, entry, _guessed_for(lacking))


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


@field_command
def add_guest(app: App, value: str) -> App:
    """Add someone whose sheet is on another phone, from a name and a total such as `Rook 17`."""
    name, _, total = value.strip().rpartition(" ")
    if not (name := NAME.read(name.rstrip(" ,:="))) or not total.isdecimal():
        raise InputError("Give a name and then a total, such as “Rook 17”.")
    known = (each for each in adventurers(app.table) if tidy(each.title) == tidy(name))
    if not (sheet := next(known, None)):
        if len(app.cast) == MOST_IN_PLAY:
            raise InputError(f"{MOST_IN_PLAY} characters can be in play, and no more.")
        app = cast.add(app, sheet := Adventurer(id=new_id(), name=name, guest=True))
    return call_total.run(app, total, sheet.id)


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
    fight = fight.but(turn=sheet.id, round=fight.round + rounds_on)
    return cast.choose.run(app.put(fight), sheet.id)


@command
def next_turn(app: App) -> App:
    _, later = _either_side(app)
    return _give_turn(app, later[0], 0) if later else _give_turn(app, _able(app)[0], 1)


@command
def previous_turn(app: App) -> App:
    earlier, _ = _either_side(app)
    if earlier:
        return _give_turn(app, earlier[-1], 0)
    if app.table.get(Fight()).round == 1:
        raise InputError("This is the first turn of the fight.")
    return _give_turn(app, _able(app)[-1], -1)


@command
def end(app: App) -> App:
    after = _cleared(cast.with_seats_after_fight(app))
    return after._replace(panel=NO_PANEL).can_undo(app, "The fight is over.")
