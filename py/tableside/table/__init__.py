"""What a table keeps and sends: characters, the log, links and the saved format. Pure."""
