"""Fills index.html with the pre-rendered forms, the inline loader and its security policy."""

import base64
import hashlib
import json
import re
from collections.abc import Iterable, Mapping

import htpy as h
from markupsafe import Markup

from tableside.play import routes
from tableside.play.state import App
from tableside.views import frame
from tableside.views.screens import render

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
    check, pool = (Markup(render(routes.visit(App(), game)).html) for game in ("check", "pool"))
    other = Markup(frame.page(App(screen="other"), "Tableside", "#").html)
    return [check, h.template(data_screen="pool")[pool], h.template(data_screen="other")[other]]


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
            h.style[Markup(style)],
            [h.link(rel="modulepreload", href=url) for url in modules],
        ],
        "body": [
            h.progress("#progress", value=0, aria_label="Loading the dice engine"),
            _forms(),
            h.p("#toast", role="status"),
            h.script(type="py", config=json.dumps(config))[Markup(main)],
            h.script("#build", type="application/json")[Markup(json.dumps(build))],
            h.script[Markup(script)],
        ],
    }
    return _SLOT.sub(lambda slot: str(h.fragment[slots[slot[1]]]), template)
