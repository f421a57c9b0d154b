"""A phone that has seen a lot of play."""

from random import Random

from tableside.play import routes
from tableside.play.dispatch import perform
from tableside.play.state import App
from tableside.table import samples
from tableside.table.records import new_id
from tableside.table.table import Table


def long_campaign(characters, rolls):
    sheets = [(samples.colonist, samples.adventurer)[n % 2]() for n in range(characters)]
    table = Table().put(*(each.but(name=f"{each.name} {n}") for n, each in enumerate(sheets)))
    app, dice = App(table), Random(1)
    for link in ("#pool?attribute=10&skill=6&target=16", "#check?skill=mining&attribute=2") * 10:
        app = perform(routes.visit(app, link), "rolls.roll", source=dice)
    played, log = app.table.entries, dict(app.table.log)
    key = max(log)
    while len(log) < rolls:
        key = new_id(after=key)
        log[key] = played[len(log) % len(played)].but(id=key)
    return app.table._replace(log=log)
