"""Keeps a tab and its database in step."""
