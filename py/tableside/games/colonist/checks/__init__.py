"""The check, from a seat's choices to its second thoughts."""
