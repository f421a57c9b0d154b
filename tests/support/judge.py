"""Takes each step of a random game, and checks it against the promises that every step keeps."""

import re
from collections import Counter, defaultdict
from random import Random

from tableside.core.model import ledger
from tableside.core.model.casts import in_play
from tableside.core.model.characters import Character
from tableside.core.model.counts import Counted
from tableside.core.model.seats import Seat
from tableside.core.model.state import Answering, Fixing, FromLink, Own
from tableside.core.model.table import Selection, changed_keys
from tableside.core.play import actions, dispatch, forms, keypad, real_dice, rolling
from tableside.games.woin.characters.sheet import Adventurer
from tableside.games.woin.combat import turns
from tableside.games.woin.contests import tracker_list
from tableside.games.woin.pools.against import Party
from tableside.ui.rolls.dice import MOST_KEYS
from tests.support.monkey import Monkey
from tests.support.scorebook import COUNTS, PAID, REFUNDED, Page
from tests.support.scorer import Scorer, Tap
from tests.support.seen import Onlooker, Seen

ID = re.compile(r"0[0-9a-f]{19}|nobody-[a-z]+|check-colony")
# The actions that say that they are for everyone, and so name nobody.
FOR_THE_TABLE = {
    *("take_back", "clear_enemies", "roll_initiative", "end", "call_total", "move_up"),
    *("add_guest", "suffer", "end_scene", "end_day", "end_day_for", "start", "stop"),
    *("gather", "build", "mourn"),
}
# The actions that may put someone else in use, besides those that take someone out of play.
CHOOSING = {
    "choose",
    "turn_to",
    "reopen",
    "next_turn",
    "previous_turn",
    "roll_initiative",
    "take_back",
}
# The regions whose fields can take the place of a sheet's numbers.
_OVERRIDES = ("panel", "ratings", "numbers")
_COLONY = ("colony", "project")


