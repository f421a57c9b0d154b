"""Fills index.html with the pre-rendered forms, the inline loader and its security policy."""

import base64
import hashlib
import json
import re
from collections.abc import Iterable, Mapping

from tableside.core.model.screens import Page
from tableside.core.model.state import App
from tableside.games import GAMES
from tableside.ui.drawing import frame
from tableside.ui.drawing import html as h
from tableside.ui.drawing.html import Element
from tableside.ui.screens import render

_SLOT = re.compile(r"<!-- build:(\w+) -->.*?<!-- /build -->", re.DOTALL)


def integrity(data: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(data).digest()).decode()


def _policy(style: str, script: str) -> str:
    return "; ".join(
        (
            "default-src 'none'",
            f"script-src 'self' 'wasm-unsafe-eval' '{integrity(script.encode())}'",
            f"style-src '{integrity(style.encode())}'",
            "connect-src 'self'",
            "img-src 'self'",
            "manifest-src 'self'",
            "worker-src 'self'",
            "base-uri 'none'",
            "form-action 'none'",
        )
    )


def _forms() -> list[h.Node]:
    """Each game's form as a newcomer first sees it, and a bare frame for every other screen."""
    screens = {game.key: render(App(GAMES, game)) for game in GAMES.all}
    screens["other"] = frame.page(App(GAMES, GAMES.all[0], screen=Page("other")), "Tableside")
    return [h.template(data_screen=name)[Element(each.html)] for name, each in screens.items()]


def fill(
    template: str,
    *,
    style: str,
    script: str,
    main: str,
    config: Mapping[str, object],
    build: Mapping[str, object],
    modules: Iterable[str],
) -> str:
    slots: dict[str, h.Node] = {
        "policy": h.meta(http_equiv="Content-Security-Policy", content=_policy(style, script)),
        "head": [
            h.style[Element(style)],
            [h.link(rel="modulepreload", href=url) for url in modules],
        ],
        "body": [
            h.progress("#progress", value=0, aria_label="Loading the dice engine"),
            h.main("#app"),
            _forms(),
            h.p("#toast", role="status"),
            h.script(type="py", config=json.dumps(config))[Element(main)],
            h.script("#build", type="application/json")[Element(json.dumps(build))],
            h.script[Element(script)],
        ],
    }
    return _SLOT.sub(lambda slot: h.render(slots[slot[1]]), template)
