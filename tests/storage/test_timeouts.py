"""Storage that stops answering, or is lost, in the middle of play."""

import pytest

from tableside.storage.saving.database import ROLLS, StorageTimeoutError
from tests.support.memory import Memory, finished
from tests.support.player import Player
from tests.support.tables import ada_and_bo


class Stalling(Memory):
    """While it `is_stalled`, each trip misses its deadline. With `is_late`, a write lands too."""

    is_stalled = is_late = False
    missed = 0

    def _wait(self):
        if self.is_stalled:
            self.missed += 1
            raise StorageTimeoutError

    async def read_for_start(self, rolls):
        self._wait()
        return await super().read_for_start(rolls)

    async def get(self, store, ids):
        self._wait()
        return await super().get(store, ids)

    async def write(self, changes, expected, on_start=None):
        if self.is_late or not self.is_stalled:
            await super().write(changes, expected, on_start)
        self._wait()


@pytest.fixture
def player():
    return Player(table=ada_and_bo().table, database=Stalling()).tap("Mining")


def asks_again(player):
    finished(player.tab.reconnect())
    return player


@pytest.mark.parametrize("is_late", [False, True], ids=["called off", "made late"])
def test_play_goes_on_and_is_saved_once(player, is_late):
    storage = player.database
    storage.is_stalled, storage.is_late = True, is_late
    player.roll(2, 3).tap("Push", 4).roll(2, 4).tap("Push", 5)
    assert "does not answer" in player.alert
    assert storage.missed == 1
    assert "does not answer" in asks_again(player).alert
    played = player.table.log

    storage.is_stalled = False
    assert asks_again(player).alert == ""
    assert player.reload().table.log == played
    assert (len(storage.stores[ROLLS]), player.sheet("Ada").stress) == (2, 2)


def test_a_late_write_does_not_outdo_later_changes_to_its_record(player):
    player.roll(2, 3)
    player.database.is_stalled = player.database.is_late = True
    player.tap("Push", 4).roll(2, 4).tap("Push", 5)
    player.database.is_stalled = False
    assert asks_again(player).reload().sheet("Ada").stress == 2


def test_a_start_without_an_answer_gains_the_saved_data_later(player):
    player.roll(6, 3).database.is_stalled = True
    assert "does not answer" in player.reload().roll(7, 7).alert
    player.database.is_stalled = False
    asks_again(player).reload()
    assert ([each.name for each in player.app.cast], len(player.table.log)) == (["Ada", "Bo"], 2)


def test_a_backup_meanwhile_has_what_was_played(player):
    player.database.is_stalled = True
    assert len(player.roll(6, 3).whole_table.log) == 1
    assert player.database.missed == 1


def test_a_lost_connection_says_to_back_up_and_reload(player):
    player.database.failure = "UnknownError"
    assert "Back up from the menu, and then reload" in player.roll(6, 3).alert


class Hanging(Stalling):
    """The first connection to a database, which hangs for good. Later ones work."""

    is_closed = False

    async def open(self):
        if not self.is_stalled:
            return self
        fresh = Memory()
        fresh.stores = self.stores
        return fresh

    def close(self):
        self.is_closed = True


def test_a_connection_that_hangs_is_replaced():
    player = Player(table=ada_and_bo().table, database=Hanging())
    player.database.is_stalled = True
    assert "back up from the menu" in player.roll(6, 3).alert
    assert (asks_again(player).alert, len(player.database.stores[ROLLS])) == ("", 1)
    assert (player.database.missed, player.database.is_closed) == (1, True)
