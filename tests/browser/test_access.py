"""Every screen and panel: axe-core in both themes, and the layout from the smallest phone up."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tableside.site import node
from tests.support.cases import DATA

AXE = Path(__file__).parents[1] / "support/axe"
FROZEN = (DATA / "backup-v1.json").read_bytes()

FAULTS = """(pinned) => {
    const shown = (selector) =>
        [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
    const name = (each) => each.outerHTML.slice(0, 90);
    const faults = [];
    for (const each of shown("html, #app, #inputs, #result, .page, #more, button, a, .chip")) {
        if (each.scrollWidth > each.clientWidth + 1) faults.push(`too wide: ${name(each)}`);
    }
    for (const each of shown("button, a, input, select, summary")) {
        const {width, height, left, right} = each.getBoundingClientRect();
        if (Math.min(width, height) < 43.5) faults.push(`${width}x${height}: ${name(each)}`);
        if (left < 0 || right > innerWidth) faults.push(`cropped: ${name(each)}`);
    }
    for (const each of shown(pinned)) {
        if (each.getBoundingClientRect().bottom > innerHeight) faults.push(`hidden: ${name(each)}`);
    }
    return faults;
}"""


def tour(phone):
    """Visits each state worth looking at, and yields its name."""
    yield "empty check"
    yield phone.open("#pool") and "empty pool"
    yield phone.open("#call?game=pool&uses=agi&trained=Bows") and "missing numbers"
    yield (
        phone.choose_file(FROZEN)
        .tap("Import")
        .choose_file(FROZEN.replace(b'"stress":1', b'"stress":3'))
        and "preview"
    )
    for link in (
        "#check?skill=shooting&mode=impaired&edges=1&dice=4,10,7&push=1",
        "#check?dice=2,3",
        "#check?dice=9,9",
        "#check?points=99",
        "#pool?attribute=3&luck=1&target=30&dice=2,3,6,6,1",
        "#opposed?pool=1&against=1&dice=3,3",
        *("#extended", "#countdown", "#menu", "#about", "#characters", "#log", "#import"),
        *("#share", "#ask?game=check", "#ask?game=pool", "#gm"),
        *("#log?q=mining", "#log?view=summary", "#log?view=luck", "#log?view=remove"),
    ):
        yield phone.open(link) and link
    steps = {
        "#gm": ("Colonist tiers", "Colonist skills", "Pool benchmarks"),
        "#characters": ("Deleted and replaced", "Edit Zoë"),
        "#log": ("Share or undo",),
        "#check": (
            "Roll",
            "5",
            "1",
            "Twist",
            "Take 1",
            "Share, undo",
            "Stress",
            "Close",
            "Fix",
            "Cancel",
        ),
        "#pool": (
            "All",
            "Longbow",
            "Mods",
            "Close",
            "Chart",
            "Close",
            "Damage",
            "Close",
            "Roll",
            "Just the total",
        ),
    }
    for link, taps in steps.items():
        phone.open(link)
        for name in taps:
            if name.startswith("Deleted"):
                phone("summary").tap()
            else:
                phone.tap(name)
            yield f"{link} {name}"
    yield phone.open("#characters").tap("Edit Kara") and "pool sheet"
    for link in ("#check", "#pool"):
        phone.open(link)(".more").tap()
        yield phone.idle() and f"{link} More"


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing(new_phone, theme):
    script = (node.install(AXE) / "axe-core/axe.min.js").read_text("utf-8")
    phone = new_phone(color_scheme=theme, script=script).start()
    run = """async () => {
        document.getAnimations().forEach((each) => each.finish());
        const found = await axe.run({rules: {"target-size": {enabled: true}}, preload: false});
        return found.violations.map(({id, nodes}) => `${id}: ${nodes[0].html}`);
    }"""
    assert {name: found for name in tour(phone) if (found := phone.page.evaluate(run))} == {}


@pytest.mark.parametrize(
    ("width", "height", "text"),
    [
        (320, 568, 100),
        (390, 664, 100),
        (568, 320, 100),
        (820, 1180, 100),
        (1280, 720, 100),
        (320, 568, 200),
    ],
)
def test_nothing_is_cropped_or_too_small(new_phone, width, height, text):
    phone = new_phone(viewport={"width": width, "height": height}, reduced_motion="reduce").start()
    phone.page.evaluate(f"document.documentElement.style.fontSize = '{text}%'")
    pinned = "#roll, #odds" if text == 100 else "#roll"
    faults = {name: found for name in tour(phone) if (found := phone.page.evaluate(FAULTS, pinned))}
    assert faults == {}


@pytest.mark.parametrize(("width", "height"), [(320, 568), (390, 664)])
def test_a_roll_needs_no_scrolling_and_roll_stays_put(new_phone, width, height):
    phone = new_phone(viewport={"width": width, "height": height}, reduced_motion="reduce").start()
    place = phone.button("Roll").bounding_box()
    for link in (
        "#check?skill=mining&attribute=1&points=20",
        "#pool?attribute=10&skill=6&target=16",
    ):
        phone.open(link).roll()
        assert phone.button("Roll").bounding_box() == place
        for each in phone(".headline, #inputs .fields, #odds, #roll").all():
            expect(each).to_be_in_viewport(ratio=0.99)


def test_the_outcome_comes_first_and_is_announced(phone):
    result = phone.open("#check?skill=mining&dice=6,7")("#result")
    expect(result).to_have_attribute("aria-live", "polite")
    assert result.text_content().startswith("Success 13")
