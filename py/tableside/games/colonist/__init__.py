"""The Colonist game at the table."""
