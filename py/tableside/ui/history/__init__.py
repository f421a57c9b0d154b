"""The log and the pages that are drawn from it."""
