"""Takes each step of a random game, and checks it against the promises that every step keeps."""

import re
from collections import Counter
from random import Random

from tableside.core.model.characters import Character, in_play
from tableside.core.model.state import Answering, Fixing, FromLink, Own, Running
from tableside.core.model.table import Desk, changed_keys
from tableside.core.play import dispatch, forms, rolling
from tableside.games.woin.combat.fight import Fight
from tests.support import referee
from tests.support.full_table import full_table
from tests.support.monkey import Monkey
from tests.support.player import Player

ID = re.compile(r"0[0-9a-f]{19}|nobody-[a-z]+|check-colony")
# The actions that say that they are for everyone, and so name nobody.
FOR_THE_TABLE = {
    *("take_back", "clear_enemies", "roll_initiative", "end", "call_total", "move_up"),
    *("add_guest", "suffer", "end_scene", "end_day", "end_day_for", "bank", "start", "stop"),
}
# The actions that may put someone else in use, besides those that take someone out of play.
CHOOSING = {"choose", "reopen", "next_turn", "previous_turn", "roll_initiative", "take_back"}
# The regions whose fields can take the place of a sheet's numbers.
_OVERRIDES = ("panel", "ratings", "numbers")
_COLONY = ("colony", "project")


def saved(table):
    """Every record, but for those that hold nothing yet."""
    records = {key: table.find(key, object) for key in table.records}
    return {key: each for key, each in records.items() if each != type(each)(id=key)}


def differing(one, other):
    return changed_keys(saved(one), saved(other))


def action_of(control):
    return control.partition(" ")[0].rpartition(".")[2]


class Judge:
    # How often each promise was put to the test, so that none can pass by never applying.
    tested = Counter()  # noqa: RUF012

    def __init__(self):
        super().__init__()
        self.player = Player(table=full_table())
        self.monkey = Monkey(self.player, Random(0))
        # Those whose form the player has changed by hand, so that it may differ from the sheet.
        self.overridden = set()

    def visit(self, step, *arguments):
        before = self.player.table
        step(*arguments)
        assert not differing(before, self.player.table), "an address changed a record"
        assert before.log == self.player.table.log

    def use(self, control, value=None):
        player, faces = self.player, []
        if control.tag == "a":
            self.visit(player.use, control)
            return

        def throw(die):
            faces.append(self.monkey.random.randint(1, die.sides))
            return faces[-1]

        before, player.dice, screen = player.app, throw, player.screen
        is_override = any(control in set(screen.by_id(key) or ()) for key in _OVERRIDES)
        value = self.monkey.use(control, value)
        # A waiting roll and a refused value are tried again by the next tap.
        pad = before.pad
        texts = [control["data-do"], value, *before.typos, *(pad[:2] if pad else ())]
        self.overridden.update(ID.findall(texts[0]) if is_override else ())
        self.check_what_changed(before, list(filter(None, texts)))
        if not (before.typos or player.alert):
            self.check_undo(before)
            if faces:
                self.check_roll(before, control, faces)
            if action_of(texts[0]) == "next_turn":
                self.check_turn(before)

    def check_what_changed(self, before, texts):
        after, actions = self.player.app, set(map(action_of, texts))
        changed = differing(before.table, after.table) & before.table.records.keys()
        owners = {key for each in changed for key in ID.findall(each)}
        if not actions & FOR_THE_TABLE:
            assert owners <= named(before, texts), f"{texts[0]} changed what it does not name"
            self.tested["tap"] += bool(owners)
        for game, who in before.table.desk.in_use.items():
            stays = any(each.id == who for each in in_play(after.table, game))
            if stays and not actions & CHOOSING:
                assert after.table.desk.in_use[game] == who, f"{texts[0]} put another in use"

    def check_undo(self, before):
        after = self.player.app
        stepped = [
            entry
            for key, entry in after.table.log.items()
            if key not in before.table.log
            or len(entry.readings) > len(before.table.log[key].readings)
        ]
        if stepped:
            undo = rolling.undo(max(each.id for each in stepped))
        elif len(after.undoable) > len(before.undoable):
            undo = dispatch.take_back()
        else:
            return
        undone = dispatch.perform(after, undo)
        assert not undone.alert, "Undo was refused"
        left = differing(before.table, undone.table)
        if isinstance(before.mode, FromLink) and isinstance(after.mode, Running):
            # A link's task is saved by its first roll, and stays.
            left.discard(after.mode.id)
        if stepped and stepped[0].current.kind == "initiative":
            # The first turn's holder comes into use, and stays so. No fight means no turn.
            left -= {Desk.id, Fight.id}
        assert not left, "Undo did not restore every record"
        self.tested["undo"] += 1

    def check_roll(self, before, control, faces):
        player, kind = self.player, None
        if control.name == "Roll":
            kind = forms.on_screen(before).kind.name
        elif action_of(control["data-do"]) == "deal":
            kind = "dealt"
        if kind in ("check", "pool") and before.cast:
            seen = referee.Seen(before)
            roller, expected = seen.roller, getattr(referee, kind)(seen, faces)
            if roller and not seen.follows_sheet:
                assert roller.id in self.overridden, "the roll left the sheet by itself"
        elif kind == "dealt":
            hit = before.table.log[ID.findall(control["data-do"])[0]]
            roller = before.table.find(hit.subject, Character)
            victim = before.table.find(hit.targets.get("victim"), Character)
            expected = referee.damage(control.name, roller, victim, faces)
        else:
            return
        hooks = {**expected.hooks, "who": (roller and roller.name) or None}
        shown = {name: str(player.hook(name)) for name in hooks}
        assert shown == {name: str(each) for name, each in hooks.items()}, "the roll is wrong"
        for (key, name), value in expected.counts.items():
            was, now = (
                getattr(each.find(key, object), name) for each in (before.table, player.table)
            )
            assert now == value, f"the roll moved {name} wrongly"
            self.tested[f"{kind} {name}"] += was != now
        self.tested[kind] += 1

    def check_turn(self, before):
        order = [each for each in before.cast if each.initiative is not None]
        turn = before.table.find(Fight.id, Fight)
        if turn and turn.turn in (keys := [each.id for each in order]):
            at = keys.index(turn.turn) + 1
            able = (each for each in (*order[at:], *order[:at]) if each.can_act)
            assert self.player.sheet() == next(able), "the turn went to another"
            self.tested["turn"] += 1


def named(app, texts):
    """The ids in some controls, and those that a roll or a form among them stands for."""
    keys = {key for text in texts for key in ID.findall(text)}
    actions = set(map(action_of, texts))
    if isinstance(app.mode, Fixing) and "fix" in actions:
        keys.add(app.mode.entry)
    if isinstance(app.mode, FromLink | Running) and actions & {"roll", "advance", "throw"}:
        keys.add(app.game.nobody_id)
    if "roll" in actions and isinstance(app.mode, Own | Answering):
        seat = forms.on_screen(app).seat
        # A roll reaches its victim or its task, a group's members, and the colony's work.
        keys.update(ID.findall(str(seat.written())))
        keys.discard(seat.last_roll)
        keys.update(each.id for each in app.cast if "group-check" in str(seat))
        keys.update(key for key, each in app.table.records.items() if each.KIND in _COLONY)
    entries = [app.table.log[key] for key in keys if key in app.table.log]
    for entry in entries:
        entries += (app.table.log[key] for key in entry.follow_ups)
        keys |= {entry.subject, *entry.targets.values(), *(each.record for each in entry.changes)}
    return keys
