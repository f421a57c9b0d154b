"""All that the games provide, by name."""

from tableside.games import GAMES

KINDS = {name: kind for game in GAMES.all for name, kind in game.plugin.kinds.items()}
EVENTS = {name: kind for game in GAMES.all for name, kind in game.plugin.events.items()}
PAGES = [name for game in GAMES.all for name in game.plugin.pages]
RECORD_TYPES = [each for game in GAMES.all for each in game.record_types]
