"""Keys for a desktop: Enter rolls, Escape closes, and digits work the pads."""

from pyscript import document

from tableside.browser.bridge import JsObject
from tableside.core.model.state import App
from tableside.core.play import keypad, real_dice


def handle(event: JsObject, app: App) -> None:
    """Press the button that a key stands for, if it is on screen."""
    if event.ctrlKey or event.metaKey or event.altKey or event.repeat:
        return
    # Enter on a button, a link or a field keeps its usual meaning.
    is_free_of_fields = not event.target.matches("textarea, select, input:not([type])")
    is_free = is_free_of_fields and not event.target.matches("button, a, summary")
    selector = _selector(
        getattr(event, "key", ""), app, is_free=is_free, is_free_of_fields=is_free_of_fields
    )
    if selector and (button := document.querySelector(selector)):
        event.preventDefault()
        button.click()


def _selector(key: str, app: App, *, is_free: bool, is_free_of_fields: bool) -> str:
    if key == "Escape":
        return "#panel-bar button, #cancel-fix"
    if app.dice_prompt and key in tuple("0123456789"):
        # A d10 shows its ten as 0.
        return (
            f'[data-do="{real_dice.digit(key)}"], [data-do="{real_dice.face(str(int(key) or 10))}"]'
        )
    if app.dice_prompt and key == "Backspace":
        return f'[data-do="{real_dice.back()}"]'
    if key in tuple("0123456789") and is_free_of_fields:
        return f'[data-do="{keypad.digit(key)}"]'
    if key == "Backspace" and is_free_of_fields:
        return f'[data-do="{keypad.erase()}"]'
    if key == "Enter" and is_free:
        return (
            f'[data-do="{real_dice.done()}"]'
            if app.dice_prompt
            else "#keyed-actions .primary, #roll, #apply-fix"
        )
    return ""
