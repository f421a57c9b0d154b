"""The check, from a seat's choices to the steps that follow the throw."""
