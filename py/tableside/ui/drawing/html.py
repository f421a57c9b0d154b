"""The types of the HTML that views return."""

from htpy import Node

__all__ = ["Node"]
