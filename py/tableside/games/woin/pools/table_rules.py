"""The optional rules that a table plays by."""

from tableside.core.model.records import ID, values_of
from tableside.core.model.state import Answering, App
from tableside.core.model.table import Table
from tableside.core.model.versions import Versioned
from tableside.core.play.actions import command, field_command
from tableside.rules.fields import Flag, Model
from tableside.rules.woin.inputs import SCALE, TIES
from tableside.rules.woin.tables import Scale, Ties
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import Options, pairs, select, titled, toggle
from tableside.ui.drawing.regions import Part

RULES = ("scale", "ties", "gearmasters", "cinematic")
_TIES: Options = ((Ties.SUCCEED, "Succeeds"), (Ties.FAIL, "Fails"))


class TableRules(Versioned):
    KIND = "table-rules"
    IS_IMPLIED = True

    id: str = ID.default("pool-rules")
    scale: Scale = SCALE.default(Scale.ACCURATE)
    ties: Ties = TIES.default(Ties.SUCCEED)
    gearmasters: bool = Flag("Gearmasters").default(False)
    cinematic: bool = Flag("Cinematic Mode").default(False)


def rules_for(table: Table, setup: type[Model]) -> dict[str, object]:
    """Those of the table's rules that this kind of setup has."""
    rules = values_of(table.get(TableRules()), *RULES)
    return {name: rule for name, rule in rules.items() if name in setup.model_fields()}


def section(app: App) -> Part:
    rules = app.table.get(TableRules())
    fields = pairs(
        select(set_rule("scale"), "Benchmark scale", rules.scale, titled(Scale)),
        select(set_rule("ties"), "A tie", rules.ties, _TIES),
        toggle(set_rule("gearmasters"), "Gearmasters", rules.gearmasters, "gear passes the cap"),
        toggle(set_rule("cinematic"), "Cinematic Mode", rules.cinematic, "gear passes the skill"),
    )
    return frame.section("rules", "This table’s rules", fields)


@field_command
def set_rule(app: App, value: str, name: str) -> App:
    return app.put(app.table.get(TableRules()).but(**{name: value}))


@command
def keep_called_rules(app: App) -> App:
    """Make the call's table rules this phone's own."""
    rules = app.table.get(TableRules()).but(**values_of(app.in_mode(Answering).call, *RULES))
    return app.put(rules).with_undo(app, "These are now your table’s rules.")
