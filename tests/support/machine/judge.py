"""Takes each step of a random game, and checks it against the promises that every step keeps."""

from collections import Counter
from random import Random
from typing import NamedTuple

from tableside.core.model import ledger
from tableside.core.model.casts import Cast
from tableside.core.model.counts import Counted
from tableside.core.model.facts import Verb
from tableside.core.model.removed import Removed
from tableside.core.model.state import FromLink
from tableside.core.play import actions, real_dice, rolling
from tableside.games.colonist.checks import fix_form
from tableside.games.woin.combat import turns
from tableside.games.woin.contests import tracker_list
from tableside.ui.rolls.dice import MOST_KEYS
from tests.support.machine import cards, scope, trials
from tests.support.machine.coverage import Coverage
from tests.support.machine.records import ID, differing, history, stepped
from tests.support.machine.seen import Onlooker, SeenForm
from tests.support.monkey import Monkey
from tests.support.referee import pool_taps, scorer
from tests.support.referee.rolls import Rolls
from tests.support.referee.scorebook import Page
from tests.support.referee.taps import Tap

# The regions whose fields can take the place of a sheet's numbers.
_OVERRIDES = ("panel", "ratings", "numbers")
# No later step can stand in the way of these, so wherever one is offered it works.
_NEVER_REFUSED = {
    *("later_steps.push", "later_steps.reroll", "rolling.undo", "rolling.start_fix"),
    *("injuries.injure", "stress.panic", "rounds.end", "endings.end_scene", "fight.end"),
}
# These put an earlier copy of a record in its place.
_PUTTING_BACK = {"dispatch.undo_edit", "restoring.restore"}
_ON_A_FORM = {"rolling.roll", "rolling.fix", "tracker_list.advance", "fix_form.tend"}


class _Edit(NamedTuple):
    phone: "Judge"
    mark: object


def _read(control, value, app):
    """An action's module and name, its arguments and its value, from inside any that hands on."""
    action, arguments = actions.find(control)
    name = ".".join(action.name.split(".")[-2:])
    if name == "keypad.enter":
        return _read(arguments[0], app.keypad_input.digits, app)
    if name == "dispatch.fill":
        return _read(*arguments, app)
    return name, tuple(arguments), app.keypad_input.digits if name == "harm.fix" else value


def _state(record):
    return record.id, record.base, record.facts


