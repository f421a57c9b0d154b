"""Every screen and panel: axe-core in both themes, and the layout from the smallest phone up.

The tour is played without a browser. Each of its screens is then put into the built page.
"""

import pkgutil
from importlib import import_module
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tableside import games, ui
from tableside.core.model.records import without
from tableside.core.play import actions
from tableside.site import node
from tableside.ui.screens import render
from tests.support import tour
from tests.support.chromium import PHONE
from tests.support.pages import Pages
from tests.support.phone import Phone

pytestmark = pytest.mark.repeat_visit

AXE = Path(__file__).parents[1] / "support/axe"
SIZES = [(320, 568), (375, 667), (390, 664), (412, 915), (568, 320), (1024, 768)]

SHOW = """async (html) => {
    document.getElementById("app").outerHTML = html;
    document.getElementById("toast").textContent = "Ready for offline use";
    for (const each of document.querySelectorAll(":is(#cast, .choices) > [aria-pressed=true]")) {
        each.scrollIntoView({inline: "nearest", block: "nearest"});
    }
    document.querySelectorAll("details").forEach((each) => (each.open = true));
    document.getAnimations().forEach((each) => each.finish());
    // The board's rows are laid out only once a frame has found them in view.
    if (document.querySelector("#page-board #board li")) {
        await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    }
}"""
VIOLATIONS = """async (options) => {
    const found = await axe.run({...options, preload: false, resultTypes: ["violations"]});
    return found.violations.map(({id, nodes}) => `${id}: ${nodes[0].html}`);
}"""
FAULTS = """(pinned) => {
    const shown = (selector) =>
        [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
    const name = (each) => each.outerHTML.slice(0, 90);
    const faults = [];
    for (const each of shown("html, #app, #inputs, #result, .page, button, a, .chip")) {
        if (each.scrollWidth > each.clientWidth + 1) faults.push(`too wide: ${name(each)}`);
    }
    for (const each of shown("button, a, input, select, summary")) {
        const {width, height, left, right} = each.getBoundingClientRect();
        if (Math.min(width, height) < 43.5) faults.push(`${width}x${height}: ${name(each)}`);
        const isOutside = left < 0 || right > innerWidth;
        if (isOutside && !each.closest("#cast, .choices")) faults.push(`cropped: ${name(each)}`);
    }
    for (const each of shown(pinned)) {
        if (each.getBoundingClientRect().bottom > innerHeight) faults.push(`hidden: ${name(each)}`);
    }
    return faults;
}"""
CROPPED_OR_COVERED = """() => {
    const all = (selector) =>
        [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
    const faults = all("html, #app, #messages, #inputs")
        .filter((each) => each.scrollHeight > each.clientHeight + 1)
        .map((each) => `#${each.id} lacks ${each.scrollHeight - each.clientHeight} px`);
    const needed = `#cast [aria-pressed=true], #counters, #own-hp, #notice button, #state > *,
        #result :is(.headline, .gains), #actions > *, #odds, #again, #dock > *,
        #inputs :is(.field, .toggle, .chip, button)`;
    // The toast lets taps through, so no point finds it.
    const toast = document.getElementById("toast").getBoundingClientRect();
    // A row of choices scrolls sideways, and keeps the chosen one in view.
    const isOptional = (each) => each.closest(".choices") && each.ariaPressed !== "true";
    for (const each of all(needed).filter((it) => !isOptional(it))) {
        const {left, right, top, bottom} = each.getBoundingClientRect();
        const [x, y] = [(left + right) / 2, (top + bottom) / 2];
        const edges = [[left + 2, y], [right - 2, y], [x, top + 2], [x, bottom - 2]];
        const isClear = edges.every((point) => each.contains(document.elementFromPoint(...point)));
        const isUnderToast =
            left < toast.right && right > toast.left && top < toast.bottom && bottom > toast.top;
        if (!isClear || isUnderToast) faults.push(`covered: ${each.textContent}`);
    }
    return faults;
}"""
BROKEN_WORDS = """() => {
    const texts = document.createTreeWalker(document.getElementById("app"), NodeFilter.SHOW_TEXT);
    const [broken, range] = [[], new Range()];
    while (texts.nextNode()) {
        const node = texts.currentNode;
        // The credits hold web addresses, which have to break somewhere.
        if (node.parentElement.closest(".unseen, textarea, select, #credits")) continue;
        for (const word of node.data.matchAll(/\\p{L}{2,14}/gu)) {
            range.setStart(node, word.index);
            range.setEnd(node, word.index + word[0].length);
            const tops = [...range.getClientRects()].map((each) => Math.round(each.top));
            if (new Set(tops).size > 1) broken.push(word[0]);
        }
    }
    return broken;
}"""
BOXES = """(selector) => [...document.querySelectorAll(selector)].map((each) => {
    const {left, right, top, bottom} = each.getBoundingClientRect();
    return {left, right, top, bottom};
})"""
# Playwright would scroll to a control before it taps, so this looks at the screen as it stands.
OUT_OF_VIEW = """(selector) => [...document.querySelectorAll(selector)].filter((each) => {
    const {left, right, top, bottom} = each.getBoundingClientRect();
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const edges = [[left + 2, y], [right - 2, y], [x, top + 2], [x, bottom - 2]];
    return !edges.every((point) => each.contains(document.elementFromPoint(...point)));
}).map((each) => each.textContent || each.ariaLabel)"""


