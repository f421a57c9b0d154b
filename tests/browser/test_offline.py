"""The offline copy, the snapshot and updates."""

import shutil
from collections import Counter
from urllib.parse import urljoin

import pytest

from tableside.site.build import PACKAGE, build
from tests.browser.test_touch import after_a_pause
from tests.support.chromium import HAS_SNAPSHOT, until

DAMAGE = """async (part) => {
    let found = 0;
    for (const name of await caches.keys()) {
        const cache = await caches.open(name);
        for (const request of (await cache.keys()).filter((each) => each.url.match(part))) {
            const sound = await cache.match(request);
            const bytes = new Uint8Array(await sound.arrayBuffer());
            await cache.put(request, new Response(bytes.fill(255, bytes.length / 2), sound));
            found += 1;
        }
    }
    return found;
}"""
# The saved memory is named for the version. The script that makes it has only a hash.
SNAPSHOT = r"/snapshot-.*\+"
FROM_SNAPSHOT = """tableside.python.then((python) =>
    python.runPython("import sys; 'tableside.games.warmup' in sys.modules"))"""
IPAD = """Object.defineProperties(navigator,
    {platform: {value: "MacIntel"}, maxTouchPoints: {value: 5}})"""
HOLD_BACK_TAKE_OVER = """const post = ServiceWorker.prototype.postMessage;
    ServiceWorker.prototype.postMessage = function (message, ...rest) {
        if (message !== "take over") return post.call(this, message, ...rest);
        globalThis.takeOver = () => post.call(this, message);
    };
    navigator.serviceWorker.oncontrollerchange = () => (globalThis.hasTakenOver = true)"""
HOLD_BACK_SNAPSHOT = """const match = caches.match.bind(caches);
    const allowed = sessionStorage.isAllowed ?? new Promise((done) => {
        globalThis.allowSnapshot = () => done((sessionStorage.isAllowed = true));
    });
    caches.match = async (...query) => (await allowed) && match(...query)"""
REFUSE_REGISTRATION = """ServiceWorkerContainer.prototype.getRegistration = async () => {
    throw new DOMException("", "SecurityError");
}"""
WORKERS = """navigator.serviceWorker.getRegistrations()
    .then((all) => all.map((each) => new URL(each.scope).pathname).sort())"""


@pytest.fixture(scope="module")
def next_site(tmp_path_factory):
    """A later release, in which only the app has changed."""
    folder = tmp_path_factory.mktemp("next")
    package = shutil.copytree(PACKAGE, folder / "tableside")
    view = package / "ui/pages/menu.py"
    view.write_text(
        view.read_text("utf-8").replace("Odds and reference", "Odds and the next reference"),
        "utf-8",
    )
    build(folder / "site", package)
    return folder / "site"


@pytest.fixture
def installed(new_phone, pages):
    # Without the browser's own cache, any second download shows in the server's list.
    pages.cache_control = "no-store"
    phone = new_phone(offline=True).start().says("Ready for offline use", "#toast")
    until(phone.page, HAS_SNAPSHOT)
    return phone


def test_everything_works_with_the_server_stopped(installed, pages):
    large = Counter(
        name.removesuffix(".xz")
        for name in pages.requests
        if name.endswith((".bin", ".xz", ".wasm"))
    )
    assert set(large.values()) == {1}
    pages.is_down = True
    assert installed.reload().page.evaluate(FROM_SNAPSHOT)
    assert installed.roll().hook("total")
    installed.open("#gm").says("Double Edge").open("#about").says("Ready for offline use")
    installed.open("#share")("#code svg").wait_for()


@pytest.fixture
def under_another_worker(new_phone, pages, tmp_path):
    """A phone that has visited the origin's root site, whose worker controls every path."""
    files = {
        "root.html": "<link rel=icon href=data:,>",
        "root.js": "onfetch = (event) => event.respondWith(fetch(event.request))",
    }
    for name, text in files.items():
        pages.others[f"/{name}"] = tmp_path / name
        (tmp_path / name).write_text(text)
    pages.cache_control = "no-store"
    phone = new_phone(offline=True)
    root = phone.page.context.new_page()
    root.goto(urljoin(pages.url, "/root.html"))
    root.evaluate("navigator.serviceWorker.register('/root.js')")
    root.evaluate("navigator.serviceWorker.ready.then(() => true)")
    root.close()
    return phone


def test_it_works_offline_under_another_sites_worker(under_another_worker, pages):
    phone = under_another_worker.start().says("Ready for offline use", "#toast")
    assert phone.page.evaluate(WORKERS) == ["/", "/tableside/"]
    assert not [name for name in pages.requests if name.endswith(".wasm")]
    pages.is_down = True
    assert phone.reload().roll().hook("total")


def test_a_failed_start_leaves_another_sites_worker_alone(under_another_worker, pages, errors):
    pages.cut = ".xz"
    under_another_worker.page.goto(pages.url)
    under_another_worker.says("Check your connection", "[role=alert]")
    assert under_another_worker.page.evaluate(WORKERS) == ["/"]
    errors.clear()


