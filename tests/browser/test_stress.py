"""A seeded run of 2,000 random taps, edits, links and reloads."""

from tableside.games import GAMES
from tableside.storage.moving import backup
from tests.support.full_table import full_table
from tests.support.monkey import LINKS, TYPED
from tests.support.phone import IDLE

# Reloads come early, so that the last stretch is long enough for a leak to show.
STRETCHES = (50, 50, 100, 100, 200)
WARM_UP, WATCHED = 700, 796
# The run starts with a fight in each game, and has to come by each of these.
PLACES = ("#board", "#number-keys", "#blow", "#keys", "[data-conditions]")
BOARDS = ("#board?game=check", "#board?game=pool")

# The dice decide which buttons appear, and the time between taps which of them count as double.
# Both are fixed, so that every machine plays the same evening.
REPEATABLE = """
    let state = 20270102, clock = 0;
    crypto.getRandomValues = (bytes) => {
        bytes.set(bytes.map(() => (state = (state * 48271) % 2147483647) >> 8));
        return bytes;
    };
    Object.defineProperty(Event.prototype, "timeStamp", {get: () => (clock += 1000)});
"""

MONKEY = """async ([steps, seed, links, typed, places]) => {
    const idle = IDLE;
    const random = (n) => (seed = (seed * 48271) % 2147483647) % n;
    const any = (list) => list[random(list.length)];
    const leavesThePage = /browser_actions|share_|copy_|for_good/;
    const rolls = new Set(), met = new Set();
    for (let step = 0; step < steps; step++) {
        const controls = [...document.querySelectorAll("[data-do], [data-step], a[href^='#']")]
            .filter((each) => each.checkVisibility() && !leavesThePage.test(each.dataset.do));
        const control = any([...controls, ...controls.filter((each) => each.closest("#actions"))]);
        const keys = document.querySelector("#keyed > small") ? "#number-keys" : "#keyed-actions";
        const key = any(document.querySelectorAll(`${keys} > *`));
        const roll = document.getElementById("roll");
        if (random(12) === 0) location.hash = any(links);
        else if (key && random(2) === 0) key.click();
        else if (roll?.checkVisibility() && random(3) === 0) roll.click();
        else if (control.matches("select, textarea, input:not([type])")) {
            control.value = control.options ? any(control.options).value : any(typed);
            control.dispatchEvent(new Event("change", {bubbles: true}));
        } else {
            const field = document.getElementById(control.dataset.takes);
            if (field) field.value = any(typed);
            control.click();
        }
        await idle();
        await idle();
        const card = document.querySelector("#result .card:not(#card-shared)");
        if (card) rolls.add(card.id.split("-")[1]);
        places.filter((each) => document.querySelector(each)).forEach((each) => met.add(each));
    }
    return [[...rolls], [...met]];
}""".replace("IDLE", IDLE)

# Caches are bounded but fill slowly, so they are emptied to leave only what could leak.
USAGE = """async () => {
    const python = await tableside.python;
    await new Promise((done) => setTimeout(done, 300));
    const [objects, proxies, bytes] = python.runPython(`
import functools, gc, sys
from pyodide.ffi import JsProxy
gc.unfreeze()
for each in gc.get_objects():
    if isinstance(each, functools._lru_cache_wrapper):
        each.cache_clear()
gc.collect()
def usage(objects):
    sizes = {id(each): sys.getsizeof(each) for each in objects + gc.get_referents(*objects)}
    return len(objects), sum(isinstance(each, JsProxy) for each in objects), sum(sizes.values())
usage(gc.get_objects())
`).toJs();
    const collecting = python.runPython("gc.isenabled()");
    return {objects, proxies, bytes, collecting, handles: python._module._hiwire_num_refs()};
}"""


def test_random_play_loses_nothing_and_leaks_nothing(new_phone):
    phone, seen, met = new_phone(script=REPEATABLE).start(), set(), set()
    phone.import_file(backup.write(full_table()).encode())
    phone.open("#check").tap("Stress").pick("Add a condition", "Bleeding")

    def play(steps, seed):
        rolls, places = phone.page.evaluate(MONKEY, [steps, seed, LINKS + BOARDS, TYPED, PLACES])
        seen.update(rolls)
        met.update(places)

    for seed, steps in enumerate(STRETCHES, 1):
        play(steps, seed)
        phone.reload()
    play(WARM_UP, 77)
    before = phone.open("#menu").page.evaluate(USAGE)
    play(WATCHED, 78)
    after = phone.open("#menu").page.evaluate(USAGE)

    assert len(seen) > 100
    assert met == set(PLACES)
    assert after["collecting"]
    assert seen <= backup.read(GAMES, phone.export()).log.keys()
    assert after["proxies"] <= before["proxies"]
    assert after["handles"] <= before["handles"] + 10
    # New characters and newly opened screens are real data. One object a step would not be.
    assert after["objects"] - before["objects"] < WATCHED
    assert after["bytes"] - before["bytes"] < 100 * WATCHED
