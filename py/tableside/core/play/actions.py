"""Binds controls to functions.

Calling an action gives the text for a control, and mypy checks the arguments against the function:

    @command
    def push(app: App, entry: str) -> App: ...

    button(push(entry.id), "Push")   # data-do="<its module>.push 01a2…"

`push.run` is the function itself.
"""

from collections.abc import Callable
from importlib import import_module
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from tableside.core.model.state import App, Control

P = ParamSpec("P")
F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")

_PACKAGE = "tableside."
# Spaces part the arguments, so this stands for one inside an argument.
_SPACE = "␣"


class Action(Generic[P, F]):
    def __init__(self, function: F) -> None:
        self.run = function
        self.name = f"{function.__module__.removeprefix(_PACKAGE)}.{function.__name__}"

    def __call__(self, *arguments: P.args, **named: P.kwargs) -> Control:
        if named:
            raise TypeError(f"A control for {self.name} takes its arguments by position.")
        return Control(
            " ".join((self.name, *(str(each).replace(" ", _SPACE) for each in arguments)))
        )


class Command(Action[P, F]):
    """Turns one state into the next."""


class Panel(Action[P, F]):
    """Draws a panel. Its control opens the panel, or closes it again."""


class BrowserAction(Action[P, F]):
    """Asks the browser for something outside the page, such as the clipboard."""


def command(
    function: Callable[Concatenate[App, P], App],
) -> Command[P, Callable[Concatenate[App, P], App]]:
    """A command for a button."""
    return Command(function)


def field_command(
    function: Callable[Concatenate[App, str, P], App],
) -> Command[P, Callable[Concatenate[App, str, P], App]]:
    """A command for a field, which is handed the field's value first."""
    return Command(function)


def panel(function: Callable[Concatenate[App, P], T]) -> Panel[P, Callable[Concatenate[App, P], T]]:
    return Panel(function)


def browser_action(
    function: Callable[Concatenate[App, P], T],
) -> BrowserAction[P, Callable[Concatenate[App, P], T]]:
    return BrowserAction(function)


def find(control: Control) -> tuple[Action[..., Any], list[str]]:
    """The action that a control names, and its arguments. Its module loads on first use."""
    name, *arguments = control.split(" ")
    module, _, function = name.rpartition(".")
    action = getattr(import_module(_PACKAGE + module), function)
    if not isinstance(action, Action):
        raise TypeError(f"{name} is not an action.")
    return action, [each.replace(_SPACE, " ") for each in arguments]
