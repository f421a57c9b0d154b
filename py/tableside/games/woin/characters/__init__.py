"""Characters and monsters: their sheets, conditions, LUC and rest."""
