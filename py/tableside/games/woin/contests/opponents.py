"""The other side of an opposed check or a chase, where it has a sheet on this phone."""

from tableside.core.model.casts import playing
from tableside.core.model.records import ID, WORD
from tableside.core.model.table import Table
from tableside.games.woin.characters.sheet import Adventurer
from tableside.games.woin.pools.table_rules import rules_for
from tableside.rules.fields import Model
from tableside.rules.woin import Opposed, Pool, inputs


class OpponentPool(Model):
    """Whose pool the other side throws. The dice follow that sheet and its conditions."""

    who: str = ID.default("")
    # The id of a named check, or an attribute, which `skill` may go with.
    pick: str = WORD.default("")
    skill: str = ID.default("")

    def sheet(self, table: Table) -> Adventurer | None:
        return playing(table, self.who, Adventurer)

    def pool(self, table: Table) -> Pool | None:
        """None if nobody is picked, or if they have left play or have no dice for it."""
        if not (sheet := self.sheet(table)):
            return None
        if check := next((each for each in sheet.checks if each.id == self.pick), None):
            own = sheet.check_fields(check)
        elif attribute := inputs.ATTRIBUTE.parse(self.pick):
            own = sheet.attribute_fields(attribute) | sheet.skill_fields(self.skill)
        else:
            return None
        pool = sheet.pool(rules_for(table, Pool), own)
        return pool if pool.size else None

    def opposing(self, table: Table, setup: Opposed) -> Opposed:
        """The setup with this pool on the other side, if there is one."""
        pool = self.pool(table)
        return setup.but(against=pool.size) if pool else setup
