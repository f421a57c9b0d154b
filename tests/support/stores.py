"""Reads a browser's storage from outside the app, and makes it misbehave."""

from tests.storage.samples import V1
from tests.support.campaign import fill

FROZEN = V1.encode()
READ_STORE = """(store) => new Promise((done) => {
    const opening = indexedDB.open("tableside");
    opening.onsuccess = () => {
        const transaction = opening.result.transaction(store);
        const items = transaction.objectStore(store);
        const [keys, texts] = [items.getAllKeys(), items.getAll()];
        transaction.oncomplete = () => {
            opening.result.close();
            done(Object.fromEntries(keys.result.map((key, at) => [key, texts.result[at]])));
        };
    };
})"""
NOTE_CONNECTIONS = """connections = new Set();
    const begin = IDBDatabase.prototype.transaction;
    IDBDatabase.prototype.transaction = function (...given) {
        connections.add(this);
        return begin.apply(this, given);
    }"""
DROP = "connections.forEach((each) => each.close())"
FILLS_UP = """const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (...given) {
        if (globalThis.full?.includes(this.name)) throw new DOMException("", "QuotaExceededError");
        return put.apply(this, given);
    }"""
DEAF = "BroadcastChannel.prototype.postMessage = () => {}"


def stored(phone, store="records", **changes):
    fill(phone.page, store, changes)
    texts = phone.page.evaluate(READ_STORE, store)
    texts.pop("~reserve", None)
    return texts


def with_viper(phone):
    return phone.open("#characters").tap("Try a sample").says("Viper")