class Judge:
    """Watches one phone."""

    # How often each promise was put to the test.
    tested = Counter()  # noqa: RUF012

    def __init__(self, player, archive=None):
        self.player, self.monkey, self.rolls = player, Monkey(player, Random(0)), Rolls()
        # Those whose form the player has changed by hand, so that it may differ from the sheet.
        self.overridden = set()
        # For each record, a mark for each change that it has had, on this phone or on the other.
        self.edits = {}
        # The referee's notes on each state that a record or a roll has been in, on either phone.
        self.archive = {} if archive is None else archive
        # Closed rolls that were made on another copy of a sheet, and show that copy's numbers.
        self._detached = set()
        # The names of the fields that have been set since a Fix began.
        self._changed = set()
        self._coverage = Coverage()
        self.recognise()

    def _look(self):
        table = self.player.table
        self.rolls.book.look_at((table.find(key, object) for key in table.records), table.newest)

    def _file(self):
        book, log = self.rolls.book, self.player.table.log
        self.archive |= {_state(sheet): book.pages[key] for key, sheet in book.sheets.items()}
        self.archive |= {history(log[key]): it for key, it in self.rolls.items() if key in log}

    def recognise(self):
        """Find the referee's notes again, once records have been imported or put back whole."""
        self._look()
        book, table = self.rolls.book, self.player.whole_table
        for key, sheet in book.sheets.items():
            book.pages[key] = self.archive.get(_state(sheet)) or Page(dict(sheet.folded().base))
        known = {key: self.archive.get(history(table.log[key])) for key in sorted(table.log)}
        self.rolls.clear()
        self.rolls.update({key: roll for key, roll in known.items() if roll})
        self._detached = {key for key, it in table.log.items() if ledger.why_closed(table, it)}
        for key, roll in self.rolls.items():
            if roll.stands and key not in self._detached:
                moves = Counter(roll.last.ruling.moves)
                assert Counter(book.result(key)) == moves, "an open roll disagrees with its sheet"
        self._file()

    def note_edits(self, before):
        """For an enemy, entering or leaving play is a change too."""
        table, sheets = self.player.table, self.rolls.book.sheets
        self.note_replaced_copies()
        for copy in before.every(Removed):
            if copy.id not in table.records and not copy.items:
                # A copy that is restored lacks what the other phone has done since.
                own = {it for it in self.edits.get(copy.owner, ()) if it.phone is self}
                self.edits[copy.owner] = self.archive[copy.id] | own
        casts = ((Cast.of(before, game), Cast.of(table, game)) for game in ("check", "pool"))
        moved = (key for was, now in casts for key in set(was.members) ^ set(now.members))
        for key in differing(before, table) | {key for key in moved if sheets[key].is_enemy}:
            self.edits[key] = self.edits.get(key, frozenset()) | {_Edit(self, object())}

    def note_replaced_copies(self):
        for copy in self.player.table.every(Removed):
            self.archive.setdefault(copy.id, self.edits.get(copy.owner, frozenset()))

    def visit(self, step, *arguments):
        before = self.player.table
        step(*arguments)
        after = self.player.table
        assert not differing(before, after), "an address changed a record"
        is_kept = all(after.log.get(key, entry) == entry for key, entry in before.log.items())
        assert is_kept, "an address changed a roll"
        assert after.newest == before.newest, "an address threw a roll"
        self.check_cards()

    def use(self, control, value=None):
        player = self.player
        if control.tag == "a":
            self.visit(player.use, control)
            return
        before, screen = player.app, player.screen
        if any(control in set(screen.by_id(key) or ()) for key in _OVERRIDES):
            self.overridden.update(ID.findall(control["data-do"]))
        value, dice = self._throw(control, value)
        if control.get("type") == "checkbox":
            value = str(int(not control.value))
        action, arguments, value = _read(control["data-do"], value, before)
        self.tested["tap"] += scope.check(before, player.app, action, (*arguments, value or ""))
        if player.app.alert:
            assert not dice, f"{action} drew a die and then refused"
            self._check_refusal(before, action, is_typed=control.tag in ("input", "textarea"))
            return
        self._changed = set() if action == "rolling.start_fix" else self._changed | {control.name}
        tap = self._tap(before, action, arguments, control.name, value, dice)
        self._follow(before.table, tap)
        self._check_payments(before.table)
        cards.check_result(player, self.rolls)
        self.check_counts()
        self._check_turn(action)
        self.check_cards()
        self.tested["undo"] += trials.check_undo(player, before, action)
        if action in _ON_A_FORM and tap.seen.who and not tap.seen.follows_sheet:
            assert tap.seen.who in self.overridden, "the roll left the sheet by itself"
        self.tested["throw"] += bool(dice)
        self.tested.update(self._coverage.of(tap, before.table, self.rolls))

    def _throw(self, control, value):
        """Use a control, with the app's dice or through the pad. Gives its value and its dice."""
        player, dice = self.player, []

        def throw(die):
            dice.append((die.name, self.monkey.face(die)))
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

    def _check_refusal(self, before, action, *, is_typed):
        player = self.player
        assert action not in _NEVER_REFUSED, f"{action} was offered and then refused"
        assert not differing(before.table, player.table), "a refusal changed a record"
        is_typed = is_typed and bool(player.app.refused_text)
        tried = trials.check_refusal(player, before, is_typed=is_typed)
        self.tested["roll after refused text" if is_typed else "roll after a refusal"] += tried
        self.tested[f"refused {action}"] += 1
        # The text would stand in the way of the next roll. This player gives it up.
        player.app = player.app._replace(refused_text={})

    def _tap(self, before, action, arguments, name, value, dice):
        after = self.player.app
        entry, *others = stepped(before.table, after.table) or [None]
        targets = entry.targets if entry else {}
        shown = before
        if action == "tracker_list.advance":
            shown = tracker_list.show.run(before, *arguments)
        if action == "fix_form.tend":
            # This is a Fix in one tap.
            shown = fix_form.set_patient.run(rolling.start_fix.run(before, entry.id), arguments[1])
        return Tap(
            action,
            arguments,
            name,
            value,
            dice,
            SeenForm(shown, self._changed) if action in _ON_A_FORM else Onlooker(shown),
            before.game.key,
            Cast.of(before.table, before.game.key).members,
            roll=entry.id if entry else "",
            sequels=tuple(each.id for each in others if each.id > before.table.newest),
            tracker=targets.get(
                "tracker", after.mode.tracker if isinstance(after.mode, FromLink) else ""
            ),
            members=tuple(key for role, key in targets.items() if role.startswith("member")),
            victims=before.keypad_input.victims or (),
            wounds=tuple(entry.current.circumstances.get("wounds", ())) if entry else (),
        )

    def _follow(self, before, tap):
        self._look()
        scorer.follow(self.rolls, tap)
        if tap.action in _PUTTING_BACK:
            self.recognise()
        for key, sheet in self.rolls.book.sheets.items():
            if (was := before.find(key, Counted)) and was.base != sheet.base:
                sources = [each.source for each in sheet.facts if each.verb is not Verb.LIMIT]
                kept = {(ledger.entry_of(it), it != ledger.entry_of(it)) for it in sources}
                self.rolls.book.note_fold(key, kept, edits=sources.count(""))
        self._file()
        self.note_edits(before)

    def _check_payments(self, before):
        refunded = {each[:2] for each in self.rolls.payments if each.amount > 0}
        results = {
            each[:2] for it in self.rolls.values() if it.steps for each in it.last.ruling.moves
        }
        for key, name, amount, _ in self.rolls.payments:
            if (key, name) not in refunded | results:
                was, now = (it.find(key, Counted).value(name) for it in (before, self.player.table))
                assert now <= was + amount, f"a payment did not lower {name}"
                self.tested[f"paid {name}"] += 1

    def check_counts(self):
        book = self.rolls.book
        for key, sheet in book.sheets.items():
            counts = book[key]
            for name in counts.names:
                complaint = (
                    f"the {name} of {sheet.title} is {sheet.value(name)}, not {counts[name]}"
                )
                assert sheet.value(name) == counts[name], complaint

    def _check_turn(self, action):
        table, book = self.player.table, self.rolls.book
        cast, active = Cast.of(table, "pool").members, turns.active(table)
        order = [each.id for each in turns.order(table)]
        assert order == pool_taps.order(book, cast), "the turn order is wrong"
        assert (active.id if active else "") == pool_taps.whose_turn(book, cast), (
            "the turn is another's"
        )
        if action in ("turns.next_turn", "turns.previous_turn") and active and not active.guest:
            assert self.player.sheet().id == active.id, "the turn is not shown"

    def check_cards(self):
        self.tested.update(cards.check_numbers(self.player, self.rolls, self._detached))
