"""Runs before any other import. The app turns the collector on again once it answers taps."""

import gc

# Nearly all that a start makes is kept, so collecting then finds nothing.
gc.disable()
