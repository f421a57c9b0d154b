"""From a tap to the end of the frame that shows it, for every kind of action in the page."""

import tempfile
from random import Random
from statistics import median, quantiles
from typing import NamedTuple

from bench.phone import table, visit
from tests.support.chromium import HAS_SNAPSHOT, until
from tests.support.pages import Pages

THREE_FRAMES_MS = 50
# The page ignores a second tap in the same place that comes sooner.
DOUBLE_TAP_MS = 310
SAMPLES = 40
# Inputs differ from run to run, so that nothing is tuned to them.
dice = Random()

TIMED = """async ([kind, selector, value, pause]) => {
    // At no fixed point in a frame.
    await new Promise((done) => setTimeout(done, pause + 17 * Math.random()));
    const control = selector && document.querySelector(selector);
    const changed = new Promise((done, fail) => {
        const watch = new MutationObserver(() => (watch.disconnect(), done()));
        watch.observe(document.body, {subtree: true, childList: true, characterData: true,
            attributeFilter: ["aria-expanded", "checked", "value", "selected"]});
        setTimeout(fail, 20000, new Error(`${selector} ${value} changed nothing`));
    });
    const began = performance.now();
    if (kind === "open") location.hash = value;
    else if (kind === "tap") control.click();
    else {
        control.value = value;
        control.dispatchEvent(new Event("change", {bubbles: true}));
    }
    await changed;
    await new Promise((done) => requestAnimationFrame(() => scheduler.postTask(done,
        {priority: "user-blocking"})));
    return performance.now() - began;
}"""


def tap(control):
    return "tap", f'[data-do^="{control}"]', None


def set_to(control, value):
    return "set", f'[data-do^="{control}"]', str(value)


def open_link(fragment):
    return "open", None, fragment


def timed(page, action, pause=DOUBLE_TAP_MS):
    return page.evaluate(TIMED, [*action, pause])


def pool(low, high, luck=5):
    size = dice.randint(low, high)
    return (
        f"#pool?attribute={size}d6&cap=none&luck={dice.randint(0, luck)}&target={size * 4 + 3}"
        f"&attack={dice.randint(0, 1)}&label={dice.randrange(10**6)}"
    )


def check():
    return (
        f"#check?attribute={dice.randint(-1, 3)}&points={dice.randint(0, 30)}&label={dice.random()}"
    )


class Case(NamedTuple):
    """`steps(n)` gives the nth sample's actions, of which the last is timed."""

    name: str
    steps: object
    must_hold: bool = False


ROLL = tap("rolls.roll")
SKILLS = ("mining", "social", "cooking", "medical", "melee", "plants", "shooting")
SCREENS = ("menu", "characters", "log", "gm", "ask", "import", "about", "opposed", "extended")


def first(n, *actions):
    return [] if n else list(actions)


def real_dice():
    return tap("forms.setting real_dice")


