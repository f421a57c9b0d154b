"""Colonists and enemies: their sheets, traits, conditions and gear."""
