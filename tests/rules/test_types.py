"""The public setups as a type checker sees them."""

import doctest
import re
from pathlib import Path

import pytest
from mypy import api

from tableside import Check, Dice
from tableside.rules import plain, woin
from tableside.rules.colonist import PanicCheck, StressRelief
from tableside.rules.colonist import typed as colonist_inputs
from tableside.rules.colonist.fights import Healing
from tableside.rules.woin import typed as woin_inputs
from tableside.rules.woin.damage import DamageInputs

ROOT = Path(__file__).parents[2]
MISTAKES = [
    "Check().but(edgez=1)",
    "Check(skil='social')",
    "Check(edges=[1])",
    "Pool().but(luc=1)",
    "Dice(roll='d6')",
]


@pytest.mark.parametrize(
    ("setup", "inputs"),
    [
        (Check, colonist_inputs.CheckInputs),
        (PanicCheck, colonist_inputs.StressInputs),
        (StressRelief, colonist_inputs.StressInputs),
        (Healing, colonist_inputs.HealingInputs),
        (Dice, plain.DiceInputs),
        (woin.Pool, woin_inputs.PoolInputs),
        (woin.Damage, DamageInputs),
        (woin.Opposed, woin_inputs.OpposedInputs),
        (woin.ExtendedTask, woin_inputs.ExtendedTaskInputs),
        (woin.Countdown, woin_inputs.CountdownInputs),
        (woin.GroupCheck, woin_inputs.GroupCheckInputs),
    ],
)
def test_the_typed_inputs_are_the_declared_fields(setup, inputs):
    assert inputs.__optional_keys__ == set(setup.model_fields())


def examples(page):
    text = (ROOT / page).read_text("utf-8")
    return "".join(each.source for each in doctest.DocTestParser().get_examples(text))


def test_mypy_passes_the_documented_calls_and_refuses_mistakes(tmp_path, monkeypatch):
    files = {
        "readme.py": examples("README.md"),
        "manual.py": examples("docs/api.md"),
        "mistakes.py": "\n".join(["from tableside import Check, Dice, Pool", *MISTAKES]),
    }
    for name, source in files.items():
        assert source
        (tmp_path / name).write_text(source, "utf-8")
    monkeypatch.chdir(ROOT)
    report, *_ = api.run([str(tmp_path / name) for name in files])
    refused = set(re.findall(r"(\w+\.py):(\d+): error", report))
    assert refused == {("mistakes.py", str(at + 2)) for at in range(len(MISTAKES))}, report
