"""A rest, which heals one roll of the END dice."""

from collections.abc import Iterable, Mapping

from tableside.core import journal, rolls
from tableside.core.actions import command
from tableside.core.counts import Move
from tableside.core.kinds import Card, Rolled
from tableside.core.state import App
from tableside.games.woin.pool_kind import faces_of
from tableside.games.woin.sheet import Adventurer
from tableside.rules.dice import Source
from tableside.rules.fields import InputError
from tableside.rules.woin.hand import Handful
from tableside.rules.woin.inputs import DiceCount
from tableside.rules.woin.result import OneThrow
from tableside.rules.woin.setup import Setup
from tableside.ui.kinds import KindOnScreen


class Rest(Setup["RestResult"]):
    pool: int = DiceCount("END dice").default(3)

    @property
    def title(self) -> str:
        return "Rest"

    def _throw(self, source: Source) -> "RestResult":
        return RestResult(self, Handful(self.pool).roll(source))

    def read_total(self, total: int | str) -> "RestResult":
        return RestResult(self, Handful(self.pool).read_total(total))


class RestResult(OneThrow[Rest]):
    __slots__ = ()

    def __str__(self) -> str:
        return f"{self.total} healed ({self.working})"


class _Rest(KindOnScreen[Rest, RestResult]):
    name = "rest"
    setup_type = Rest
    face_keys = ("dice", "total")
    always = ("pool",)
    invitation = "Once a day, a rest heals one roll of the END dice."

    def card(self, setup: Rest, result: RestResult) -> Card:
        return Card("healed", result.total, faces_of(result.throw), result.working)

    def tally(self, setup: Rest, result: RestResult) -> Mapping[str, int]:
        return {"healed": result.total}

    def moves(self, app: App, roll: Rolled[Rest, RestResult]) -> Iterable[Move]:
        sheet = app.table.find(roll.roller, Adventurer)
        return sheet.harmed(-roll.result.total) if sheet else ()


REST = _Rest()


@command
def take(app: App, who: str) -> App:
    sheet = app.table.require(who, Adventurer)
    if not sheet.endurance:
        raise InputError(f"{sheet.title} has no END dice on the sheet.")
    return rolls.announce(*journal.begin(app, REST, Rest(pool=sheet.endurance), sheet))
