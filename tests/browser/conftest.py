from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.chromium import HAS_SNAPSHOT, PHONE, launch_options, until
from tests.support.pages import SUB_PATH, Pages
from tests.support.phone import Phone

# Only a failing test waits this long, and a busy machine needs the room.
PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)


def pytest_configure(config):
    config.addinivalue_line("markers", "repeat_visit: `phone` has the app installed, and no data")


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright):
    browser = playwright.chromium.launch(**launch_options())
    yield browser
    browser.close()


@pytest.fixture
def pages(site):
    with Pages(site) as pages:
        yield pages


@pytest.fixture
def errors():
    """Console errors, and requests to other hosts. A test that expects some clears them."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def new_phone(playwright, browser, pages, errors):
    """Opens a phone: a fresh one, one with a `profile` on disk, or a tab `beside` another."""
    with ExitStack() as stack:

        def new_phone(*, profile=None, beside=None, offline=False, script=None, **options):
            # Saving the site for offline use takes seconds, so only tests about that do it.
            options = PHONE | {"service_workers": "allow" if offline else "block"} | options
            if beside:
                context = beside.page.context
            elif profile:
                context = playwright.chromium.launch_persistent_context(
                    profile, **launch_options(), **options
                )
            else:
                context = browser.new_context(**options)
            if not beside:
                stack.callback(context.close)
            context.set_default_timeout(PATIENCE_MS)
            page = context.new_page()
            if script:
                page.add_init_script(script)
            return Phone(page, beside.url if beside else pages.url, errors)

        yield new_phone


@pytest.fixture(scope="session")
def installed_app(browser, site):
    """A browser that holds the app and its snapshot, and the app's address."""
    with Pages(site) as pages, browser.new_context(**PHONE) as context:
        context.set_default_timeout(PATIENCE_MS)
        with Phone(context.new_page(), pages.url, []).start().page as page:
            until(page, HAS_SNAPSHOT)
        yield context, pages.url


@pytest.fixture
def returning_phone(installed_app, errors):
    """It starts several times faster than a new one."""
    context, url = installed_app
    page = context.new_page()
    data = {"origin": url.removesuffix(SUB_PATH), "storageTypes": "indexeddb,local_storage"}
    context.new_cdp_session(page).send("Storage.clearDataForOrigin", data)
    yield Phone(page, url, errors)
    for each in context.pages:
        each.close()


@pytest.fixture
def phone(request, new_phone):
    if request.node.get_closest_marker("repeat_visit"):
        return request.getfixturevalue("returning_phone").start()
    return new_phone().start()
