"""Takes each step of a random game, and checks it against the promises that every step keeps."""

import re
from collections import Counter
from random import Random

from tableside.core import dispatch, forms, ledger, pad, rolls
from tableside.core.characters import Seat, in_play
from tableside.core.counts import Counted
from tableside.core.state import Called, Fixing, FromLink, Own, Running
from tableside.core.table import Desk, changed_keys
from tableside.games.woin import tracker_list
from tableside.games.woin.against import Party
from tableside.games.woin.fight import Fight
from tests.support.monkey import Monkey
from tests.support.scorebook import COUNTS, PAID, REFUNDED
from tests.support.scorer import Scorer, Tap
from tests.support.seen import Onlooker, Seen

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


# No later step can stand in the way of these, so wherever one is offered it works.
_NEVER_REFUSED = {"push", "reroll", "undo", "start_fix"}
_LABELS = {
    **{"HP": "hp", "HEALTH": "hp", "LUC": "luck", "Death dice": "death_dice"},
    **{"CP left": "left", "RP left": "left"},
    **{name.title(): name for name in ("stress", "inspiration", *COUNTS["colony"])},
}
_CHANGE = re.compile(rf"({'|'.join(_LABELS)}) (−?\d+) → (−?\d+)")
_HEALED = re.compile(r"(\d+) healed \(")
_SCORE = re.compile(r"(?:Chase|Task) \w+ (\d+)–(\d+)")


def saved(table):
    """Every record, but for those that hold nothing yet."""
    records = {key: table.find(key, object) for key in table.records}
    return {key: each for key, each in records.items() if each != type(each)(id=key)}


def differing(one, other):
    return changed_keys(saved(one), saved(other))


def meaning(record):
    """A record's fields and counts, however many of its facts are folded."""
    if not isinstance(record, Counted):
        return record
    return record.but(base={}, facts=()), [record.value(name) for name in record.COUNTS]


def action_of(control):
    return control.partition(" ")[0].rpartition(".")[2]


def _stepped(before, after):
    """The rolls that have begun or gained a step, oldest first."""
    newest = max(before.table.log, default="")
    return [
        entry
        for key, entry in sorted(after.table.log.items())
        if key > newest or len(entry.readings) > len(before.table.log.get(key, entry).readings)
    ]


