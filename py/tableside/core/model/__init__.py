"""What a phone keeps and a tab holds: records, their counts, the log and the state."""