# No later step can stand in the way of these, so wherever one is offered it works.
_NEVER_REFUSED = {"push", "reroll", "undo", "start_fix"}
# These put an earlier copy of a record in its place.
_PUTTING_BACK = {"take_back", "restore"}
_LABELS = {
    "HP": "hp",
    "HEALTH": "hp",
    "LUC": "luck",
    "Death dice": "death_dice",
    "CP left": "left",
    "RP left": "left",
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


def history(entry):
    """The steps that a roll has had, and the undoing of any of them."""
    undone = (f"undo {each.id}" for each in entry.readings if each.undone)
    return frozenset((*(each.id for each in entry.readings), *undone))


def _state(record):
    return record.id, record.base, record.facts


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


def _wounds(sheet):
    return len(sheet.wounds) if sheet.KIND == "colonist" else sheet.is_counting_down


def _befallen(was, sheet, tap):
    """What one tap has done to a character, of the things that outlast a roll."""
    if was is sheet:
        return []
    events = {
        "a condition": sheet.conditions.keys() - was.conditions.keys(),
        "a round": action_of(tap.control) in ("end", "next_turn") and sheet.hp != was.hp,
        "tending": tap.seen and (_wounds(sheet) < _wounds(was)) and not sheet.is_dead,
        "a death": sheet.is_dead and not was.is_dead,
    }
    return [f"{event} in {sheet.GAME}" for event, has_come in events.items() if has_come]


class Judge:
    """Watches one phone."""

    # How often each promise was put to the test, so that none can pass by never applying.
    tested = Counter()  # noqa: RUF012

    def __init__(self, player, archive=None):
        self.player, self.monkey, self.scorer = player, Monkey(player, Random(0)), Scorer()
        # Those whose form the player has changed by hand, so that it may differ from the sheet.
        self.overridden = set()
        # For each record, a mark for each change that it has had, on this phone or on the other.
        self.edits = {}
        # The referee's notes on each state that a record or a roll has been in, on either phone.
        self.archive = {} if archive is None else archive
        # Closed rolls that were made on another copy of a sheet, and show that copy's numbers.
        self._detached = set()
        # For each roll, what has befallen the characters that it bears on, by it or since.
        self._sequels = defaultdict(set)
        self.recognise()

    def _look(self):
        table = self.player.table
        self.scorer.book.look_at(table.find(key, object) for key in table.records)

    def _file(self):
        book, log = self.scorer.book, self.player.table.log
        self.archive |= {_state(sheet): book.pages[key] for key, sheet in book.sheets.items()}
        self.archive |= {
            history(log[key]): it for key, it in self.scorer.rolls.items() if key in log
        }

    def recognise(self):
        """Find the referee's notes again, once records have been imported or put back whole."""
        self._look()
        book, table = self.scorer.book, self.player.whole_table
        for key, sheet in book.sheets.items():
            book.pages[key] = self.archive.get(_state(sheet)) or Page(dict(sheet.folded().base))
        known = (key for key, entry in table.log.items() if history(entry) in self.archive)
        self.scorer.rolls = {key: self.archive[history(table.log[key])] for key in sorted(known)}
        self._detached = {key for key, it in table.log.items() if ledger.why_closed(table, it)}
        for key, roll in self.scorer.rolls.items():
            if roll.steps and key not in self._detached:
                moves = Counter(roll.steps[-1].ruling.moves)
                assert Counter(book.result(key)) == moves, "a card disagrees with its sheet"
        self._file()

    def note_edits(self, before):
        for key in differing(before, self.player.table):
            self.edits[key] = self.edits.get(key, frozenset()) | {object()}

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
        before, screen, text = player.app, player.screen, control["data-do"]
        # The number keys hand their digits to another control.
        is_keyed = actions.find(text)[0] is keypad.enter
        text = actions.find(text)[1][0] if is_keyed else text
        action = action_of(text)
        is_override = any(control in set(screen.by_id(key) or ()) for key in _OVERRIDES)
        self.overridden.update(ID.findall(text) if is_override else ())
        value, dice = self._throw(control, value)
        value = before.keypad_input.digits if is_keyed else value
        self.check_what_changed(before, list(filter(None, (text, value))))
        if player.app.alert:
            assert not dice, f"{action} drew a die and then refused"
            assert action not in _NEVER_REFUSED, f"{action} was offered and then refused"
            assert not differing(before.table, player.table), "a refusal changed a record"
            self.tested["refusal"] += 1
            # The next tap would try a refused value again. This player gives it up.
            player.app = player.app._replace(refused_text={})
            return
        self.tested["throw"] += bool(dice)
        tap = self._tap(before, control, text, value, dice)
        self._follow(before, tap)
        self.check_payments(before)
        self._check_result()
        self.check_counts()
        self._count_what_moved(before, tap)
        self._count_corrections(before, tap)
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
        while player.app.dice_prompt and not player.app.alert:
            face = str(throw(player.app.dice_prompt.die))
            is_typed = player.app.dice_prompt.die.sides > MOST_KEYS
            for key in (
                (*map(real_dice.digit, face), real_dice.done())
                if is_typed
                else [real_dice.face(face)]
            ):
                player.send(key)
            self.tested["real die"] += 1
        return value, dice

    def _tap(self, before, control, text, value, dice):
        after = self.player.app
        action, stepped = action_of(text), _stepped(before, after)
        entry = stepped[0] if stepped else None
        targets = entry.targets if entry else {}
        if action == "advance":
            before = tracker_list.show.run(before, ID.findall(text)[0])
        wounds = entry.current.circumstances.get("wounds", ()) if "patient" in targets else ()
        running = after.mode.tracker if isinstance(after.mode, FromLink) else ""
        return Tap(
            text,
            control.name,
            str(int(not control.value)) if control.get("type") == "checkbox" else value,
            dice,
            Seen(before) if entry and action in ("roll", "advance", "fix") else None,
            Onlooker(before).fields if action in ("suffer", "deal_typed", "take_damage") else {},
            entry.id if entry else "",
            targets.get("tracker", running),
            tuple(each.id for each in before.cast if each.GAME == "check"),
            tuple(key for role, key in targets.items() if role.startswith("member")),
            stepped[1].id if stepped[1:] else "",
            tuple((targets["patient"], each) for each in wounds),
            after.character.id,
        )

    def _follow(self, before, tap):
        self._look()
        self.scorer.follow(tap)
        if action_of(tap.control) == "previous_turn":
            # Going back undoes what the turn's start has dealt.
            for key, entry in before.table.log.items():
                if self.player.table.log[key].undone and not entry.undone:
                    self.scorer.undo(key)
        if action_of(tap.control) in _PUTTING_BACK:
            self.recognise()
        self._file()
        self.note_edits(before.table)
        self.tested["die regained"] += self.scorer.dice_regained

    def check_what_changed(self, before, texts):
        after, taken = self.player.app, set(map(action_of, texts))
        changed = differing(before.table, after.table) & before.table.records.keys()
        owners = {key for each in changed for key in ID.findall(each)}
        if "next_turn" in taken:
            # Conditions tell on whoever gets the turn.
            owners.discard(after.character.id)
        if not taken & FOR_THE_TABLE:
            assert owners <= named(before, texts), f"{texts[0]} changed what it does not name"
            self.tested["tap"] += bool(owners)
        for game, who in before.table.selection.in_use.items():
            stays = any(each.id == who for each in in_play(after.table, game))
            if stays and not taken & CHOOSING:
                assert after.table.selection.in_use[game] == who, f"{texts[0]} put another in use"

    def check_payments(self, before):
        payments = self.scorer.payments
        refunded = {(each.record, each.name) for each in payments if each.verb == REFUNDED}
        for key, name, amount, verb in payments:
            if verb == PAID and (key, name) not in refunded:
                was, now = (it.table.find(key, Counted).value(name) for it in (before, self.player))
                assert now <= was + amount, f"a payment did not lower {name}"
                self.tested[f"paid {name}"] += 1

    def check_counts(self):
        book = self.scorer.book
        for key, sheet in book.sheets.items():
            for name in COUNTS[sheet.KIND]:
                assert sheet.value(name) == book[key][name], f"the {name} of {sheet.title} is wrong"

    def _count_what_moved(self, before, tap):
        action = action_of(tap.control)
        cause = tap.seen.kind if tap.seen and action != "fix" else action
        self.tested[cause] += bool(tap.roll)
        for key, sheet in self.scorer.book.sheets.items():
            if (was := before.table.find(key, Counted)) and was is not sheet:
                moved = (
                    name for name in COUNTS[sheet.KIND] if was.value(name) != sheet.value(name)
                )
                self.tested.update(f"{cause} {name}" for name in moved)
                self.tested["guest hurt"] += getattr(sheet, "guest", False) and sheet.is_hurt
                self.tested["fold"] += was.base != sheet.base
                self.tested["maximum"] += bool(was.facts and was.limits != sheet.limits)

    def _count_corrections(self, before, tap):
        """An Undo or a Fix is `after` whatever the replay then has to go through again."""
        action, book = action_of(tap.control), self.scorer.book
        if action == "undo" or (action == "fix" and tap.roll):
            corrected = tap.roll if action == "fix" else tap.control.split()[1]
            # A pool attack bears on its victim through its damage roll.
            rolls = corrected, *self.player.table.log[corrected].follow_ups
            sequels = {each for roll in rolls for each in self._sequels[roll]}
            self.tested.update(f"{action} after {each}" for each in sequels)
            return
        for key, sheet in book.sheets.items():
            if was := before.table.find(key, Character):
                for event in _befallen(was, sheet, tap):
                    self.tested[event] += 1
                    for roll in book.rolls_on(key):
                        self._sequels[roll].add(event)

    def _check_result(self):
        card = self._card()
        if card and (roll := self.scorer.rolls.get(card[0])) and roll.stands:
            hooks = roll.steps[-1].ruling.hooks
            shown = {name: str(self.player.hook(name)) for name in hooks}
            assert shown == {name: str(each) for name, each in hooks.items()}, "the roll is wrong"
            assert not hooks or (self.player.hook("who") or "") == roll.name, (
                "the roll is another's"
            )

    def _card(self):
        """The id of the roll whose result is on screen, and its card."""
        cards = (each for each in self.player.screen.by_id("result") or () if "id" in each)
        return next(((each["id"].split("-")[1], each) for each in cards), None)

    def check_cards(self):
        """The result and each line of the log say what the referee's replay does."""
        log = self.player.screen.by_id("log") or ()
        lines = (each for each in log if each.tag == "li" and "id" in each)
        cards = [(each["id"].removeprefix("roll-"), each) for each in lines]
        for key, card in filter(None, (*cards, self._card())):
            if key in self.scorer.rolls and key not in self._detached:
                self._check_card(card, self.scorer.book.deltas(key), self.scorer.rolls[key])

    def _check_card(self, card, deltas, roll):
        text = " ".join(it.text for it in card if it.get("class") in ("outcome", "gains"))
        said = [
            (_LABELS[label], *(int(each.replace("−", "-")) for each in numbers))
            for label, *numbers in _CHANGE.findall(text)
        ]
        moved = [it[1:] for it in deltas if it.before != it.after and self._is_worded(it)]
        complaint = f"a card disagrees with its sheet: {text}"
        assert sorted(said) == sorted(moved), complaint
        self.tested["card"] += bool(said)
        last = {each.name: each for each in deltas} if roll.stands else {}
        if "hp" in last and (healed := _HEALED.search(text)):
            assert int(healed[1]) == last["hp"].after - last["hp"].before, complaint
            self.tested["card of healing"] += 1
        if "won" in last:
            score = tuple(map(int, _SCORE.search(text).groups()))
            assert score == (last["won"].after, last["lost"].after), complaint
            self.tested["card of a contest"] += 1

    def _is_worded(self, shift):
        """A countdown's card leads with its dice, and gives no change beside them."""
        kind = self.scorer.book.sheets[shift.record].KIND
        return shift.name in _LABELS.values() and kind != "countdown"

    def check_undo(self, before):
        after = self.player.app
        if stepped := _stepped(before, after):
            # Any others are its follow-ups, whose steps are undone with it.
            entry = stepped[0]
            undo = rolling.undo(entry.id)
            if ledger.why_closed(after.table, entry):
                assert len(entry.readings) > 1, "a new roll is closed"
                return
        elif len(after.undoable) > len(before.undoable):
            entry, undo = None, dispatch.undo_edit()
        else:
            return
        undone = dispatch.perform(after, undo)
        assert not undone.alert, "Undo was refused"
        left = {
            key
            for key in differing(before.table, undone.table)
            if not _restored(key, before.table, after.table, undone.table)
        }
        if (
            isinstance(before.mode, FromLink)
            and isinstance(after.mode, FromLink)
            and not before.mode.tracker
        ):
            # A link's task is saved by its first roll, and stays.
            left.discard(after.mode.tracker)
        if entry and (entry.current.kind in ("initiative", "turn") or "fighter" in entry.targets):
            # The turn's holder comes into use, and stays so. No fight means no turn.
            left -= {Selection.id, "pool-encounter"}
        if entry and entry.current.setup.get("label") == "End of scene":
            # Victims are cleared outside the scene's Undo.
            left = {key for key in left if not after.table.find(key, Seat)}
        assert not left, f"Undo did not restore every record: {left}"
        self.tested["undo"] += 1

    def check_turn(self, before):
        if (sheet := turns.active(self.player.table)) and not sheet.guest:
            assert self.player.sheet().id == sheet.id, "the turn went to another"
            self.tested["turn"] += 1


def _restored(key, before, paid, undone):
    was, now = before.find(key, object), undone.find(key, object)
    was, now = (each or type(was or now)(id=key) for each in (was, now))
    if key == "nobody-check":
        # A roll with no character leaves its numbers on this sheet, for the next one.
        now = now.but(attributes=was.attributes, skills=was.skills, rolled_with=was.rolled_with)
    if isinstance(was, Adventurer):
        # A condition that the GM has named stays on offer.
        now = now.but(afflictions=was.afflictions)
    if isinstance(was, Seat) and (sheet := paid.find(was.who, Character)):
        # A choice to spend LUC goes when the LUC does, and stays gone.
        was, now = was.affordable_for(sheet), now.affordable_for(sheet)
    return meaning(was) == meaning(now)


def named(app, texts):
    """The ids in some controls, and those that a roll or a form among them stands for."""
    keys = {key for text in texts for key in ID.findall(text)}
    taken = set(map(action_of, texts))
    if isinstance(app.mode, Fixing) and "fix" in taken:
        keys.update((app.mode.entry, *app.mode.intent.targets.values()))
    if isinstance(app.mode, FromLink) and taken & {"roll", "advance", "throw"}:
        keys.add(app.game.nobody_id)
    if "roll" in taken and isinstance(app.mode, Own | Answering):
        seat = forms.on_screen(app).seat
        # A roll reaches its victim or its task, a group's members, and the colony's work.
        keys.update(ID.findall(str(seat.dump())))
        keys.discard(seat.last_roll)
        keys.update(
            each.id for each in app.cast if isinstance(getattr(seat, "opposition", None), Party)
        )
        keys.update(key for key, each in app.table.records.items() if each.KIND in _COLONY)
    if taken & {"next_turn", "previous_turn"}:
        keys.update((*(each.id for each in app.cast), turns.encounter(app.table).last_step))
    entries = [app.table.log[key] for key in keys if key in app.table.log]
    for entry in entries:
        entries += (app.table.log[key] for key in entry.follow_ups)
        keys |= {entry.subject, *entry.targets.values(), *entry.records}
    return keys
