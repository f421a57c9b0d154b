"""What's OLD is NEW at the table."""
