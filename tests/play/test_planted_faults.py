"""Each of the state machine's checks catches a fault that is planted for it."""

import pytest

from tableside.core.model import ledger
from tableside.core.model.casts import in_play
from tableside.core.model.counts import Counted
from tableside.core.model.facts import Replay, Verb
from tableside.core.model.seats import Seat
from tableside.core.model.versions import Versioned
from tableside.core.play import cast, forms
from tableside.games.colonist.checks.seat import ColonistSeat
from tableside.games.woin.pools.pool_kind import PoolKind
from tableside.rules.colonist import CheckResult
from tableside.rules.fields import InputError
from tests.support.table_play import play

pytestmark = pytest.mark.usefixtures("short_memory")


def _rolls_the_first_sheet(monkeypatch):
    setup = ColonistSeat.setup

    def faulty(seat, table, sheet, call):
        return setup(seat, table, next(iter(in_play(table, sheet.GAME)), sheet), call)

    monkeypatch.setattr(ColonistSeat, "setup", faulty)


def _edits_whoever_is_in_use(monkeypatch):
    write = forms.set_field.run

    def faulty(app, value, key, name):
        is_sheet = app.table.find(key, type(app.character))
        return write(app, value, app.character.id if is_sheet else key, name)

    monkeypatch.setattr(forms.set_field, "run", faulty)


def _forgets_a_result_on_a_switch(monkeypatch):
    choose = cast.choose.run

    def faulty(app, who):
        if app.table.find(Seat.id_for(who), ColonistSeat) and app.character.id != who:
            app = app.put(app.seat(app.sheet(who)).but(last_roll=""))
        return choose(app, who)

    monkeypatch.setattr(cast.choose, "run", faulty)


def _keeps_the_cost_of_an_undone_roll(monkeypatch):
    posted = ledger.posted

    def faulty(table, entry):
        return table.logged(entry) if entry.undone else posted(table, entry)

    monkeypatch.setattr(ledger, "posted", faulty)


def _refuses_a_high_push(monkeypatch):
    push = CheckResult.push

    def faulty(result, source):
        if (pushed := push(result, source)).push_face > 3:
            raise InputError("A later step stands in the way.")
        return pushed

    monkeypatch.setattr(CheckResult, "push", faulty)


def _throws_dropped_dice_anew(monkeypatch):
    def faulty(_, earlier, setup, source):
        return earlier[-1].fix(setup, source)

    monkeypatch.setattr(PoolKind, "fix", faulty)


def _shows_a_card_as_it_was_thrown(monkeypatch):
    monkeypatch.setattr(ledger, "changes", lambda _, entry: entry.changes)


def _lets_a_payment_come_free(monkeypatch):
    apply = Replay.apply

    def faulty(replay, fact):
        apply(replay, fact._replace(amount=0) if fact.verb is Verb.PAID else fact)

    monkeypatch.setattr(Replay, "apply", faulty)


def _folds_without_the_oldest_fact(monkeypatch):
    folded = Counted.folded

    def faulty(record, kept=0):
        return folded(record.but(facts=record.facts[1:]) if kept else record, kept)

    monkeypatch.setattr(Counted, "folded", faulty)


def _takes_any_copy_for_a_later_one(monkeypatch):
    monkeypatch.setattr(Versioned, "continues", lambda *_: True)


@pytest.mark.parametrize(
    ("plant", "rules", "complaint"),
    [
        (_rolls_the_first_sheet, "attack", "the roll (is wrong|left the sheet)"),
        (_edits_whoever_is_in_use, "edit_a_sheet", "changed what it does not name"),
        (_forgets_a_result_on_a_switch, "switch_away_and_back", "switching changed something"),
        (_keeps_the_cost_of_an_undone_roll, "work", "Undo did not restore"),
        (_refuses_a_high_push, "attack", "drew a die and then refused"),
        (
            _throws_dropped_dice_anew,
            "drop_dice_and_want_them_back",
            "a Fix threw a die that its roll had already",
        ),
        (
            _shows_a_card_as_it_was_thrown,
            "undo_the_first_of_two_blows",
            "a card disagrees with its sheet",
        ),
        (_lets_a_payment_come_free, "spend_inspiration", "a payment did not lower"),
        (_folds_without_the_oldest_fact, "work", "of Stockpile is wrong"),
        (
            _takes_any_copy_for_a_later_one,
            "play_on_both_phones",
            "an import lost a change",
        ),
    ],
)
def test_a_planted_fault_is_caught(monkeypatch, plant, rules, complaint):
    plant(monkeypatch)
    with pytest.raises(AssertionError, match=complaint):
        # Play stops at the first failure, so this limit is only a margin.
        play(evenings=400, rules=rules.split())
