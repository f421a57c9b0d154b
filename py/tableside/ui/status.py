"""One character's panel: damage and healing that were called out, and the game's own counters."""

from collections.abc import Iterable

from tableside.core import forms, harm
from tableside.core.actions import field_command, panel
from tableside.core.characters import DEAD, HP, Character
from tableside.core.facts import Move
from tableside.core.harm import Harm
from tableside.core.kinds import Card
from tableside.core.ledger import Account
from tableside.core.state import App, Intent
from tableside.core.table import Table
from tableside.ui import frame
from tableside.ui.controls import (
    link,
    pairs,
    record_number,
    row,
    select,
    taking_button,
    toggle,
    waiting_field,
)
from tableside.ui.kinds import KindOnScreen
from tableside.ui.parts import parts_of
from tableside.ui.regions import Group, Part

_PIERCING = (
    (0, "None"),
    *((each, str(each)) for each in range(1, 11)),
    (harm.PIERCING.high, "All"),
)


@panel
def status(app: App, who: str, piercing: str) -> Group:
    sheet = app.sheet(who)
    edit = (
        None
        if sheet.is_nobody
        else frame.section("edit", "", link(f"#character?id={who}", "Open the sheet"))
    )
    return frame.panel(
        sheet.title,
        None if sheet.hp is None else _harm(sheet, piercing),
        *parts_of(app.games[sheet.GAME]).status(app, sheet),
        edit,
        tall=True,
    )


def _harm(sheet: Character, piercing: str) -> Part:
    field = f"called-{sheet.id}"
    return frame.section(
        "harm",
        "",
        row(
            waiting_field(field, "Amount called", numeric=True),
            taking_button(harm.take_damage(sheet.id, piercing), field, "Take damage"),
            taking_button(harm.heal(sheet.id), field, "Heal"),
        ),
        pairs(
            select(set_piercing(sheet.id), "Protection ignored", piercing, _PIERCING),
            record_number(sheet, HP, f"{sheet.hp_label} of {sheet.most_hp}"),
            (sheet.is_down or sheet.is_dead)
            and toggle(forms.declare(sheet.id, DEAD), "Dead", sheet.is_dead),
        ),
    )


@field_command
def set_piercing(app: App, value: str, who: str) -> App:
    return app._replace(panel=status(who, str(harm.PIERCING.read(value))))


class _Harm(KindOnScreen[Harm, Harm]):
    name = "harm"
    setup_type = Harm

    def card(self, setup: Harm, result: Harm) -> Card:
        working = f"{setup.called} called"
        if setup.stopped:
            working += f", {setup.stopped} stopped"
        card = Card("healed" if setup.healing else "damage", None, (), working)
        return card.with_amount(setup.total, "healed" if setup.healing else "damage taken")

    def retold(self, card: Card, result: Harm, account: Account) -> Card:
        if result.healing:
            return harm.as_healed(card, account)
        return card._replace(aftermath=(harm.aftermath(account),))

    def moves(self, table: Table, intent: Intent[Harm], result: Harm) -> Iterable[Move]:
        sheet = intent.roller
        return sheet.healed(result.total) if result.healing else sheet.hit(result.total)


HARM = _Harm()
