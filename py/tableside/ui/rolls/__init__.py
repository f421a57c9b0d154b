"""The roll screen, and the kinds of roll that all games share."""
