"""The worked examples: each has a link, and what it must give."""

import json
from pathlib import Path

import pytest

DATA = Path(__file__).parents[1] / "data"

CASES = [
    pytest.param(case, id=case["name"])
    for game in ("colonist", "woin")
    for cases in json.loads((DATA / f"{game}.json").read_bytes()).values()
    for case in cases
]
