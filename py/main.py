"""What the page runs."""

from tableside.browser.session import start

await start()
