"""The only list of games. Each one's code is loaded when it is first used."""

from tableside.core.games import Games
from tableside.games import colonist, woin

GAMES = Games(
    colonist.GAME,
    woin.GAME,
    shared_kinds={"dice": "ui.plain_dice:DICE", "harm": "ui.status:HARM"},
)
