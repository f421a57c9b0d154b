from tableside import Check
from tableside.play import arrival
from tableside.play.arrival import ROLL, Early
from tableside.play.state import App
from tests.support.player import Player

EARLY_ROLL = Early("check", ROLL)


def arrive(link, *early, table=None, masked=False):
    app = arrival.opened(App(table) if table else App(), link, own=False)
    return arrival.caught_up(app, early, masked=masked)


def test_a_skill_picked_last_keeps_the_numbers_that_were_on_screen():
    number = Early("check", "colonist.number attribute", "2")
    app = arrive("", number, Early("check", "colonist.skill", "mining"), EARLY_ROLL)
    assert app.result.check == Check(skill="mining", attribute=2)


def test_one_roll_however_many_taps_and_later_edits_wait_for_the_next():
    app = arrive("", EARLY_ROLL, Early("check", "forms.change edges", "1"), EARLY_ROLL)
    assert (len(app.table.log), app.result.check.edges, app.form.edges) == (1, 0, 1)


def test_no_early_roll_on_a_bad_link_or_a_bad_field():
    for app in (
        arrive("#check?points=99", EARLY_ROLL, masked=True),
        arrive("", Early("check", "forms.change edges", "x"), EARLY_ROLL),
    ):
        assert "must be" in app.alert
        assert not app.table.log


def test_no_early_roll_on_saved_numbers_that_the_form_contradicted():
    table = Player().set("colonist.number attribute", 3).table
    assert not arrive("", EARLY_ROLL, table=table).table.log
    assert arrive("", EARLY_ROLL, table=table, masked=True).result.check.attribute == 3


def test_edits_on_the_other_form_are_kept():
    assert arrive("#check", Early("pool", "forms.change extra", "2")).table.desk.pool.extra == 2
