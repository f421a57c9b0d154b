"""The colony: its stockpile, its projects and its days."""
