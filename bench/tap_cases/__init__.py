"""The actions to time. Each case plays on for as long as it is asked, and yields its times."""

from bench.tap_cases import colonist, pool, shared

CASES = [*colonist.CASES, *pool.CASES, *shared.CASES]
