"""The browser's database, and the files that go in and out."""
