"""Works the page's controls by their accessible names, and times each to its painted frame."""

import re
from functools import cached_property
from random import Random

from bench.phone import CPU_SLOWDOWN
from tests.support.phone import IDLE

# Long enough for what follows a paint. The page ignores the same button again within 300 ms.
PAUSE_MS, DOUBLE_TAP_MS = 120, 310
# How long the finger is down in a quick tap.
PRESS_MS = 50
BUTTONS = "button, a, input[type]"
FIELDS = "input:not([type]), textarea"

_FIND = """([name, kinds]) => {
    const nameOf = (each) => each.ariaLabel
        ?? (each.labels?.[0]?.querySelector("span") ?? each.labels?.[0] ?? each).textContent.trim();
    const shown = [...document.querySelectorAll(kinds)]
        .filter((each) => !each.disabled && each.checkVisibility({visibilityProperty: true}));
    return shown.findLast((each) => nameOf(each) === name)
        ?? shown.findLast((each) => nameOf(each).startsWith(name));
}"""
_OPTIONS = "(list) => [...list.options].map((each) => [each.value, each.text, each.selected])"
_ACT = """async ([control, value, isTimed, pause, doubleTap, press]) => {
    const isTap = value === null;
    const last = isTap && globalThis.lastTapped?.control === control ? lastTapped.time : 0;
    // A timed action starts at no fixed point in a frame.
    const wait = Math.max(last + doubleTap - performance.now(), isTimed * pause);
    await new Promise((done) => setTimeout(done, wait + isTimed * 17 * Math.random()));
    const changed = (isTimed || !control) && new Promise((done, fail) => {
        const watch = new MutationObserver(() => (watch.disconnect(), done()));
        watch.observe(document.body, {subtree: true, childList: true, characterData: true,
            attributeFilter: ["aria-pressed", "checked", "value", "selected"]});
        setTimeout(fail, 20000, new Error(`${control?.outerHTML} ${value} changed nothing`));
    });
    // The clock starts when the finger is due to lift, so it counts work that outlasts the press.
    const isPressed = isTap && isTimed && press > 0;
    const began = performance.now() + isPressed * press;
    if (isPressed) {
        const lifted = new Promise((done) => setTimeout(done, press));
        control.dispatchEvent(new PointerEvent("pointerdown", {bubbles: true, isPrimary: true}));
        await lifted;
    }
    // The page counts a double tap from the click itself, which may come late.
    globalThis.lastTapped = isTap ? {control, time: performance.now()} : null;
    if (!control) location.hash = value;
    else if (isTap) control.click();
    else {
        control.value = value;
        control.dispatchEvent(new Event("change", {bubbles: true}));
    }
    await changed;
    if (isTimed) await new Promise((done) => requestAnimationFrame(() =>
        scheduler.postTask(done, {priority: "user-blocking"})));
    const time = performance.now() - began;
    await (IDLE)();
    const alert = document.getElementById("alert").textContent;
    if (alert) throw new Error(alert);
    return time;
}""".replace("IDLE", IDLE)

# Inputs differ from run to run, so that nothing is tuned to them.
dice = Random()


class Thumb:
    """An action of `timed` runs on the slowed CPU, and gives its milliseconds.

    The others only set the scene, so they run at full speed.
    """

    def __init__(self, page, *, is_timed=False):
        self.page, self.is_timed = page, is_timed
        self._tools = page.context.new_cdp_session(page)

    @cached_property
    def timed(self):
        return Thumb(self.page, is_timed=True)

    def _slow_down(self, rate):
        self._tools.send("Emulation.setCPUThrottlingRate", {"rate": rate})

    def _find(self, name, kinds):
        return self.page.evaluate_handle(_FIND, [name, kinds]).as_element()

    def _control(self, name, kinds):
        if control := self._find(name, kinds):
            return control
        raise LookupError(f"The screen has no control called {name}.")

    def _act(self, control, value=None, press=PRESS_MS):
        if self.is_timed:
            self._slow_down(CPU_SLOWDOWN)
        pauses = [PAUSE_MS, DOUBLE_TAP_MS, press]
        time = self.page.evaluate(_ACT, [control, value, self.is_timed, *pauses])
        if self.is_timed:
            self._slow_down(1)
        return time

    def sees(self, name):
        return self._find(name, BUTTONS) is not None

    def tap(self, name):
        return self._act(self._control(name, BUTTONS))

    def activate(self, name):
        """Work a button as a screen reader does, with no finger on it beforehand."""
        return self._act(self._control(name, BUTTONS), press=0)

    def type(self, name, *values):
        """Enter one of the values, other than the one that is there."""
        field = self._control(name, FIELDS)
        now = field.input_value()
        return self._act(field, dice.choice([*{*map(str, values)} - {now}] or [now]))

    def pick(self, name, pattern=""):
        """Choose one of the options whose words match, if possible other than the chosen one."""
        field = self._control(name, "select")
        fitting = [each for each in field.evaluate(_OPTIONS) if re.match(pattern, each[1])]
        value, _, _ = dice.choice([each for each in fitting if not each[2]] or fitting)
        return self._act(field, value)

    def open(self, link):
        """Go to an address that shows something else than the screen does."""
        return self._act(None, link)
