"""Called damage and healing as a kind of roll, for every game."""

from collections.abc import Iterable

from tableside.core.model.facts import Move
from tableside.core.model.ledger import ResolvedEntry
from tableside.core.model.state import Intent
from tableside.core.model.table import Table
from tableside.core.play import harm
from tableside.core.play.harm import Harm
from tableside.core.play.kinds import Card
from tableside.ui.rolls.kinds import KindOnScreen


class _Harm(KindOnScreen[Harm, Harm]):
    name = "harm"
    setup_type = Harm

    def card(self, setup: Harm, result: Harm) -> Card:
        working = f"{setup.called} called"
        if setup.stopped:
            working += f", {setup.stopped} stopped" if setup.stopped > 0 else ", +1 blunt"
        card = Card("healed" if setup.healing else "damage", None, (), working)
        return card.with_amount(setup.total, "healed" if setup.healing else "damage taken")

    def final_card(self, card: Card, result: Harm, resolved: ResolvedEntry) -> Card:
        if result.healing:
            return harm.as_healed(card, resolved)
        return card._replace(aftermath=(harm.aftermath(resolved),))

    def moves(self, table: Table, intent: Intent[Harm], result: Harm) -> Iterable[Move]:
        sheet = intent.roller
        if result.healing:
            return sheet.healed(result.total)
        return [*sheet.hit(result.total), *(sheet.triumphed_over() if result.triumph else ())]


HARM = _Harm()
