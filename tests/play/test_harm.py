"""Damage and healing that are called across the table."""

import pytest


@pytest.mark.parametrize(
    "typed", ["9", "9 damage", "9 HP", "9hp", " 9 Dmg. ", "9 health", "9 points of damage!"]
)
def test_an_amount_may_be_typed_with_its_unit(ada, typed):
    full = ada.sheet().hp
    assert ada.tap("Stress").hand_in(typed, "Take damage").sheet().hp == full - 9
    assert ada.tap("Stress").hand_in(typed, "Heal").sheet().hp == full


@pytest.mark.parametrize("typed", ["damage", "2d6", "2d6 damage", "9 or 10 HP", "9k", "-9 HP"])
def test_anything_else_is_refused_as_it_was_typed(ada, typed):
    ada.tap("Stress").hand_in(typed, "Take damage")
    assert (f"from 0 to 9999, not “{typed}”" in ada.alert, ada.table.log) == (True, {})
