"""Stress and Inspiration, and the ends of scenes and days that settle them."""
