"""All that What's OLD is NEW, the pool game, provides. `ui/plugin.py` describes each hook."""

from collections.abc import Iterable

from tableside.core.model.conditions import End
from tableside.core.model.records import FrozenDict
from tableside.core.model.state import App
from tableside.core.play import cast, forms
from tableside.core.play.actions import command
from tableside.core.play.kinds import Form
from tableside.games.woin import reference
from tableside.games.woin.characters import conditions, luck, overview, rest, sheet_view, status
from tableside.games.woin.characters.sample import try_sample
from tableside.games.woin.characters.sheet import Adventurer
from tableside.games.woin.combat import fight, fight_view, turns
from tableside.games.woin.combat.damage import DAMAGE
from tableside.games.woin.combat.initiative import INITIATIVE_ROLL
from tableside.games.woin.contests.countdown import COUNTDOWN
from tableside.games.woin.contests.group import GROUP
from tableside.games.woin.contests.scored import OPPOSED, TASK
from tableside.games.woin.contests.trackers import RunningChase, RunningCountdown, RunningTask
from tableside.games.woin.pools import pool_fields, table_rules, target_list
from tableside.games.woin.pools.pool_view import POOL
from tableside.games.woin.pools.seat import PoolSeat
from tableside.games.woin.pools.table_rules import TableRules
from tableside.rules.woin import Pool
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import (
    button,
    form_number,
    link,
    pairs,
    row,
    select,
    text,
    toggle,
)
from tableside.ui.drawing.html import Element, Node
from tableside.ui.drawing.regions import Group, Region
from tableside.ui.plugin import Plugin


@command
def new_monster(app: App) -> App:
    return cast.create(app, Adventurer(monster=True))


def _paste_page(app: App) -> Group:
    # The reader compiles many patterns, so it loads only when there is something to paste.
    from tableside.games.woin.pasted import pasting

    return pasting.page(app)


class _Plugin(Plugin[Adventurer]):
    sheet_type = Adventurer
    seat_type = PoolSeat
    other_records = (TableRules, RunningTask, RunningChase, RunningCountdown)
    main_kind = POOL
    other_kinds = (DAMAGE, OPPOSED, TASK, GROUP, COUNTDOWN, INITIATIVE_ROLL, rest.REST)
    other_events = (turns.NEW_TURN, fight.ENDING, luck.REFILL, status.FIRST_AID)
    pages = FrozenDict({"paste": _paste_page})
    credit = (
        "This work includes material taken from the WOIN Rules Reference Document (WRRD) by EN "
        "Publishing and available at https://www.woinrules.com, based on the What's OLD is NEW "
        "(WOIN) game system available at https://www.woinrpg.com. The WRRD is licensed under the "
        "Creative Commons Attribution 4.0 International License available at "
        "https://creativecommons.org/licenses/by/4.0/legalcode."
    )

    def menu(self, app: App) -> Iterable[Region]:
        trackers = pairs(link("#countdown", "Countdowns"), link("#extended", "Extended tasks"))
        return frame.section("running", "", trackers), table_rules.section(app)

    def adders(self, app: App) -> Node:
        return pairs(
            button(cast.new_character(), "New character"),
            link("#paste", "Paste a character"),
            not app.cast and button(try_sample(), "Try a sample"),
        )

    def enemy_adders(self, app: App) -> Node:
        return pairs(button(new_monster(), "New monster"), link("#paste", "Paste a stat block"))

    def overview(self, app: App, sheet: Adventurer) -> Iterable[Region]:
        return overview.sections(app, sheet)

    def sheet_actions(self, app: App, sheet: Adventurer) -> Iterable[Node]:
        if sheet.is_hurt and sheet.endurance and not sheet.guest:
            yield button(rest.take(sheet.id), "Rest", f"heals {sheet.endurance}d6")
        if sheet.conditions_until(End.TURN, End.FIGHT) and not (
            sheet.guest or turns.order(app.table)
        ):
            yield button(fight.end(), "End the fight")

    def caption(self, sheet: Adventurer) -> str:
        if sheet.guest:
            return "On another phone"
        return "Monster" if sheet.monster else f"Grade {sheet.grade}"

    def sheet(self, app: App, sheet: Adventurer) -> Iterable[Region]:
        return sheet_view.fields(sheet)

    def status(self, app: App, sheet: Adventurer) -> Iterable[Region]:
        return status.sections(sheet)

    def condition_adder(self, app: App, sheet: Adventurer) -> Node:
        return conditions.adder(app, sheet)

    def round_in_words(self, app: App) -> str:
        return fight_view.round_in_words(app)

    def board_note(self, sheet: Adventurer) -> str:
        numbers = (each for each in sheet.fight_numbers if each != ("SOAK", 0))
        return " · ".join(f"{name}\u00a0{number}" for name, number in numbers)

    def board_button(self, app: App, sheet: Adventurer) -> Element | None:
        return fight_view.total_button(sheet)

    def board_tools(self, app: App) -> Iterable[Node]:
        return fight_view.board_tools(app)

    def call_fields(self, app: App, form: Form) -> Iterable[Region]:
        form = forms.form_of(app, form.id, Pool, Adventurer, PoolSeat)
        call = form.setup
        attributes = ((None, "Player’s choice"), *pool_fields.ATTRIBUTES)
        fields = pairs(
            select(forms.change(form.id, "uses"), "Attribute", call.uses, attributes),
            text(forms.change(form.id, "trained"), "Skill", call.trained, "None"),
            target_list.field(app, form, call),
            form_number(form, "extra", "Extra"),
            toggle(forms.change(form.id, "attack"), "Attack", call.attack),
        )
        label = row(text(forms.change(form.id, "label"), "Label", call.label, "What for"))
        return [frame.section("situation", "", fields, pool_fields.modifiers(form, call), label)]

    def reference(self, app: App) -> Iterable[Region]:
        return reference.page(app)

    def read_pasted(self, app: App, text: str) -> App | None:
        from tableside.games.woin.pasted import pasting

        return pasting.opened(app, text)


PLUGIN = _Plugin()
