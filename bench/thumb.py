"""Works the page's controls by their accessible names, and times them to the painted frame."""

import re
import time
from collections import defaultdict
from random import Random

from bench.phone import CPU_SLOWDOWN

# Long enough for what follows a paint. The page ignores a quick second tap in the same place.
PAUSE_SECONDS, DOUBLE_TAP_SECONDS, FINGER_PX = 0.08, 0.31, 40
PRESS_SECONDS, FRAME_SECONDS = 0.05, 1 / 60
BUTTONS = "button, a, input[type]"
FIELDS = "input:not([type]), textarea"

_FIND = r"""([name, kinds]) => {
    const nameOf = (each) => each.ariaLabel
        ?? (each.labels?.[0]?.querySelector("span") ?? each.labels?.[0] ?? each).textContent.trim();
    const shown = [...document.querySelectorAll(kinds)]
        .filter((each) => !each.disabled && each.checkVisibility({visibilityProperty: true}));
    const beginning = new RegExp(`^${RegExp.escape(name)}(?!\\w)`);
    return shown.findLast((each) => nameOf(each) === name)
        ?? shown.findLast((each) => beginning.test(nameOf(each)));
}"""
_MIDDLE = """(control) => {
    const target = control.labels?.[0] ?? control;
    target.scrollIntoView({block: "nearest", inline: "nearest", behavior: "instant"});
    const {x, y, width, height} = target.getBoundingClientRect();
    const point = {x: x + width / 2, y: y + height / 2};
    if (target.contains(document.elementFromPoint(point.x, point.y))) return point;
    throw new Error(`Something covers ${control.outerHTML}`);
}"""
_IS_CHOSEN = "(control) => control.matches('[aria-pressed=true], [type=radio]:checked')"
_OPTIONS = "(list) => [...list.options].map((each) => [each.value, each.text, each.selected])"
_ENTER = """(field, [value, isTimed]) => {
    stopwatch.start();
    field.value = value;
    field.dispatchEvent(new Event("change", {bubbles: true}));
    // A field that waits for a button changes nothing yet.
    if (!isTimed) stopwatch.stop();
}"""
_OPEN = "(link) => { stopwatch.start(); location.hash = link }"
# It stops after the first frame in which the page has changed and the condition holds.
_SET_STOPWATCH = """() => {
    const {promise: time, resolve, reject} = Promise.withResolvers();
    let began;
    const watch = new MutationObserver(() => (UNTIL) && stop());
    function start(at = performance.now()) {
        began = at;
        watch.observe(document.body, {subtree: true, childList: true, characterData: true,
            attributeFilter: ["aria-pressed", "checked", "value", "selected"]});
    }
    function stop() {
        watch.disconnect();
        requestAnimationFrame(() => scheduler.postTask(
            () => resolve(performance.now() - began), {priority: "user-blocking"}));
    }
    setTimeout(reject, 30000, new Error("The page did not answer."));
    globalThis.stopwatch = {start, stop, time};
}"""
_READ_STOPWATCH = """async () => {
    const time = await stopwatch.time;
    globalThis.isBusy ??= (await tableside.python).runPython(
        "from tableside.browser.session import session; session._tab.turn.locked");
    do await new Promise((done) => setTimeout(done)); while (isBusy());
    const alert = document.querySelector("[role=alert]").textContent;
    if (alert) throw new Error(alert);
    return time;
}"""

# Inputs differ from run to run, so that nothing is tuned to them.
rng = Random()


class Thumb:
    """An action with a `row` runs on the slowed CPU, and adds its milliseconds to `times[row]`.

    The others only set the scene, so they run at full speed.
    """

    def __init__(self, page):
        self.page = page
        self.times = defaultdict(list)
        self._devtools = page.context.new_cdp_session(page)
        self._last_tap = 0, {"x": 0, "y": 0}
        self._slow_down(1)

    def sees(self, name):
        return self._find(name, BUTTONS) is not None

    def is_chosen(self, name):
        return self._control(name, BUTTONS).evaluate(_IS_CHOSEN)

    def tap(self, name, row=None):
        control = self._control(name, BUTTONS)
        if not row and control.evaluate(_IS_CHOSEN):
            return
        point = control.evaluate(_MIDDLE)
        lifted, last = self._last_tap
        if max(abs(point[axis] - last[axis]) for axis in "xy") < FINGER_PX:
            time.sleep(max(0, lifted + DOUBLE_TAP_SECONDS - time.monotonic()))

        def touch():
            self._touch("touchStart", point)
            time.sleep(PRESS_SECONDS if row else 0)
            self._touch("touchEnd")
            self._last_tap = time.monotonic(), point

        self._act(touch, row)

    def type(self, name, values, row=None):
        """Enter one of the values, other than the one that is there."""
        field = self._control(name, FIELDS)
        if others := [*{*map(str, values)} - {field.input_value()}]:
            self._enter(field, rng.choice(others), row)

    def pick(self, name, pattern="", row=None):
        """Choose one of the options whose words match, other than the chosen one."""
        field = self._control(name, "select")
        fitting = [each for each in field.evaluate(_OPTIONS) if re.match(pattern, each[1])]
        if not fitting:
            raise LookupError(f"{name} has no option like {pattern}.")
        if others := [value for value, _, is_chosen in fitting if not is_chosen]:
            self._enter(field, rng.choice(others), row)

    def open(self, link, row=None, until="true"):
        """`until` is a JavaScript condition, for a page that answers in several paints."""
        self._act(lambda: self.page.evaluate(_OPEN, link), row, until)

    def _enter(self, field, value, row):
        self._act(lambda: field.evaluate(_ENTER, [value, bool(row)]), row)

    def _act(self, action, row, until="true"):
        self.page.evaluate(_SET_STOPWATCH.replace("UNTIL", until))
        if row:
            # A timed action starts at no fixed point in a frame.
            time.sleep(PAUSE_SECONDS + rng.random() * FRAME_SECONDS)
            self._slow_down(CPU_SLOWDOWN)
        action()
        milliseconds = self.page.evaluate(_READ_STOPWATCH)
        if row:
            self._slow_down(1)
            self.times[row].append(milliseconds)

    def _find(self, name, kinds):
        return self.page.evaluate_handle(_FIND, [name, kinds]).as_element()

    def _control(self, name, kinds):
        if control := self._find(name, kinds):
            return control
        raise LookupError(f"The screen has no control called {name}.")

    def _touch(self, kind, *points):
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [*points]})

    def _slow_down(self, rate):
        self._devtools.send("Emulation.setCPUThrottlingRate", {"rate": rate})
