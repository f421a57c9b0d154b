"""The rules of both games: pure, and built on the standard library alone."""
