"""Changing the form on screen."""

from tableside.play.dispatch import command
from tableside.play.state import App
from tableside.rules.colonist import Check
from tableside.rules.fields import Described, Whole
from tableside.rules.woin import Modifier, Pool
from tableside.table.links import TABLE_RULES

TIMES = Whole("The count of a modifier", 0, 10)


@command
def change(app: App, name: str, value: str) -> App:
    app = app.with_form(app.form.updated({name: value}))
    if name in TABLE_RULES and not app.fixing:
        app = app.put(app.table.settings.updated({name: value}))
    return app


@command
def setting(app: App, name: str, value: str) -> App:
    app = app.put(app.table.settings.updated({name: value}))
    return (
        app.on_desk(pool=app.table.desk.pool.updated({name: value})) if name in TABLE_RULES else app
    )


@command
def modifier(app: App, name: str, count: str) -> App:
    pool = app.form_as(Pool)
    others = [each for each in pool.modifiers if each != name]
    return app.with_form(pool.but(modifiers=others + [Modifier(name)] * TIMES.read(count)))


@command
def panel(app: App, name: str = "") -> App:
    """Open a panel in place of the fields, or close the one that is open."""
    return app._replace(panel="" if name == app.panel else name)


@command
def dismiss(app: App) -> App:
    return app._replace(notice=None)


def situation(form: Described) -> dict[str, object]:
    """The fields that belong to one roll, where they are set."""
    names = getattr(form, "SITUATION", ())
    return {name: value for name in names if (value := getattr(form, name)) != form.default(name)}


def cleared(app: App) -> App:
    """The form after a roll: the player's own, and without that roll's situation."""
    form = app.form
    if not (spent := situation(form)):
        return app.owning(form) if app.linked else app
    if isinstance(form, Check | Pool):
        app = app.on_desk(**{f"cleared_{app.screen}": form})
    return app.owning(form.updated({name: form.default(name) for name in spent}))


def last_situation(app: App) -> dict[str, object]:
    desk = app.table.desk
    return situation(desk.cleared_check if app.screen == "check" else desk.cleared_pool)


@command
def again(app: App) -> App:
    return app.with_form(app.form.updated(last_situation(app)))
