"""The `device.` controls: those that reach outside the page, and so cannot be pure commands."""

from collections.abc import Callable
from typing import TypeAlias

from pyodide.ffi import JsException

from tableside.browser import device
from tableside.browser.bridge import JsObject, loader
from tableside.browser.database import StorageError
from tableside.browser.keeper import Keeper
from tableside.play import transfer
from tableside.play.state import App, Notice, expect
from tableside.rules.colonist import Check
from tableside.rules.fields import InputError
from tableside.rules.woin import Pool
from tableside.table import backup, calls, links
from tableside.table.log import Entry

Step: TypeAlias = Callable[[App], App]


async def run(app: App, keeper: Keeper, control: str, value: JsObject) -> Step:
    """Do the errand, and return what it changes on screen."""
    name, _, argument = control.removeprefix("device.").partition(" ")
    try:
        if name == "open_file":
            data = await _read_file(value)
            return lambda app: transfer.open_file(app, data)
        notice = await _errand(app, keeper, name, argument)
    except InputError as error:
        message = str(error)
        return lambda app: app._replace(alert=message)
    except StorageError:
        return lambda app: app._replace(alert="Storage could not be read. Reload, and try again.")
    return lambda app: app._replace(alert="", notice=notice)


async def _errand(app: App, keeper: Keeper, name: str, argument: str) -> Notice | None:
    site = app.device.address
    match name:
        case "copy":
            return await device.copy(expect(Entry, app.table.log.get(argument)).line)
        case "copy_link":
            return await device.copy(site + argument)
        case "share":
            return await device.share(site + argument)
        case "share_call":
            # Read from the state, since the label may be newer than the button on screen.
            call = app.form if isinstance(app.form, Check) else app.form_as(Pool)
            return await device.share(f"{site}{calls.to_link(call)}")
        case "share_roll":
            return await device.share(
                site + expect(Entry, app.table.log.get(argument)).current.link
            )
        case "share_form":
            form = app.next_check if app.screen == "check" else app.form
            return await device.share(f"{site}{links.to_setup(form)}")
        case "export" | "copy_backup":
            return await _back_up(app, keeper, as_file=name == "export")
        case "rescue":
            device.download("unreadable", await keeper.raw())
        case "update":
            loader.takeUpdate()
    return None


async def _back_up(app: App, keeper: Keeper, *, as_file: bool) -> Notice:
    text, left_out = backup.write(await keeper.with_whole_log(app.table))
    if as_file:
        device.download("backup", text)
    notice = Notice("The backup is in your downloads.") if as_file else await device.copy(text)
    if left_out:
        return Notice(f"To fit, the backup leaves out the {left_out} oldest rolls. {notice.text}")
    return notice


async def _read_file(field: JsObject) -> bytes:
    if not (file := field.files.item(0)):
        raise InputError("No file was chosen.")
    try:
        backup.check_size(file.size)
        data: bytes = (await file.arrayBuffer()).to_bytes()
    except JsException:
        raise InputError("That file could not be read. Choose it again.") from None
    finally:
        # Otherwise choosing the same file again, once mended, would report no change.
        field.value = ""
    return data
