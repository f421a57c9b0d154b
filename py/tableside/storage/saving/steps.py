"""How the parts of a tab change its state, and tell of their progress."""

from collections.abc import Callable
from typing import TypeAlias

from tableside.core.model.state import App

Update: TypeAlias = Callable[[App], App]
# Is told the share of some long work that is done, from 0 to 1.
OnProgress: TypeAlias = Callable[[float], None]
