"""Works out what the rules say of each tap. Nothing in this package imports the app."""
