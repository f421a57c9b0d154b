"""What a phone keeps and sends: the saved format, its migrations, backups and merging. Pure."""
