"""Attacks, injuries, rounds and tending."""
