"""What the browser's history keeps of the player's own form, for Back and for a reload."""

from collections.abc import Mapping

from tableside.play import journal
from tableside.play.state import GAMES, App
from tableside.rules.colonist import Check, CheckResult
from tableside.rules.woin import Pool, PoolResult
from tableside.table import lending, links
from tableside.table.links import Setup


def about_form(app: App) -> dict[str, object]:
    """What a link leaves out: whose numbers the form holds, and where they came from."""
    table, desk = app.table, app.table.desk
    if app.screen == "pool":
        is_lent = lending.is_lent(table)
        return {
            "who": table.adventurer.id,
            "named": desk.named,
            "called": desk.called,
            "lent": is_lent,
        }
    return {"who": table.colonist.id} if app.screen in GAMES else {}


def of(app: App) -> str:
    return str(links.to_setup(app._replace(fixing=None).form, **about_form(app)))


def restored(app: App, setup: Setup, keys: Mapping[str, str]) -> App:
    """The form as it was, with the character that it was filled from."""
    who = keys.get("who", "")
    if who in app.table.records and who != app.character.id:
        kind = CheckResult if isinstance(setup, Check) else PoolResult
        app = app._replace(table=app.table.choosing(app.screen, who))
        app = journal.showing_last(app, who, kind)
    elif setup == app.form:
        return app
    if isinstance(setup, Pool):
        lent = setup if "lent" in keys else Pool()
        app = app.on_desk(lent=lent, named=keys.get("named", ""), called="called" in keys)
    return app.owning(setup)