class Judge:
    """Watches one phone."""

    # How often each promise was put to the test, so that none can pass by never applying.
    tested = Counter()  # noqa: RUF012

    def __init__(self, player):
        self.player, self.monkey, self.scorer = player, Monkey(player, Random(0)), Scorer()
        # Those whose form the player has changed by hand, so that it may differ from the sheet.
        self.overridden = set()
        # For each record, a mark for each change that it has had, on this phone or on the other.
        self.edits = {}
        # The referee's pages before each step that the notice's Undo can take back.
        self._undoable = []
        self.look()

    def look(self):
        table = self.player.table
        self.scorer.book.look_at(table.find(key, object) for key in table.records)

    def visit(self, step, *arguments):
        before = self.player.table
        step(*arguments)
        after = self.player.table
        assert not differing(before, after), "an address changed a record"
        assert all(after.log.get(key, entry) == entry for key, entry in before.log.items())
        assert max(after.log, default="") == max(before.log, default="")
        self.check_cards()

    def use(self, control, value=None):
        player = self.player
        if control.tag == "a":
            self.visit(player.use, control)
            return
        before, screen, action = player.app, player.screen, action_of(control["data-do"])
        is_override = any(control in set(screen.by_id(key) or ()) for key in _OVERRIDES)
        self.overridden.update(ID.findall(control["data-do"]) if is_override else ())
        value, dice = self._throw(control, value)
        self.check_what_changed(before, list(filter(None, (control["data-do"], value))))
        if player.app.alert:
            assert not dice, f"{action} drew a die and then refused"
            assert action not in _NEVER_REFUSED, f"{action} was offered and then refused"
            assert not differing(before.table, player.table), "a refusal changed a record"
            self.tested["refusal"] += 1
            # The next tap would try a refused value again. This player gives it up.
            player.app = player.app._replace(typos={})
            return
        self.tested["throw"] += bool(dice)
        tap = self._tap(before, control, value, dice)
        self._follow(before, tap)
        self.check_payments(before)
        self.check_counts(before, tap)
        self.check_cards()
        self.check_undo(before)
        if tap.seen and tap.seen.who and not tap.seen.follows_sheet:
            assert tap.seen.who in self.overridden, "the roll left the sheet by itself"
        if action == "next_turn":
            self.check_turn(before)

    def _throw(self, control, value):
        """Use a control, with the app's dice or through the pad. Gives its value and its dice."""
        player, dice = self.player, []

        def throw(die):
            dice.append((die.name, self.monkey.random.randint(1, die.sides)))
            return dice[-1][1]

        player.dice = throw
        value = self.monkey.use(control, value)
        while player.app.pad and not player.app.alert:
            face = str(throw(player.app.pad.die))
            keys = {each.get("data-do"): each for each in player.controls}
            is_typed = pad.done() in keys
            for key in (*map(pad.digit, face), pad.done()) if is_typed else [pad.face(face)]:
                player.send(key)
            self.tested["real die"] += 1
        return value, dice

    def _tap(self, before, control, value, dice):
        after, text = self.player.app, control["data-do"]
        action, stepped = action_of(text), _stepped(before, after)
        entry = stepped[0 if action == "fix" else -1] if stepped else None
        targets = entry.targets if entry else {}
        if action == "advance":
            before = tracker_list.show.run(before, ID.findall(text)[0])
        running = after.mode.id if isinstance(after.mode, Running) else ""
        return Tap(
            text,
            control.name,
            str(int(not control.value)) if control.get("type") == "checkbox" else value,
            dice,
            Seen(before) if entry and action in ("roll", "advance", "fix") else None,
            Onlooker(before).fields if action in ("suffer", "deal_typed") else {},
            entry.id if entry else "",
            targets.get("tracker", running),
            tuple(each.id for each in before.cast if each.GAME == "check"),
            tuple(key for role, key in targets.items() if role.startswith("member")),
        )

    def _follow(self, before, tap):
        after, book = self.player.app, self.scorer.book
        if len(after.undoable) > len(before.undoable):
            self._undoable.append(dict(book.pages))
        elif before.undoable and action_of(tap.control) == "take_back":
            book.pages = self._undoable.pop()
        self.look()
        self.scorer.follow(tap)
        self.tested["die regained"] += self.scorer.dice_regained
        for key in differing(before.table, after.table):
            self.edits[key] = self.edits.get(key, frozenset()) | {object()}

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

    def check_payments(self, before):
        payments = self.scorer.payments
        refunded = {(each.record, each.name) for each in payments if each.verb == REFUNDED}
        for key, name, amount, verb in payments:
            if verb == PAID and (key, name) not in refunded:
                was, now = (it.table.find(key, Counted).value(name) for it in (before, self.player))
                assert now <= was + amount, f"a payment did not lower {name}"
                self.tested[f"paid {name}"] += 1

    def check_counts(self, before=None, tap=None):
        """Every count is the referee's, and so is the card of a roll that has just had a step."""
        book = self.scorer.book
        cause = tap and (tap.seen.kind if tap.seen and "fix" not in tap.control else action_of(tap.control))
        if tap and (roll := self.scorer.rolls.get(tap.roll)) and roll.steps:
            self.tested[cause] += 1
        self._check_result()
        for key, sheet in book.sheets.items():
            was = before and before.table.find(key, Counted)
            for name in COUNTS[sheet.KIND]:
                assert sheet.value(name) == book[key][name], f"the {name} of {sheet.title} is wrong"
                if was and was.value(name) != sheet.value(name):
                    self.tested[f"{cause} {name}"] += 1
            self.tested["fold"] += bool(was and was.base != sheet.base)
            self.tested["maximum"] += bool(was and was.facts and was.limits != sheet.limits)

    def _check_result(self):
        card = self._card()
        if card and (roll := self.scorer.rolls.get(card[0])) and roll.stands:
            hooks = roll.steps[-1].ruling.hooks
            shown = {name: str(self.player.hook(name)) for name in hooks}
            assert shown == {name: str(each) for name, each in hooks.items()}, "the roll is wrong"
            assert not hooks or (self.player.hook("who") or "") == roll.name, "the roll is another's"

    def _card(self):
        """The id of the roll whose result is on screen, and its card."""
        cards = (each for each in self.player.screen.by_id("result") or () if "id" in each)
        return next(((each["id"].split("-")[1], each) for each in cards), None)

    def check_cards(self):
        """The result and each line of the log say what the referee's replay does."""
        lines = (each for each in self.player.screen if each.tag == "li" and "id" in each)
        cards = [(each["id"].removeprefix("roll-"), each) for each in lines]
        for key, card in filter(None, (*cards, self._card())):
            if key in self.scorer.rolls:
                self._check_card(card, self.scorer.book.shifts(key), self.scorer.rolls[key].stands)

    def _check_card(self, card, shifts, stands):
        text = " ".join(it.text for it in card if it.get("class") in ("outcome", "gains"))
        said = [
            (_LABELS[label], *(int(each.replace("−", "-")) for each in numbers))
            for label, *numbers in _CHANGE.findall(text)
        ]
        is_countdown = "removed" in card.text and not any(it.name == "death_dice" for it in shifts)
        worded = () if is_countdown else _LABELS.values()
        moved = [each for each in shifts if each.before != each.after and each.name in worded]
        complaint = f"a card disagrees with its sheet: {text}"
        assert sorted(said) == sorted(moved), complaint
        self.tested["card"] += bool(said)
        last = {each.name: each for each in shifts} if stands else {}
        if "hp" in last and (healed := _HEALED.search(text)):
            assert int(healed[1]) == last["hp"].after - last["hp"].before, complaint
            self.tested["card of healing"] += 1
        if "won" in last:
            score = tuple(map(int, _SCORE.search(text).groups()))
            assert score == (last["won"].after, last["lost"].after), complaint
            self.tested["card of a contest"] += 1

    def check_undo(self, before):
        after = self.player.app
        if stepped := _stepped(before, after):
            # A Fix goes with all that has followed it. A follow-up that is new goes by itself.
            entry = stepped[0] if isinstance(before.mode, Fixing) and not isinstance(after.mode, Fixing) else stepped[-1]
            undo = rolls.undo(entry.id)
            if ledger.why_closed(after.table, entry):
                assert len(entry.readings) > 1, "a new roll is closed"
                return
        elif len(after.undoable) > len(before.undoable):
            entry, undo = None, dispatch.take_back()
        else:
            return
        undone = dispatch.perform(after, undo)
        assert not undone.alert, "Undo was refused"
        left = {
            key
            for key in differing(before.table, undone.table)
            if not _restored(before.table, undone.table, key)
        }
        if isinstance(before.mode, FromLink) and isinstance(after.mode, Running):
            # A link's task is saved by its first roll, and stays.
            left.discard(after.mode.id)
        if entry and (entry.current.kind == "initiative" or "fighter" in entry.targets):
            # The first turn's holder comes into use, and stays so. No fight means no turn.
            left -= {Desk.id, Fight.id}
        if entry and entry.current.setup.get("label") == "End of scene":
            # Victims are cleared outside the scene's Undo.
            left = {key for key in left if not after.table.find(key, Seat)}
        assert not left, f"Undo did not restore every record: {left}"
        self.tested["undo"] += 1

    def check_turn(self, before):
        order = [each for each in before.cast if each.initiative is not None]
        turn = before.table.find(Fight.id, Fight)
        if turn and turn.turn in (keys := [each.id for each in order]):
            at = keys.index(turn.turn) + 1
            able = (each for each in (*order[at:], *order[:at]) if each.can_act)
            assert self.player.sheet() == next(able), "the turn went to another"
            self.tested["turn"] += 1


