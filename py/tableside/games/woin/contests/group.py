"""Group checks at the table."""

from collections.abc import Iterable, Mapping, Sequence

from tableside.core.model.characters import Character
from tableside.core.model.contexts import Context
from tableside.core.model.facts import Move
from tableside.core.model.state import App, Intent
from tableside.core.model.table import Table, expect
from tableside.core.play import forms
from tableside.core.play.actions import command, field_command, panel
from tableside.core.play.kinds import Card, Fixable
from tableside.games.woin.characters import luck
from tableside.games.woin.characters.sheet import Adventurer
from tableside.games.woin.contests import party
from tableside.games.woin.contests.members import role, targets_of, throwers_of
from tableside.games.woin.pools import pool_fields
from tableside.games.woin.pools.against import Party
from tableside.games.woin.pools.picks import pool_of
from tableside.games.woin.pools.pool_kind import faces_of
from tableside.games.woin.pools.seat import PoolForm, PoolSeat, pool_form
from tableside.games.woin.pools.table_rules import rules_for
from tableside.rules.dice import Source, Verdict
from tableside.rules.fields import Flag
from tableside.rules.woin import GroupCheck
from tableside.rules.woin.group import GroupResult
from tableside.rules.words import counted
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import button, form_number, row, stepper, text, toggle
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Group, Part, Region
from tableside.ui.rolls import forecast
from tableside.ui.rolls.keypad import enter_button, number_panel
from tableside.ui.rolls.kinds import KindOnScreen, lead


def _listed(numbers: Iterable[object]) -> str:
    return ", ".join(map(str, numbers))


def _party(form: PoolForm) -> Party:
    return expect(Party, expect(PoolSeat, form.seat).opposition)


def _target(form: PoolForm) -> Node:
    check = expect(GroupCheck, form.setup)
    return form_number(form, "target", check.scale.name_of(check.target) or "Target")


def _others(form: PoolForm, pools: Iterable[int], label: str) -> tuple[Node, Node]:
    totals = expect(GroupCheck, form.setup).totals
    return (
        text(forms.change(form.id, "pools"), label, _listed(pools), "such as 5, 4, 3"),
        button(totals_panel(form.id), "Totals called out", _listed(totals) or "none"),
    )


@panel
def totals_panel(app: App, key: str) -> Group:
    totals = expect(GroupCheck, pool_form(app, key).setup).totals
    return number_panel(
        app,
        f"Totals called out: {_listed(totals) or 'none'}",
        button(clear_totals(key), "Clear them"),
        enter_button(add_total(key), "Add", "primary"),
    )


@field_command
def add_total(app: App, value: str, key: str) -> App:
    totals = expect(GroupCheck, pool_form(app, key).setup).totals
    return forms.changed(app, key, totals=(*totals, value))


@command
def clear_totals(app: App, key: str) -> App:
    return forms.changed(app, key, totals=())


class _Group(
    Fixable[GroupCheck, GroupResult, Adventurer, Context, PoolSeat],
    KindOnScreen[GroupCheck, GroupResult, Adventurer, Context, PoolSeat],
):
    name = "group"
    setup_type = GroupCheck
    always = ("target", "ties")
    situation = GroupCheck.SITUATION
    invitation = "Everyone rolls, and more than half must succeed."

    def blank(self, app: App) -> GroupCheck:
        return GroupCheck(pools=(3, 3, 3)).updated(rules_for(app.table, GroupCheck))

    def card(self, setup: GroupCheck, result: GroupResult) -> Card:
        dice = tuple(
            face
            for at, throw in enumerate(result.throws)
            for face in faces_of(throw, "theirs" if at % 2 else "")
        )
        working = f"{_listed(setup.with_names(result.totals))} against {setup.target}"
        needed = f"{setup.majority} had to succeed"
        return Card(
            result.verdict,
            result.total,
            dice,
            working,
            result.outcome,
            needed,
            remarks=result.notes,
        )

    def fix(self, earlier: Sequence[GroupResult], setup: GroupCheck, source: Source) -> GroupResult:
        return earlier[0].fix(setup, source)

    def prepared(
        self, app: App, form: PoolForm, intent: Intent[GroupCheck, Adventurer]
    ) -> tuple[App, Intent[GroupCheck, Adventurer]]:
        if form.seat is None:
            return app, intent
        members = party.members(app.table, _party(form), expect(Adventurer, form.sheet))
        return app, intent._replace(targets=targets_of(members))

    def throwers(
        self, table: Table, intent: Intent[GroupCheck, Adventurer]
    ) -> Mapping[str, Character | None]:
        return throwers_of(table, intent.targets, intent.setup.dice_sets)

    def costs(self, table: Table, intent: Intent[GroupCheck, Adventurer]) -> Iterable[Move]:
        for at, dice in enumerate(intent.setup.luck):
            yield from luck.spent(table, intent.targets.get(role(at), ""), dice)

    def fields(self, app: App, form: PoolForm) -> Iterable[Region]:
        check = expect(GroupCheck, form.setup)
        dice = text(
            forms.change(form.id, "luck"), "Each member’s LUC", _listed(check.luck), "such as 0, 1"
        )
        return (
            frame.field_row("members", *_others(form, check.pools, "Each member’s d6")),
            frame.field_row("group-target", _target(form), dice),
        )

    def forecast(self, app: App, form: PoolForm) -> Group:
        check = expect(GroupCheck, form.setup)
        sides = _listed((*check.with_names(check.dice_sets), *check.totals)) or "Nobody"
        sentence = forecast.phrase(
            f"{lead(app)}{sides} against {check.target}: {check.majority} must succeed",
            pool_fields.caveats(app, form),
        )
        names = {Verdict.FAILURE: "The group fails", Verdict.SUCCESS: "It succeeds"}
        return forecast.forecast(forecast.sentence(sentence), forecast.bar(check.odds(), names))


GROUP = _Group()


def seat_row(form: PoolForm) -> Part:
    members = counted(expect(GroupCheck, form.setup).members, "member")
    return frame.field_row("contest", _target(form), button(members_panel(form.id), members))


@panel
def members_panel(app: App, key: str) -> Group:
    form = pool_form(app, key)
    chosen, sheet, pool = _party(form), expect(Adventurer, form.sheet), pool_of(app, form)
    picked, rows = expect(PoolSeat, form.seat).named_check(sheet), []
    for member in party.allies(app.table, sheet):
        own = party.member_pool(chosen, sheet, picked, pool, member)
        takes_part = member.id not in chosen.left_out
        spend = (
            luck.set_luck(key, "luck") if member.id == sheet.id else set_member_luck(key, member.id)
        )
        rows.append(
            row(
                toggle(set_member(key, member.id), member.title, takes_part, f"{own.size}d6"),
                stepper(spend, f"LUC for {member.title}", own.luck, 0, member.luck_to_spend),
            )
        )
    others = row(*_others(form, chosen.pools, "Others’ d6"))
    return frame.panel("Who rolls", frame.panel_body(rows, others), tall=True)


@field_command
def set_member(app: App, value: str, form: str, who: str) -> App:
    left_out = set(_party(pool_form(app, form)).left_out)
    if Flag("Rolls").read(value):
        left_out.discard(who)
    else:
        left_out.add(who)
    return forms.changed(app, form, left_out=sorted(left_out))


@field_command
def set_member_luck(app: App, value: str, form: str, who: str) -> App:
    spent = _party(pool_form(app, form)).group_luck
    member = app.table.require(who, Adventurer)
    dice = luck.checked(value, member, member.luck_to_spend)
    return forms.changed(app, form, group_luck={**spent, who: dice})
