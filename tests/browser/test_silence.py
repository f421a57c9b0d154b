"""Another connection holds a transaction open."""

import pytest
from playwright.sync_api import expect

from tests.support.stores import with_viper

HOLD = """([store, mode]) => new Promise((done) => {
    const opening = indexedDB.open("tableside");
    opening.onsuccess = () => {
        const items = opening.result.transaction(store, mode).objectStore(store);
        const again = () => globalThis.letsGo || (items.count().onsuccess = again);
        again();
        done();
    };
})"""


@pytest.mark.parametrize("held", [["records", "readwrite"], ["rolls", "readonly"]], ids=" ".join)
def test_play_goes_on_and_is_saved_once_storage_answers(phone, held):
    with_viper(phone).page.evaluate(HOLD, held)
    phone.roll().says("does not answer", "#alert").tap("Push").says("Stress 1/6").roll()
    played = phone.log()
    assert len(played) == 2
    phone.page.evaluate("letsGo = true")
    expect(phone("#alert")).to_be_empty()
    assert phone.reload().says("Stress 1/6").log() == played
