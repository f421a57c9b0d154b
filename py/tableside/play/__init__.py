"""What each tap does: commands that turn one state of the app into the next. Pure."""
