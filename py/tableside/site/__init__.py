"""Building and serving the site. None of this is sent to a phone."""
