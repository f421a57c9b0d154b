"""Initiative, turns and damage."""
