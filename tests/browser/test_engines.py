"""The main flows in Firefox and WebKit. These run with `--engines`."""

import json
import os
import shutil
import subprocess
import time

import pytest
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.webdriver import ActionChains

from tableside.games import GAMES
from tableside.storage.moving import backup
from tests.support.chromium import HAS_SNAPSHOT
from tests.support.phone import STALL_STORAGE

# Neither driver hands over a download, so the file is read on its way there.
CATCH_DOWNLOAD = """HTMLAnchorElement.prototype.click = () => {};
    URL.createObjectURL = (file) => (file.text().then((text) => (window.downloaded = text)), "")"""
HIT_POINTS = '#board [aria-label^="Hit points of"]'
TEXT = r"document.body.innerText.replace(/\s+/g, ' ')"
# As near to a phone's shape as both windows go.
WINDOW = {"width": 500, "height": 800}


# Each browser starts once. Every test has a server of its own, and so its own storage.
@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    folder = tmp_path_factory.mktemp("firefox")
    driver = Marionette(
        bin=shutil.which("firefox-esr"), headless=True, port=0, gecko_log=str(folder / "log")
    )
    driver.start_session()
    try:
        driver.set_window_rect(**WINDOW)
        yield Tab(
            driver.navigate,
            lambda script: driver.execute_script(script, sandbox=None),
            driver.find_element,
        )
    finally:
        driver.quit(in_app=False)
        driver.cleanup()


@pytest.fixture(scope="module")
def webkit(tmp_path_factory):
    folder, (reading, writing) = tmp_path_factory.mktemp("webkit"), os.pipe()
    with (
        subprocess.Popen(["Xvfb", "-displayfd", str(writing)], pass_fds=[writing]) as screen,
        pytest.MonkeyPatch.context() as monkeypatch,
    ):
        try:
            monkeypatch.setenv("DISPLAY", f":{int(os.read(reading, 8))}")
            monkeypatch.setenv("XDG_DATA_HOME", str(folder))
            service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
            with webdriver.WebKitGTK(
                options=webdriver.WebKitGTKOptions(), service=service
            ) as driver:
                driver.set_window_size(**WINDOW)
                yield Tab(driver.get, driver.execute_script, driver.find_element)
        finally:
            screen.terminate()


class Tab:
    def __init__(self, go, run, find):
        self.go, self.run, self.find = go, run, find

    def until(self, condition):
        deadline = time.monotonic() + 90
        while not self.run(f"return {condition}"):
            assert time.monotonic() < deadline, (
                condition,
                self.run("return document.body.innerText"),
            )
            time.sleep(0.1)

    def start(self, url):
        self.go("about:blank")
        self.go(url)
        self.until("'ready' in document.documentElement.dataset")

    def says(self, words):
        self.until(f"{TEXT}.includes({json.dumps(words)})")

    def tap(self, *selectors):
        for selector in selectors:
            self.until(f"!!document.querySelector({json.dumps(selector)})")
            self.find("css selector", selector).click()
            time.sleep(0.35)


@pytest.fixture(params=["firefox", "webkit"])
def tab(request):
    tab = request.getfixturevalue(request.param)
    yield tab
    tab.go("about:blank")


def test_the_main_flows_and_an_offline_repeat_start(tab, pages):
    tab.start(f"{pages.url}#characters")
    tab.tap('[data-do$="try_sample"]', "#skill-mining input", "#roll", '[data-do*=".push "]')
    tab.says("Stress 1/6")
    assert tab.run("return document.getElementById('app').dataset.view") == "roller"
    tab.tap(
        "#real-dice input",
        "#roll",
        '[data-do="core.play.real_dice.face 6"]',
        '[data-do="core.play.real_dice.face 7"]',
    )
    tab.says("2 Ore")
    tab.run("location.hash = '#pool?attribute=15&target=16'")
    tab.says("69%")
    tab.tap("#real-dice input", "#roll")
    tab.until("document.querySelectorAll('#result .d6').length === 5")
    tab.until(f"({HAS_SNAPSHOT})()")

    pages.is_down = True
    tab.start(f"{pages.url}#check")
    tab.until("document.getElementById('result').dataset.total === '16'")
    tab.until("""tableside.python.then((python) =>
        python.runPython("import sys; 'tableside.games.warmup' in sys.modules"))""")
    tab.tap("#roll")
    tab.run("location.hash = '#log'")
    tab.until("document.querySelectorAll('#log li').length === 4")
    tab.run(f"{CATCH_DOWNLOAD}; location.hash = '#import'")
    tab.tap('[data-do$="download_backup"]')
    tab.until("window.downloaded")
    assert len(backup.read(GAMES, tab.run("return window.downloaded")).log) == 4
    tab.run("location.hash = '#board'")
    tab.tap(HIT_POINTS, *(f'[data-do$="keypad.digit {each}"]' for each in "12"))
    tab.says("17 → 5")
    tab.tap("#keyed-actions .primary")
    tab.until("document.querySelector('#board li').dataset.hp === '5'")
    tab.run("location.hash = '#share'")
    tab.until("!!document.querySelector('#code svg')")
    assert tab.run("return document.getElementById('alert').textContent") == ""


