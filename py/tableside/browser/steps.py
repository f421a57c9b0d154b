"""How the parts of a tab change its state."""

from collections.abc import Awaitable, Callable
from typing import TypeAlias

from tableside.core.state import App

Step: TypeAlias = Callable[[App], App]
# Saves and paints a step, when its turn comes.
Take: TypeAlias = Callable[[Step], Awaitable[None]]
