"""The other pages that all games share."""
