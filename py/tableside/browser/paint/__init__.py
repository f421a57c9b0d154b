"""Changes the document."""
