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
        (12, 5, MET),
        (12, 9, WITHIN_NOISE),
        (12, 10, MISSED),
    ],
)
def test_a_median(size, slow, verdict):
    assert report.median_at_most(50, samples(size, slow)) == verdict
    assert report.median_at_least(50, samples(size, size - slow)) == verdict


@pytest.mark.parametrize(("slow", "verdict"), [(0, MET), (2, WITHIN_NOISE), (3, MISSED)])
def test_a_95th_percentile(slow, verdict):
    assert report.percentile_95_at_most(100, samples(12, slow)) == verdict


def test_only_a_miss_fails_the_run(capsys):
    rows = [("Roll", MET), ("Push", WITHIN_NOISE), ("Undo", report.worst(MISSED, MET))]
    assert report.table("Taps", ("Action", "Verdict"), rows) == ["Undo"]
    assert "| Action | Verdict |\n|---|---|\n| Roll | met |\n" in capsys.readouterr().out
