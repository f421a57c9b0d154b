"""Stress, Inspiration and the end of a scene."""
