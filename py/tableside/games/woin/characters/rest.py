"""A rest, which heals one roll of the END dice."""

from collections.abc import Iterable

from tableside.core.model.facts import Move
from tableside.core.model.ledger import ResolvedEntry
from tableside.core.model.state import App, Intent
from tableside.core.model.table import Table
from tableside.core.play import cast, harm, roll_steps, rolling
from tableside.core.play.actions import command
from tableside.core.play.cards import Card
from tableside.core.play.kinds import Totalled
from tableside.games.woin.characters.sheet import Adventurer
from tableside.games.woin.pools.pool_kind import faces_of
from tableside.rules.dice import Source
from tableside.rules.fields import InputError
from tableside.rules.woin.inputs import DiceCount
from tableside.rules.woin.result import SingleThrow
from tableside.rules.woin.setup import PoolSetup
from tableside.rules.woin.throws import DiceSet
from tableside.ui.rolls.kinds import KindOnScreen


class Rest(PoolSetup["RestResult"]):
    pool: int = DiceCount("END dice").default(3)

    @property
    def title(self) -> str:
        return "Rest"

    def _throw(self, source: Source) -> "RestResult":
        return RestResult(self, DiceSet(self.pool).roll(source))


RestResult = SingleThrow[Rest]


class _Rest(Totalled[Rest, RestResult], KindOnScreen[Rest, RestResult]):
    name = "rest"
    setup_type = Rest
    always = ("pool",)
    invitation = "Once a day, a rest heals one roll of the END dice."

    def card(self, setup: Rest, result: RestResult) -> Card:
        card = Card("healed", None, faces_of(result.throw), result.working)
        return card.with_amount(result.total, "healed")

    def final_card(self, card: Card, result: RestResult, resolved: ResolvedEntry) -> Card:
        return harm.as_healed(card, resolved)

    def read_total(self, setup: Rest, total: str) -> RestResult:
        return RestResult(setup, DiceSet(setup.pool).read_total(total))

    def entered_total(self, result: RestResult) -> int:
        return result.total

    def moves(self, table: Table, intent: Intent[Rest], result: RestResult) -> Iterable[Move]:
        return intent.roller.healed(result.total)


REST = _Rest()


@command
def take(app: App, who: str) -> App:
    sheet = app.table.require(who, Adventurer)
    if not sheet.endurance:
        raise InputError(f"{sheet.title} has no END dice on the sheet.")
    app = cast.choose.run(app, who)
    return rolling.announce(*roll_steps.begin(app, REST, Intent(sheet, Rest(pool=sheet.endurance))))
