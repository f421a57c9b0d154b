"""The end of a fight, in any game."""

from tableside.core.model.characters import MOST_IN_PLAY, Character
from tableside.core.model.conditions import End
from tableside.core.model.encounters import Encounter
from tableside.core.model.facts import Move, Verb
from tableside.core.model.log import Message
from tableside.core.model.records import ID
from tableside.core.model.state import App, Intent
from tableside.core.play import cast, roll_steps, rolling
from tableside.core.play.actions import command
from tableside.core.play.cards import Card
from tableside.core.play.kinds import Event, EventKind
from tableside.rules.fields import InputError, ListOf
from tableside.rules.words import counted


def ending_moves(app: App, end: End) -> list[Move]:
    """The moves that end a fight or a scene for all in play, and for any who left it midway."""
    everyone = app.table.undeleted(app.game.plugin.sheet_type)
    left = (it for it in everyone if any(map(it.is_set, it.fight_counts)))
    sheets = {each.id: each for each in (*app.cast, *left)}
    encounter = Move(Encounter.of(app.table, app.game.key).id, end, 1, Verb.ENDED)
    return [*(each.end_move(end) for each in sheets.values()), encounter]


def to_guests(app: App, news: str) -> list[Message]:
    """Tells the other phones of an ending, which each of them then applies by itself."""
    return [Message("everyone", None, news)] if any(each.guest for each in app.cast) else []


class Clearing(Event):
    """The enemies with these ids leave play, which ends the fight."""

    enemies: tuple[str, ...] = ListOf("Enemies", ID, MOST_IN_PLAY).default(())

    @property
    def title(self) -> str:
        return "Clear the enemies"


class _Clearing(EventKind[Clearing]):
    name = "clearing"
    setup_type = Clearing
    is_ordered = True

    def card(self, setup: Clearing, result: None) -> Card:
        return Card(f"{counted(len(setup.enemies), 'enemy', 'enemies')} cleared", None, (), "")

    def undone(self, app: App, intent: Intent[Clearing]) -> App:
        enemies = (app.table.find(key, Character) for key in intent.setup.enemies)
        return cast.returned(app, *filter(None, enemies))


CLEARING = _Clearing()


@command
def clear_enemies(app: App) -> App:
    """End a fight. The enemies' copies are deleted, and their originals leave play."""
    if not (enemies := [each.id for each in app.cast if each.is_enemy]):
        raise InputError("No enemy is in play.")
    intent = Intent(app.nobody, Clearing(enemies=tuple(enemies)))
    told = to_guests(app, "the fight is over")
    app = cast.with_seats_after_fight(app)
    app, entry = roll_steps.record(
        app, CLEARING, intent, moves=ending_moves(app, End.FIGHT), messages=told
    )
    app = cast.cleared(app, enemies)
    return rolling.announce(app, entry, shown_to=app.cast)