CASES = (
    Case("Roll a check", lambda n: [*first(n, open_link(check())), ROLL], True),
    Case(
        "Roll with an Edge",
        lambda _: [set_to("forms.change edges", dice.randint(1, 9)), ROLL],
        True,
    ),
    Case("Push", lambda _: [ROLL, tap("colonist.push")], True),
    Case("Pick a skill", lambda n: [("tap", f"#skill-{SKILLS[n % 7]} input", None)], True),
    Case("Change Edges", lambda n: [set_to("forms.change edges", 1 + n % 9)], True),
    Case("Open or close More", lambda _: [tap("forms.panel more")]),
    Case(
        "Apply a fix",
        lambda n: [
            ROLL,
            tap("rolls.start_fix"),
            set_to("forms.change banes", 1 + n % 9),
            tap("rolls.fix"),
        ],
    ),
    Case("Undo", lambda _: [ROLL, tap("forms.panel entry"), tap("rolls.undo")]),
    Case("Panic Check", lambda _: [tap("forms.panel counters"), tap("colonist.panic")]),
    Case(
        "Last real die",
        lambda n: [
            *first(n, real_dice()),
            ROLL,
            tap("pad.face 4"),
            tap(f"pad.face {dice.randint(2, 9)}"),
        ],
        True,
    ),
    Case(
        "Roll up to 20d6 + 5 LUC",
        lambda _: [open_link(pool(1, 20)), ROLL],
        True,
    ),
    Case(
        "Change their target",
        lambda _: [
            open_link(pool(1, 20)),
            set_to("forms.change target", 7 + 4 * dice.randint(0, 20) + 1),
        ],
        True,
    ),
    Case(
        "Change their extra dice",
        lambda _: [
            open_link(pool(3, 18)),
            set_to("forms.change extra", dice.choice((-2, -1, 1, 2))),
        ],
        True,
    ),
    Case("Open their chart", lambda _: [open_link(pool(1, 20)), tap("forms.panel chart")]),
    Case(
        "Pick a named check",
        lambda n: [
            *first(n, open_link("#characters"), tap("sheets.sample pool")),
            ("tap", f"#checks > [aria-pressed=false]{' ~ [aria-pressed=false]' * (n % 2)}", None),
        ],
    ),
    Case("Roll damage", lambda _: [tap("forms.panel damage"), ROLL]),
    Case("Roll up to 100d6 + 20 LUC", lambda _: [open_link(pool(80, 100, 20)), ROLL]),
    Case(
        "Change their target",
        lambda _: [
            open_link(pool(80, 100, 20)),
            set_to("forms.change target", 4 * dice.randint(60, 125)),
        ],
    ),
    Case("Open their chart", lambda _: [open_link(pool(80, 100, 20)), tap("forms.panel chart")]),
    Case("Open a link", lambda _: [open_link(check() + "&dice=4,9")]),
    Case("Switch games", lambda n: [open_link(("#pool", "#check")[n % 2])]),
    Case("Open another screen", lambda n: [open_link(f"#{SCREENS[n % len(SCREENS)]}")]),
    Case(
        "Edit a sheet",
        lambda n: [
            *first(n, open_link("#check"), open_link("#characters"), tap("sheets.create colonist")),
            set_to("sheets.number skills mining", n + 1),
        ],
    ),
    Case(
        "Show a QR code",
        lambda n: [open_link(f"#ask?skill=mining&dc={n + 5}"), tap("forms.panel code")],
    ),
    Case(
        "Opposed roll",
        lambda n: [open_link(f"#opposed?pool={n + 1}&against={dice.randint(1, 12)}"), ROLL],
    ),
    Case(
        "Extended task roll",
        lambda n: [open_link(f"#extended?pool={n + 1}&target={3 * n + 4}"), ROLL],
    ),
    Case("Countdown turn", lambda n: [open_link(f"#countdown?pool={n + 1}"), ROLL]),
)


def sample(page, case):
    times = []
    for n in range(SAMPLES):
        *setting_up, action = case.steps(n)
        for step in setting_up:
            timed(page, step, pause=DOUBLE_TAP_MS * (step == ROLL and not n))
        times.append(timed(page, action))
    if page.query_selector("#real-dice :checked"):
        timed(page, real_dice())
    return times


def every_action(playwright, site, cases=CASES):
    misses = []

    def rows(page):
        for case in cases:
            times = sample(page, case)
            slow = quantiles(times, n=20, method="inclusive")[-1]
            if case.must_hold and slow > THREE_FRAMES_MS:
                misses.append(f"{case.name} within three frames")
            yield case.name, f"{median(times):.0f}", f"{slow:.0f}"

    with Pages(site) as pages, tempfile.TemporaryDirectory() as profile:
        with visit(playwright, profile, pages.url, slowdown=1) as (page, _):
            until(page, HAS_SNAPSHOT)
        with visit(playwright, profile, pages.url) as (page, _):
            page.wait_for_timeout(2000)
            table("Tap to painted frame, ms", ("Action", "Median", "95th percentile"), rows(page))
    return misses