@pytest.fixture(scope="module")
def stops():
    return tour.stops()


@pytest.fixture(scope="module")
def fights():
    return tour.stops(tour.raid, tour.fight)


@pytest.fixture(scope="module")
def page(browser, site):
    axe = (node.install(AXE) / "axe-core/axe.min.js").read_text("utf-8")
    with Pages(site) as pages, browser.new_context(**PHONE, service_workers="block") as context:
        context.add_init_script(axe)
        yield Phone(context.new_page(), pages.url, []).start().page


def resize(page, width, height, text=100):
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate(f"document.documentElement.style.fontSize = '{text}%'")


def findings(page, stops, script, argument=None):
    """What a script finds at each stop where it finds anything."""
    found, size = {}, page.viewport_size
    is_wide = size["width"] >= 760 and size["width"] > size["height"] >= 600
    for name, stop in stops.items():
        app = stop._replace(device=stop.device._replace(is_wide=is_wide))
        page.evaluate(SHOW, render(app).html)
        found[name] = page.evaluate(script, argument)
    return {name: each for name, each in found.items() if each}


def test_the_tour_opens_every_panel_and_page(stops):
    modules = (
        import_module(each.name)
        for package in (games, ui)
        for each in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    )
    values = (each for module in modules for each in vars(module).values())
    panels = {each.name for each in values if isinstance(each, actions.Panel)}
    assert panels - {app.panel.split(" ")[0] for app in stops.values()} == set()
    pages = {name for game in games.GAMES.all for name in game.plugin.pages}
    assert pages - {app.screen.name for app in stops.values()} == set()


# The dark theme changes nothing but colours.
@pytest.mark.parametrize(
    ("theme", "options"),
    [
        ("light", {"rules": {"target-size": {"enabled": True}}}),
        ("dark", {"runOnly": ["color-contrast", "link-in-text-block"]}),
    ],
)
def test_axe_finds_nothing(page, stops, theme, options):
    resize(page, 390, 664)
    page.emulate_media(color_scheme=theme)
    assert findings(page, stops, VIOLATIONS, options) == {}


@pytest.mark.parametrize(
    ("width", "height", "text"),
    [
        (320, 568, 100),
        (390, 664, 100),
        (568, 320, 100),
        (820, 1180, 100),
        (1024, 768, 100),
        (320, 568, 200),
    ],
)
def test_nothing_is_cropped_or_too_small(page, stops, width, height, text):
    resize(page, width, height, text)
    assert findings(page, stops, FAULTS, "#roll, #odds" if text == 100 else "#roll") == {}


@pytest.mark.parametrize(("width", "text"), [(320, 100), (390, 200)])
def test_no_word_breaks(page, stops, width, text):
    resize(page, width, 664, text)
    assert findings(page, stops, BROKEN_WORDS) == {}


