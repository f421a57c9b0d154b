"""`importlib.abc` wants this package only for old aliases. It would load pathlib and tempfile."""

from types import SimpleNamespace

abc = SimpleNamespace(__all__=())
