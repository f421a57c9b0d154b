"""Questions that are put to the whole log."""
