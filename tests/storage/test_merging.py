import pytest

from tableside.core.model.casts import Cast
from tableside.core.model.characters import Character
from tableside.core.model.removed import Removed
from tableside.core.model.table import Selection, Settings, Table
from tableside.core.play import roll_steps
from tableside.core.play.cast import joined
from tableside.games import GAMES
from tableside.games.colonist.characters.sheet import Colonist
from tableside.games.colonist.checks.seat import ColonistSeat
from tableside.storage.jobs import finish
from tableside.storage.moving import backup
from tableside.storage.moving.comparing import PendingImport, Relation, Resolution
from tableside.storage.moving.merging import Plan
from tests.storage.samples import FIXED, PANIC, PUSHED, V1, V2, ZOE, read
from tests.support.player import Player
from tests.support.tables import with_counts

ADA, BO = Colonist(id="0" * 19 + "a", name="Ada"), Colonist(id="0" * 19 + "b", name="Bo")


def incoming(theirs):
    return PendingImport.of(finish(backup.opening(GAMES, backup.write(theirs))))


def imported(home, theirs, **resolutions):
    """The app after an import. Records with no version stand for those of an old format."""
    player = Player(table=home)
    chosen = incoming(theirs)._replace(resolutions=resolutions)
    return player.finish_import(Plan.of(GAMES, chosen, player.table)).app


def playing(*characters):
    return joined(Table(), *characters).put(Selection(in_use={"check": characters[0].id}))


def stresses(app):
    return [each.stress for each in app.table.every(Colonist)], len(app.table.every(Removed))


@pytest.mark.parametrize("sample", [V1, V2], ids=["version 1", "version 2"])
def test_a_fresh_phone_takes_everything(sample):
    assert imported(Table(), read(sample)).table == read(sample)


def test_importing_what_the_phone_has_changes_nothing():
    assert imported(read(V2), read(V2)).table == read(V2)


def test_the_first_character_of_a_game_is_in_use_at_once():
    assert imported(Table(), Table().put(ADA)).character == ADA


@pytest.mark.parametrize("theirs", [Table().put(ADA), playing(ADA)], ids=["link", "backup"])
def test_a_later_one_keeps_its_id_and_joins_the_cast_without_taking_over(theirs):
    app = imported(playing(BO), theirs)
    assert (app.cast, app.character) == ([BO, ADA], BO)


def test_one_that_the_backup_has_out_of_play_stays_out():
    app = imported(playing(BO), Table().put(ADA, Cast(id="cast-check")))
    assert (app.cast, app.table.every(Character)) == ([BO], [ADA, BO])


def test_an_update_leaves_the_character_in_use_even_if_the_backup_has_it_deleted():
    theirs = Table().put(with_counts(ADA, deleted=True, stress=2))
    app = imported(playing(ADA, BO), theirs, **{ADA.id: Resolution.UPDATE})
    assert app.character == with_counts(ADA, stress=2)


@pytest.mark.parametrize(
    ("resolution", "expected"),
    [
        (Resolution.UPDATE, ([4], 1)),
        (Resolution.KEEP, ([0], 0)),
        (Resolution.BOTH, ([0, 4], 0)),
    ],
)
def test_a_known_character_is_never_lost_to_an_import(resolution, expected):
    app = imported(playing(ADA), Table().put(with_counts(ADA, stress=4)), **{ADA.id: resolution})
    assert (stresses(app), app.character.id) == (expected, ADA.id)


def test_a_namesake_is_offered_as_an_update_but_kept_apart_by_default():
    theirs = Table().put(with_counts(BO, name="ada", stress=1))
    assert incoming(theirs).comparisons(playing(ADA))[0].ours == ADA
    assert [each.id for each in imported(playing(ADA), theirs).cast] == [ADA.id, BO.id]
    updated = imported(playing(ADA), theirs, **{BO.id: Resolution.UPDATE})
    assert [(each.id, each.stress) for each in updated.cast] == [(ADA.id, 1)]


def test_the_preview_names_each_difference():
    theirs = Table().put(with_counts(ADA, stress=2, skills={"mining": 4}), Settings(buzz=False))
    character, settings = incoming(theirs).comparisons(playing(ADA).put(Settings()))
    assert character.differences == ["Mining set to 4", "Stress from 0 to 2"]
    assert settings.differences == ["Buzz from on to off"]
    assert settings.options == (Resolution.UPDATE, Resolution.KEEP)


def test_with_both_kept_the_imported_rolls_and_seat_are_the_copys():
    own = with_counts(read(V1).records[ZOE], stress=5)
    app = imported(playing(own), read(V1), **{ZOE: Resolution.BOTH})
    _, copy = app.cast
    assert (app.character, app.seat(own).last_roll, app.seat(copy).last_roll) == (own, "", FIXED)
    assert {app.table.log[key].subject for key in (FIXED, PANIC, PUSHED)} == {copy.id}


def test_with_both_kept_undoing_an_imported_push_relieves_the_copy():
    theirs = Player(table=playing(ADA)).roll(2, 3).tap("Push", 4)
    app = imported(playing(with_counts(ADA, stress=5)), theirs.table, **{ADA.id: Resolution.BOTH})
    assert [each.stress for each in app.cast] == [5, 1]
    app = roll_steps.undo(app, app.table.log[theirs.entry.id])
    assert [each.stress for each in app.cast] == [5, 0]


def test_with_both_kept_other_records_refer_to_the_copy():
    aiming = ColonistSeat(id=f"seat-{BO.id}", victim=ADA.id)
    theirs = Table().put(with_counts(ADA, stress=1), BO, aiming)
    app = imported(playing(ADA), theirs, **{ADA.id: Resolution.BOTH})
    assert app.sheet(app.seat(BO).victim).stress == 1


def test_a_copy_is_not_shown_a_roll_that_is_the_originals():
    home = read(V1).put(with_counts(read(V1).records[ZOE], stress=5))
    app = imported(home, read(V1), **{ZOE: Resolution.BOTH})
    assert [app.seat(each).last_roll for each in app.cast] == [FIXED, ""]


@pytest.mark.parametrize("version", [{}, {"phone": 2}])
def test_a_backup_of_an_old_format_proves_nothing(version):
    home = read(V1).put(with_counts(read(V1).records[ZOE], stress=5, version=version))
    relations = {each.theirs.id: each.relation for each in incoming(read(V1)).comparisons(home)}
    assert relations[ZOE] is not Relation.NEWER
    assert imported(home, read(V1)).table == home


def test_nothing_continues_a_record_with_no_version():
    (arrival,) = incoming(Table().put(with_counts(ADA, stress=1, version={"a": 2}))).comparisons(
        playing(ADA)
    )
    assert (arrival.relation, arrival.resolution) == (Relation.DIVERGED, Resolution.KEEP)


def test_a_phone_is_still_fresh_once_it_has_read_the_imports_own_rolls():
    theirs = read(V2)
    plan = Plan.of(GAMES, incoming(theirs), Table())
    assert plan.merged(Table(log=theirs.log), theirs.log.keys()) == theirs
