"""Resolve Colonist checks and What's OLD is NEW dice pools, with exact odds."""

from tableside.rules.colonist import Check, CheckResult
from tableside.rules.fields import InputError
from tableside.rules.woin import Damage, Pool, PoolResult

__all__ = ["Check", "CheckResult", "Damage", "InputError", "Pool", "PoolResult"]
