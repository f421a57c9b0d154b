"""The benchmark's rule for telling a miss from noise, as docs/performance.md states it."""

import pytest

from bench import report
from bench.report import MET, MISSED, WITHIN_NOISE


def samples(size, slow):
    return [200] * slow + [10] * (size - slow)


@pytest.mark.parametrize(
    ("size", "slow", "verdict"),
    [
        (5, 2, MET),
        (5, 4, WITHIN_NOISE),
        (5, 5, MISSED),
        (8, 6, WITHIN_NOISE),
        (8, 7, MISSED),
        (12, 5, MET),
        (12, 9, WITHIN_NOISE),
        (12, 10, MISSED),
    ],
)
def test_a_median(size, slow, verdict):
    assert report.median_at_most(50, samples(size, slow)) == verdict
    assert report.median_at_least(50, samples(size, size - slow)) == verdict


def test_only_a_miss_fails_the_run(capsys):
    rows = [("Roll", MET), ("Push", WITHIN_NOISE), ("Undo", MISSED)]
    assert report.table("Taps", ("Action", "Verdict"), rows) == ["Undo"]
    assert "| Action | Verdict |\n|---|---|\n| Roll | met |\n" in capsys.readouterr().out
