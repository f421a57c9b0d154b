"""Reading a character from pasted text. `reader.read` is the way in, and nothing here draws."""
