"""The page before Python, and starts that go wrong."""

from playwright.sync_api import expect

from tableside.site.build import PAGE
from tests.support.chromium import until

SHIFTS = """moved = []; new PerformanceObserver((list) => moved.push(...list.getEntries()))
    .observe({type: "layout-shift", buffered: true})"""
PLACES = """[...document.querySelectorAll("#roll, #edges, #bar")]
    .map((each) => JSON.stringify(each.getBoundingClientRect()))"""


def waiting(phone, pages, link=""):
    """Open the page with the runtime held back."""
    pages.cache_control = "no-store"
    pages.wasm_allowed.clear()
    phone.page.goto("about:blank")
    phone.page.goto(phone.url + link, wait_until="commit")
    phone("html[data-screen]").wait_for()
    return phone


def arrived(phone, pages):
    pages.wasm_allowed.set()
    return phone.ready()


def test_an_early_roll_happens_once_with_what_was_set(new_phone, pages):
    phone = waiting(new_phone(), pages)
    phone.field("Attribute").select_option("2")
    phone("#skill-mining input").tap()
    phone.button("Edges: more").tap()
    for _ in range(2):
        phone.button("Roll").tap()
        phone.page.wait_for_timeout(350)
    assert phone.page.evaluate("progress.value") < 1
    assert phone.hook("total") is None
    arrived(phone, pages).says("+2 Vigor, +2 Edge", "#result")
    assert len(phone.log()) == 1


def test_a_link_masks_the_form_until_python_has_read_it(new_phone, pages):
    phone = waiting(new_phone(), pages, "#pool?attribute=10&target=16")
    expect(phone.field("Attribute")).to_have_css("color", "rgba(0, 0, 0, 0)")
    phone.button("Extra: more").tap()
    expect(phone.field("Extra")).not_to_have_css("color", "rgba(0, 0, 0, 0)")
    phone.button("Roll").tap()
    assert arrived(phone, pages)("#result .d6").count() == 5


def test_saved_state_masks_the_form_and_nothing_jumps(new_phone, pages):
    pages.cache_control = "no-store"
    phone = new_phone().start("#characters").tap("Try a sample").tap("Mining").roll()
    until(phone.page, "tableside.lastGame()")
    waiting(phone, pages)
    expect(phone.field("Attribute")).to_have_css("color", "rgba(0, 0, 0, 0)")
    before = phone.page.evaluate(PLACES)
    phone.button("Edges: more").tap()
    assert arrived(phone, pages).page.evaluate(PLACES) == before
    phone.says("Mining +5", "#forecast")


def test_nothing_jumps_for_a_newcomer(new_phone, pages):
    for link in ("#check", "#pool"):
        phone = waiting(new_phone(script=SHIFTS), pages, link)
        phone.page.wait_for_timeout(200)
        arrived(phone, pages).page.wait_for_timeout(200)
        assert sum(phone.page.evaluate("moved.map((each) => each.value)")) < 0.001


def test_a_download_cut_halfway_is_explained_and_can_be_retried(new_phone, pages, errors):
    pages.cut = ".xz"
    phone = new_phone(offline=True)
    phone.page.goto(phone.url)
    phone.says("Check your connection", "[role=alert]")
    errors.clear()
    pages.cut = None
    phone.button("Try again").tap()
    assert phone.ready().roll().hook("total")


def test_the_tab_survives_chromiums_sampling_of_allocations(new_phone, pages):
    phone = waiting(new_phone(), pages)
    devtools = phone.page.context.new_cdp_session(phone.page)
    devtools.send("Memory.startSampling", {"samplingInterval": 4096})
    assert arrived(phone, pages).roll().hook("total")


def test_the_trimmed_python_still_knows_unicode(phone):
    # Python 3.11 and later agree on these blocks: Latin, Greek, Cyrillic, kana, Hangul, full width.
    script = """
import unicodedata
text = "".join(map(chr, [*range(0x500), *range(0x3040, 0x3100), 0xD55C, *range(0xFF00, 0xFFF0)]))
forms = [unicodedata.normalize(form, text) for form in ("NFC", "NFD", "NFKC")]
found = ascii([*forms, text.casefold(), *map(unicodedata.category, text)])
"""
    expected = {}
    exec(script, expected)
    run = "(script) => tableside.python.then((python) => python.runPython(script + 'found'))"
    assert phone.page.evaluate(run, script) == expected["found"]


def test_nothing_searches_the_document_after_each_change(new_phone):
    note_watchers = """watchers = [];
        const observe = MutationObserver.prototype.observe;
        MutationObserver.prototype.observe = function (...given) {
            watchers.push(new Error().stack);
            return observe.apply(this, given);
        }"""
    phone = new_phone(script=note_watchers).start()
    assert [each for each in phone.page.evaluate("watchers") if phone.url in each] == []


def test_an_old_browser_is_told_so(new_phone):
    phone = new_phone(script="delete String.prototype.isWellFormed")
    phone.page.goto(phone.url)
    assert "too old" in phone.alert


def test_the_unbuilt_source_says_what_to_run(new_phone, pages):
    pages.site = PAGE
    phone = new_phone()
    phone.page.goto(phone.url)
    assert "python run.py serve" in phone.alert