def test_a_value_typed_as_the_page_goes_is_kept(tab, pages):
    tab.start(pages.url)
    tab.run(f"return ({STALL_STORAGE})()")
    tab.run("addEventListener('input', () => location.replace('about:blank'))")
    field(tab, "Edges").click()
    field(tab, "Edges").send_keys("2")
    tab.until("location.href === 'about:blank'")
    tab.start(pages.url)
    assert field(tab, "Edges").get_property("value") == "2"


@pytest.fixture
def safari(webkit, pages):
    webkit.start(pages.url)
    yield webkit
    webkit.go("about:blank")


def button(tab, name):
    named = f'@aria-label="{name}" or normalize-space(text())="{name}"'
    return found(tab, f"//button[{named}]")


def field(tab, label):
    return found(tab, f'//label[span="{label}"]/input')


def found(tab, path):
    tab.until(f"document.evaluate({json.dumps(path)}, document, null, 3).booleanValue")
    return tab.find("xpath", path)


def press(element, times=1):
    """Click in one place as fast as the driver can, once the last click is well past."""
    time.sleep(0.35)
    actions = ActionChains(element.parent, duration=0).move_to_element(element)
    for _ in range(times):
        actions.click()
    actions.perform()


def test_back_in_webkit_leaves_a_typed_value_with_its_own_character(safari):
    sheets = {}
    for name in ("Ada", "Bo"):
        safari.run("location.hash = '#characters'")
        press(button(safari, "New colonist"))
        field(safari, "Name").send_keys(name)
        safari.until(f"document.querySelector('h1').textContent === '{name}'")
        sheets[name] = safari.run("return location.hash")

    def arrive(name, script):
        safari.run(script)
        safari.until(f"document.querySelector('h1').textContent === '{name}'")
        return field(safari, "Cooking").get_property("value")

    blank = arrive("Ada", f"location.hash = '{sheets['Ada']}'")
    press(field(safari, "Cooking"))
    # Going back from the last keystroke leaves no time for the value to be sent as a draft.
    safari.run("addEventListener('input', (e) => e.target.value === '17' && history.back())")
    field(safari, "Cooking").send_keys("17")
    assert arrive("Bo", "") == blank
    assert arrive("Ada", f"location.hash = '{sheets['Ada']}'") == "17"


def test_a_double_tap_in_webkit_misses_the_button_that_replaces_the_first(safari):
    for name in ("Roll", "Fix", "Edges: more"):
        press(button(safari, name))
    # The driver stamps clicks as it sends them, so a busy machine would part the two.
    safari.run("Object.defineProperty(Event.prototype, 'timeStamp', {get: () => 1e9})")
    fix = button(safari, "Apply fix")
    press(fix)
    button(safari, "Roll")
    ActionChains(fix.parent).click().pause(1).perform()
    safari.says("edited")
    safari.run("location.hash = '#log'")
    safari.says("Search")
    assert safari.run("return document.querySelectorAll('#log li').length") == 1


def test_quick_stepper_taps_in_webkit_all_count(safari):
    press(button(safari, "Edges: more"), times=8)
    safari.until("!!document.querySelector('[aria-valuenow=\"8\"]')")
    assert field(safari, "Edges").get_property("value") == "8"
