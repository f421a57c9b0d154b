"""The Colonist game at the table."""

from tableside.core.games import Game

GAME = Game(
    key="check",
    name="Colonist check",
    dice="2d10",
    sheet="colonist",
    seat="colonist-seat",
    records={
        "colonist": "games.colonist.sheet:Colonist",
        "colonist-seat": "games.colonist.seat:ColonistSeat",
    },
    kinds={
        "check": "games.colonist.check_view:CHECK",
        "panic": "games.colonist.stress:PANIC",
        "relief": "games.colonist.stress:RELIEF",
    },
    parts="games.colonist.parts:PARTS",
    pages={},
)