def _restored(before, after, key):
    was, now = before.find(key, object), after.find(key, object)
    was, now = (each or type(was or now)(id=key) for each in (was, now))
    if key == "nobody-check":
        # A roll with no character leaves its numbers on this sheet, for the next one.
        now = now.but(attributes=was.attributes, skills=was.skills, rolled_with=was.rolled_with)
    return meaning(was) == meaning(now)


def named(app, texts):
    """The ids in some controls, and those that a roll or a form among them stands for."""
    keys = {key for text in texts for key in ID.findall(text)}
    actions = set(map(action_of, texts))
    if isinstance(app.mode, Fixing) and "fix" in actions:
        keys.add(app.mode.entry)
    if isinstance(app.mode, FromLink | Running) and actions & {"roll", "advance", "throw"}:
        keys.add(app.game.nobody_id)
    if "roll" in actions and isinstance(app.mode, Own | Called):
        seat = forms.on_screen(app).seat
        # A roll reaches its victim or its task, a group's members, and the colony's work.
        keys.update(ID.findall(str(seat.written())))
        keys.discard(seat.last_roll)
        keys.update(each.id for each in app.cast if isinstance(getattr(seat, "opposition", None), Party))
        keys.update(key for key, each in app.table.records.items() if each.KIND in _COLONY)
    entries = [app.table.log[key] for key in keys if key in app.table.log]
    for entry in entries:
        entries += (app.table.log[key] for key in entry.follow_ups)
        keys |= {entry.subject, *entry.targets.values(), *entry.records}
    return keys
