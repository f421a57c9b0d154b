"""Text that comes from outside: links, pasted messages, markup and dates."""