def test_it_is_not_ready_while_a_file_is_missing(new_phone, pages, errors):
    pages.cut = "licences.txt"
    phone = new_phone(offline=True).start("#about")
    while "licences.txt" not in pages.requests or phone.page.evaluate(WORKERS):
        phone.page.wait_for_timeout(50)
    assert "Ready for offline use" not in phone.idle()("body").inner_text()
    errors.clear()


def test_an_emptied_cache_is_filled_again_before_it_is_called_ready(installed, pages):
    installed.page.evaluate("caches.delete('tableside:/tableside/:files')")
    installed.reload().open("#about").says("Ready for offline use")
    assert installed.page.evaluate(
        "caches.match('static/icon-512.png', {ignoreSearch: true}).then(Boolean)"
    )
    pages.is_down = True
    assert installed.reload().open("#check").roll().hook("total")


def test_an_ipad_starts_from_its_snapshot(new_phone):
    phone = new_phone(offline=True, script=IPAD).start()
    until(phone.page, HAS_SNAPSHOT)
    assert phone.reload().page.evaluate(FROM_SNAPSHOT)
    assert phone.roll().hook("total")


def test_two_starts_from_one_snapshot_roll_differently(installed):
    def sequence():
        installed.reload().open("#pool?attribute=20d6&cap=none").roll()
        assert installed.page.evaluate(FROM_SNAPSHOT)
        return installed("#result .d6").all_text_contents()

    assert sequence() != sequence()


@pytest.mark.parametrize(
    "parts",
    [
        [SNAPSHOT],
        [r"\.wasm"],
        ["/core-"],
        [r"asm\.m?js"],
        ["index.html"],
        # These are read only when the snapshot is of no use.
        [SNAPSHOT, "/library-"],
        [SNAPSHOT, "/app-"],
    ],
    ids=" ".join,
)
def test_a_damaged_cache_mends_itself(installed, errors, parts):
    total = installed.roll().hook("total")
    assert all(installed.page.evaluate(DAMAGE, part) == 1 for part in parts)
    assert installed.reload().hook("total") == total
    errors.clear()


def test_an_update_waits_for_the_player(installed, new_phone, pages, next_site):
    other = new_phone(beside=installed).start()
    total = installed.roll().hook("total")
    pages.site, pages.requests = next_site, []
    installed.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    installed.says("A new version is ready")
    fetched = {name.partition("-")[0] for name in pages.requests}
    assert fetched == {"sw.js", "index.html", "runtime/app"}
    with installed.page.expect_navigation():
        installed.button("Restart").tap()
    assert installed.ready().hook("total") == total
    installed.open("#menu").says("Odds and the next reference")
    # The tab that was left open is still wholly the old version.
    other.roll().open("#menu").says("Odds and reference").open("#share")("#code svg").wait_for()


def test_an_update_takes_over_at_the_next_start(installed, pages, next_site, errors):
    pages.site = next_site
    installed.reload().says("A new version is ready").open("#menu").says("Odds and reference")
    installed.page.reload(wait_until="commit")
    installed.page.get_by_text("Odds and the next reference").wait_for(timeout=60_000)
    errors.clear()


def test_an_update_that_is_slow_to_take_over_does_not_interrupt_play(installed, pages, next_site):
    pages.site = next_site
    installed.reload().says("A new version is ready").page.add_init_script(HOLD_BACK_TAKE_OVER)
    installed.reload().open("#menu").says("Odds and reference")
    after_a_pause(installed.says("Ready for offline use")).page.evaluate("takeOver()")
    until(installed.page, "globalThis.hasTakenOver")
    assert after_a_pause(installed).page.evaluate("globalThis.hasTakenOver")


def test_an_update_loses_no_tap_from_before_python(installed, pages, next_site):
    pages.site = next_site
    installed.open("#pool").reload().says("A new version is ready")
    installed.page.add_init_script(HOLD_BACK_SNAPSHOT)
    installed.page.reload()
    installed.button("Extra: more").tap()
    installed.button("Roll").tap()
    installed.page.evaluate("allowSnapshot()")
    assert installed.ready()("#result .d6").count() == 4
    installed.says("A new version is ready")


def test_it_starts_though_the_browser_refuses_to_look_for_an_update(installed):
    installed.page.add_init_script(REFUSE_REGISTRATION)
    assert installed.reload().roll().hook("total")


def test_a_cached_page_that_meets_a_new_deploy_reloads(new_phone, pages, next_site, errors):
    phone = new_phone()
    stale = (pages.site / "index.html").read_text("utf-8")
    phone.page.route(
        phone.url, lambda route: route.fulfill(body=stale, content_type="text/html"), times=1
    )
    pages.site = next_site
    phone.start("#menu").says("Odds and the next reference")
    errors.clear()
