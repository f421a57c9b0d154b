"""Each game's sheets, rolls and screens."""
