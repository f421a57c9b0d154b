"""A player's phone in a real browser."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.support.chromium import READY, until

IDLE = """async () => {
    const python = await tableside.python;
    globalThis.isBusy ??= python.runPython(`from tableside.browser.session import session
lambda: session._tab.turn.locked() or session._address._is_behind`);
    do await new Promise((done) => setTimeout(done)); while (isBusy());
}"""
NOTE_TAPS = """addEventListener("pointerup", ({target, clientX: x, clientY: y}) => {
    globalThis.lastTap = {target, x, y, time: performance.now()};
}, true)"""
# The page ignores a quick second tap in the same place, except on a stepper or a pad key.
AVOID_DOUBLE_TAP = """async (control) => {
    const last = globalThis.lastTap;
    if (!last || (control === last.target && control.matches("[data-step], .keys *"))) return;
    control.scrollIntoViewIfNeeded();
    const {x, y, width, height} = control.getBoundingClientRect();
    if (Math.hypot(x + width / 2 - last.x, y + height / 2 - last.y) > 40) return;
    await new Promise((done) => setTimeout(done, last.time + 310 - performance.now()));
}"""
BACK = """new Promise((done) => {
    addEventListener("hashchange", () => done(), {once: true});
    history.back();
})"""
# A save waits behind this transaction, which ends only with its page.
STALL_STORAGE = """() => new Promise((done) => {
    const opening = indexedDB.open("tableside");
    opening.onsuccess = () => {
        const records = opening.result.transaction("records", "readwrite").objectStore("records");
        const again = () => (records.count().onsuccess = again);
        again();
        done();
    };
})"""


class Phone:
    """Each action waits until Python has saved and painted it."""

    def __init__(self, page, url, errors):
        self.page, self.url = page, url
        page.add_init_script(NOTE_TAPS)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        page.on("request", lambda it: it.url.startswith((url, "blob:")) or errors.append(it.url))

    def __call__(self, selector):
        return self.page.locator(selector)

    def start(self, link=""):
        self.page.goto(self.url + link, wait_until="commit")
        return self.ready()

    def ready(self):
        self.page.wait_for_selector(READY, state="attached", timeout=60_000)
        return self.idle()

    def idle(self):
        self.page.evaluate(IDLE)
        return self

    def reload(self):
        self.page.reload(wait_until="commit")
        return self.ready()

    def open(self, link):
        self.page.evaluate(
            """(link) => new Promise((done) => {
                const before = location.hash;
                addEventListener("hashchange", () => done(), {once: true});
                location.hash = link;
                if (location.hash === before) done();
            })""",
            link,
        )
        return self.idle()

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def control(self, name):
        """The button, link, skill or switch whose name starts like this."""
        pattern = re.compile(rf"^{re.escape(name)}(?!\w)")
        kinds = [
            self.page.get_by_role(role, name=pattern)
            for role in ("button", "link", "radio", "checkbox")
        ]
        return kinds[0].or_(kinds[1]).or_(kinds[2]).or_(kinds[3]).first

    def tap(self, target):
        """Tap a locator, or the control with this name."""
        control = self.control(target) if isinstance(target, str) else target
        control.evaluate(AVOID_DOUBLE_TAP)
        control.tap()
        return self.idle()

    def field(self, label):
        return self(
            f"label:has(> span:text-is({json.dumps(label)})) > :is(input, select, textarea):visible"
        ).last

    def pick(self, label, option):
        self.field(label).select_option(label=option)
        return self.idle()

    def type(self, label, text):
        self.field(label).fill(text)
        self.field(label).blur()
        return self.idle()

    def faces(self, *faces):
        for face in faces:
            self.tap(str(face))
        return self

    def keys(self, number):
        """Tap a number on the pad for called numbers."""
        for digit in str(number):
            self.tap(self("#number-keys").get_by_role("button", name=digit))
        return self

    def roll(self):
        return self.tap("Roll")

    def hook(self, name):
        return self("#result").get_attribute(f"data-{name}")

    def chance(self, outcome):
        return float(self(f"#odds [data-outcome={outcome}]").get_attribute("data-chance"))

    def says(self, words, where="#app"):
        expect(self(where)).to_contain_text(words)
        return self

    @property
    def alert(self):
        return self("[role=alert]").text_content()

    def log(self):
        """The lines of the log's page, newest first. Back then returns to the screen before."""
        lines = self.open("#log")("#log li").all_text_contents()
        self.page.evaluate(BACK)
        self.idle()
        return lines

    def download(self, name):
        with self.page.expect_download() as download:
            self.tap(name)
        return Path(download.value.path()).read_text("utf-8")

    def export(self):
        return self.open("#import").download("Download a backup")

    def choose_file(self, data):
        file = {"name": "backup.json", "mimeType": "application/json", "buffer": data}
        self.open("#menu").open("#import").page.set_input_files("[type=file]", file)
        until(self.page, "!!document.querySelector('#preview, #alert:not(:empty)')")
        return self.idle()

    def import_file(self, data):
        self.choose_file(data).tap("Import")
        until(self.page, "!!document.querySelector('#notice, #alert:not(:empty)')")
        return self.idle()
