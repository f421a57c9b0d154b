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
        "colony": "games.colonist.colony:Colony",
        "project": "games.colonist.colony:Project",
    },
    kinds={
        "check": "games.colonist.check_view:CHECK",
        "panic": "games.colonist.stress:PANIC",
        "relief": "games.colonist.stress:RELIEF",
        "first": "games.colonist.fights:INITIATIVE",
        "injury": "games.colonist.fights:INJURY",
        "medicine": "games.colonist.fights:MEDICINE",
        "event": "games.colonist.events:EVENT",
    },
    parts="games.colonist.parts:PARTS",
    pages={
        "colony": "games.colonist.colony_page:screen",
        "scene": "games.colonist.scenes:screen",
    },
)
