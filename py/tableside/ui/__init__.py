"""State in, HTML out. Pure, so the build pre-renders the forms with the same code."""
