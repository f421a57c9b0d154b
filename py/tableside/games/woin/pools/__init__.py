"""The pool, from a seat's choices to its result."""
