"""The only list of games. Each one's code is loaded when it is first used."""

from tableside.core.model.games import Game, GameRecords, Games


def _colonist() -> GameRecords:
    from tableside.games.colonist.plugin import PLUGIN

    return PLUGIN


def _woin() -> GameRecords:
    from tableside.games.woin.plugin import PLUGIN

    return PLUGIN


GAMES = Games(
    Game("check", "Colonist check", "2d10", _colonist),
    Game("pool", "What’s OLD is NEW", "d6 pool", _woin),
)
