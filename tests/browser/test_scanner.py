"""The scanner, with a picture of a code as Chromium's camera."""

from random import Random

import pytest
import segno
from playwright.sync_api import expect

from tableside.games.colonist import plugin
from tableside.site import node
from tableside.storage.moving import backup
from tests.browser.test_access import AXE, VIOLATIONS
from tests.support.chromium import launch_options, until

ELSEWHERE = "https://another.example/dice/"
CALL = f"{ELSEWHERE}#call?game=check&skill=shooting&label=Ambush"
WIDTH, HEIGHT = 1920, 1440

NOTE_STREAMS = """globalThis.streams = [];
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = async (wanted) =>
        streams[streams.push(await open(wanted)) - 1];"""
IS_FILMING = "streams.some((each) => each.active)"
PLAIN_HTTP = """delete Navigator.prototype.mediaDevices;
    Object.defineProperty(window, "isSecureContext", {value: false})"""
HIDE = """Object.defineProperty(document, "hidden", {value: true, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
    delete document.hidden;
    document.dispatchEvent(new Event("visibilitychange"))"""


def film(text, share=2 / 3):
    """One grey Y4M frame with this text's code in its middle, across this share of its height."""
    code = segno.make_qr(text, mask=3)
    scale = int(HEIGHT * share) // code.symbol_size()[0]
    rows = [bytes(30 if dark else 220 for dark in row) for row in code.matrix_iter(scale)]
    picture = b"".join(row.center(WIDTH, b"\x80") for row in rows)
    above = b"\x80" * WIDTH * ((HEIGHT - len(rows)) // 2)
    header = f"YUV4MPEG2 W{WIDTH} H{HEIGHT} F10:1 Ip A1:1 C420jpeg\nFRAME\n".encode()
    return header + (above + picture).ljust(WIDTH * HEIGHT * 3 // 2, b"\x80")


@pytest.fixture(scope="module")
def camera(tmp_path_factory):
    """The file that the camera plays. Chromium reads it anew each time that the camera starts."""
    path = tmp_path_factory.mktemp("camera") / "code.y4m"
    path.write_bytes(film("nothing yet"))
    return path


@pytest.fixture(scope="module")
def browser(playwright, camera):
    flags = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={camera}"]
    browser = playwright.chromium.launch(**launch_options(), args=flags)
    yield browser
    browser.close()


def test_a_character_and_a_call_are_scanned_offline(new_phone, pages, camera):
    pages.cache_control = "no-store"
    axe = (node.install(AXE) / "axe-core/axe.min.js").read_text("utf-8")
    phone = new_phone(offline=True, script=f"{axe};{NOTE_STREAMS}", permissions=["camera"])
    phone.start("#menu").says("Ready for offline use")
    pages.is_down = True
    phone.reload().tap("Scanner")
    assert phone.page.evaluate(VIOLATIONS, {}) == []
    assert phone.page.evaluate("streams.length") == 0

    camera.write_bytes(film("https://another.example/prize#import"))
    phone.tap("Scan a code").says("not a Tableside call", "#alert")
    assert phone.page.url == f"{pages.url}#scan"
    assert phone.page.evaluate(VIOLATIONS, {}) == []
    until(phone.tap("Stop the camera").page, f"!{IS_FILMING}")

    camera.write_bytes(film(f"{ELSEWHERE}{backup.to_link(plugin.sample().but(name='Marla'))}"))
    phone.tap("Scan a code").says("Marla is new", "#preview").tap("Import").says("Imported")
    until(phone.page, f"!{IS_FILMING}")

    camera.write_bytes(film(CALL))
    phone.open("#import").tap("Scanner").tap("Scan a code").says("Ambush", "#notice")
    assert phone.page.url.startswith(f"{pages.url}#call?")
    assert phone.roll().hook("who") == "Marla"
    assert not phone.page.evaluate(IS_FILMING)


def test_the_decoder_and_the_camera_wait_for_a_tap_and_stop_with_the_page(new_phone, pages, camera):
    camera.write_bytes(film("a shopping list"))
    phone = new_phone(script=NOTE_STREAMS, permissions=["camera"]).start("#scan")
    assert not any("scanner" in name for name in pages.requests)
    until(phone.tap("Scan a code").page, IS_FILMING)
    assert any("scanner" in name for name in pages.requests)
    assert not phone.page.evaluate(f"{HIDE}; {IS_FILMING}")

    until(phone.idle().tap("Scan a code").page, IS_FILMING)
    until(phone.open("#menu").page, f"!{IS_FILMING}")
    phone.page.go_back()
    expect(phone.button("Scan a code")).to_be_visible()
    assert phone.page.evaluate("streams.length") == 2


NOTE_REQUEST = """const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = (wanted) => {
        globalThis.askedDuring = window.event?.type ?? "no event";
        return open(wanted);
    };"""


def test_the_camera_is_asked_for_inside_the_tap_and_reads_a_small_code(new_phone, camera):
    """The code is a quarter of the picture's width, as a phone's is from 15 cm."""
    sheet = plugin.sample().but(name="Marla", notes=Random(1).randbytes(250).hex())
    camera.write_bytes(film(f"{ELSEWHERE}{backup.to_link(sheet)}", share=1 / 3))
    phone = new_phone(script=NOTE_REQUEST, permissions=["camera"]).start("#scan")
    phone.tap("Scan a code").says("Marla is new", "#preview")
    assert phone.page.evaluate("askedDuring") in ("click", "touchend")


def failing(name):
    return f"""navigator.mediaDevices.getUserMedia = async () => {{
        throw new DOMException("", "{name}");
    }}"""


@pytest.mark.parametrize(
    ("script", "message"),
    [
        (failing("NotAllowedError"), "The camera was refused"),
        (failing("NotFoundError"), "No camera was found"),
        (PLAIN_HTTP, "https://"),
    ],
    ids=["refused", "missing", "plain HTTP"],
)
def test_without_a_camera_the_link_is_pasted(new_phone, script, message):
    phone = new_phone(script=script).start("#scan").tap("Scan a code").says(message, "#alert")
    phone("textarea").fill(CALL)
    phone.tap("Open what I pasted").says("Ambush", "#notice")


def test_the_decoder_is_in_the_licences(site):
    assert "== qr ==" in (site / "licences.txt").read_text("utf-8")
