from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.chromium import PHONE, launch_options
from tests.support.pages import Pages
from tests.support.phone import Phone

# Only a failing test waits this long, and a busy machine needs the room.
PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)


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
            stack.callback(context.close)
            context.set_default_timeout(PATIENCE_MS)
            page = context.new_page()
            if script:
                page.add_init_script(script)
            return Phone(page, pages.url, errors)

        yield new_phone


@pytest.fixture
def phone(new_phone):
    return new_phone().start()
