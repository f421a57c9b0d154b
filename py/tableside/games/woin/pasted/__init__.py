"""Pasted characters. `reader` reads the text, and `pasting` previews what was read."""
