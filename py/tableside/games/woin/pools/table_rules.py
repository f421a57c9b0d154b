"""The optional rules that a table plays by."""

from tableside.core.model.records import ID, values_of
from tableside.core.model.table import Table
from tableside.core.model.versions import Versioned
from tableside.rules.fields import Flag, Model
from tableside.rules.woin.inputs import SCALE, TIES
from tableside.rules.woin.tables import Scale, Ties

RULES = ("scale", "ties", "gearmasters", "cinematic")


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
