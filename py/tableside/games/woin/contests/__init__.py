"""Rolls with several sides or several rounds."""
