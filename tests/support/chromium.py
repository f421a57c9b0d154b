"""How the tests and the benchmarks start Chromium."""

import shutil

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
SMALL = {"width": 320, "height": 568}
READY = "html[data-ready]"
HAS_SNAPSHOT = """async () => {
    const name = (await caches.keys()).find((name) => name.endsWith(":snapshot"));
    return Boolean(name) && (await (await caches.open(name)).keys()).length > 0;
}"""


def launch_options():
    """Chromium on PATH, else the one that Playwright downloaded."""
    found = shutil.which("chromium")
    return {"executable_path": found} if found else {"channel": "chromium"}


def until(page, script, seconds=60):
    """Poll from outside, since the page's security policy forbids Playwright's own polling."""
    for _ in range(seconds * 20):
        if value := page.evaluate(script):
            return value
        page.wait_for_timeout(50)
    raise TimeoutError(script)
