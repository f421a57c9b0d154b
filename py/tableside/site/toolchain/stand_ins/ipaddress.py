"""`urllib.parse` wants this only to check a bracketed host, and the app never splits a URL."""