@pytest.mark.parametrize(("width", "height"), SIZES)
def test_with_a_cast_of_eight_no_card_or_message_cuts_off_what_an_attack_needs(
    page, fights, width, height
):
    resize(page, width, height)
    assert {len(app.cast) for app in fights.values()} == {8}
    # A contest has five rows, which scroll on a phone on its side while the toast shows.
    forms = without(fights, "a pool of her own") if height < 400 else fights
    assert findings(page, forms, CROPPED_OR_COVERED) == {}


@pytest.mark.parametrize(("width", "height"), SIZES)
def test_every_key_of_every_pad_is_in_view(page, stops, width, height):
    resize(page, width, height)
    pads = {
        name: app
        for name, app in stops.items()
        if "keys" in render(app).html and "Backspace" in render(app).html
    }
    assert {"a real d20", "a real d100", "a total", "a called hit", "called initiative"} < {*pads}
    warned = {
        f"{name}, refused": app._replace(alert="Tap the number first.")
        for name, app in pads.items()
    }
    needed = "#panel :is(button, label):not(.choices > *)"
    assert findings(page, pads | warned, OUT_OF_VIEW, needed) == {}


def test_a_board_of_eight_needs_no_scrolling(page, stops):
    resize(page, 390, 664)
    names = ("a raid's board", "a called Triumph", "a round's end", "the first turn")
    boards = {name: stops[name] for name in names}
    assert {len(app.cast) for app in boards.values()} == {8}
    assert findings(page, boards, OUT_OF_VIEW, "#board button, #board-tools button") == {}


def test_the_strip_shows_at_least_three_of_eight(page, fights):
    resize(page, 390, 664)
    hidden = findings(page, fights, OUT_OF_VIEW, "#cast > button")
    assert {name: each for name, each in hidden.items() if len(each) > 5} == {}


def test_the_action_row_does_not_wrap(page, stops):
    resize(page, 320, 568)
    rows = findings(page, stops, BOXES, "#actions > *")
    assert [name for name, boxes in rows.items() if len({it["top"] for it in boxes}) > 1] == []


def test_a_notice_moves_nothing_on_a_page(page, stops):
    resize(page, 320, 568)
    names = ("colony", "a raid's board", "the first turn")
    quiet = {name: stops[name]._replace(notice=None, undoable=()) for name in names}
    noted = {name: app.noting("Something has happened. " * 4) for name, app in quiet.items()}
    controls = ".page button, #board-tools button"
    assert findings(page, noted, BOXES, controls) == findings(page, quiet, BOXES, controls)


def test_a_victims_name_is_whole_in_a_fix(page, stops):
    resize(page, 320, 568)
    is_cut = """() => {
        const list = document.querySelector("#attack select");
        const shown = list.clientWidth;
        list.replaceChildren(list.selectedOptions[0]);
        list.style.width = "max-content";
        return list.clientWidth > shown;
    }"""
    assert findings(page, {"fix": stops["fixing an attack"]}, is_cut) == {}


def test_roll_and_the_edges_stay_put(page, stops):
    resize(page, 320, 568)
    top = "(selector) => document.querySelector(selector)?.getBoundingClientRect().top"
    assert len(set(findings(page, stops, top, "#roll").values())) == 1
    assert len(set(findings(page, tour.stops(tour.raid), top, "#edges").values())) == 1


@pytest.mark.parametrize(
    ("taps", "meaning"),
    [
        (("Mining", "Roll"), "Ore"),
        (("Switch to What’s OLD is NEW", "Roll"), "3d6"),
    ],
)
def test_a_newcomer_has_a_roll_in_two_taps(phone, taps, meaning):
    for name in taps:
        phone.tap(name)
    phone.says(meaning, "#result")
    expect(phone("#result .headline")).to_be_in_viewport(ratio=1)


def test_the_outcome_comes_first_and_is_announced(phone):
    result = phone.open("#check?skill=mining&dice=6,7")("#result")
    expect(result).to_have_attribute("aria-live", "polite")
    assert result.text_content().startswith("Success 13")
