"""Group checks at the table."""

from collections.abc import Iterable, Mapping

from htpy import Node

from tableside.core import forms
from tableside.core.actions import field_command, panel
from tableside.core.characters import Seat
from tableside.core.counts import Move
from tableside.core.forms import Form
from tableside.core.kinds import Card, Rolled
from tableside.core.state import App, expect
from tableside.games.woin import contest_setups, luck
from tableside.games.woin.picks import pool_of
from tableside.games.woin.pool_kind import faces_of
from tableside.games.woin.sheet import Adventurer
from tableside.games.woin.table_rules import rules_for
from tableside.rules.dice import Verdict
from tableside.rules.fields import Flag
from tableside.rules.woin import GroupCheck
from tableside.rules.woin.group import GroupResult
from tableside.rules.words import counted
from tableside.ui import forecast, frame
from tableside.ui.controls import button, form_number, row, stepper, text, toggle
from tableside.ui.kinds import KindOnScreen, lead
from tableside.ui.regions import Group, Part, Region


def _listed(numbers: Iterable[int]) -> str:
    return ", ".join(map(str, numbers))


def _target(form: Form) -> Node:
    check = expect(GroupCheck, form.setup)
    return form_number(form, "target", check.scale.name_of(check.target) or "Target")


def _others(form: Form, pools: Iterable[int], label: str) -> tuple[Node, Node]:
    totals = expect(GroupCheck, form.setup).totals
    return (
        text(forms.change(form.id, "pools"), label, _listed(pools), "5, 4, 3"),
        text(forms.change(form.id, "totals"), "Totals called out", _listed(totals), "17, 12"),
    )


class _Group(KindOnScreen[GroupCheck, GroupResult]):
    name = "group"
    setup_type = GroupCheck
    always = ("target", "ties")
    situation = GroupCheck.SITUATION
    can_fix = True
    invitation = "Everyone rolls, and more than half must succeed."

    def blank(self, app: App) -> GroupCheck:
        return GroupCheck(pools=(3, 3, 3), **rules_for(app.table, GroupCheck))

    def card(self, setup: GroupCheck, result: GroupResult) -> Card:
        dice = tuple(
            face
            for at, throw in enumerate(result.throws)
            for face in faces_of(throw, "theirs" if at % 2 else "")
        )
        working = f"{_listed(result.totals)} against {setup.target}"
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

    def targets(self, app: App, form: Form) -> Mapping[str, str]:
        if form.seat is None:
            return {}
        members = contest_setups.members(app.table, form.seat, expect(Adventurer, form.sheet))
        return {f"member {at}": each.id for at, each in enumerate(members)}

    def moves(self, app: App, roll: Rolled[GroupCheck, GroupResult]) -> Iterable[Move]:
        for at, dice in enumerate(roll.setup.luck):
            yield from luck.spent(app, roll.targets.get(f"member {at}", ""), dice)

    def fields(self, app: App, form: Form) -> Iterable[Region]:
        check = expect(GroupCheck, form.setup)
        dice = text(forms.change(form.id, "luck"), "Each member’s LUC", _listed(check.luck), "0, 1")
        return (
            frame.field_row("members", *_others(form, check.pools, "Each member’s d6")),
            frame.field_row("group-target", _target(form), dice),
        )

    def forecast(self, app: App, form: Form) -> Group:
        check = expect(GroupCheck, form.setup)
        sides = ", ".join((*map(str, check.hands), *map(str, check.totals))) or "Nobody"
        sentence = f"{lead(app)}{sides} against {check.target}: {check.majority} must succeed"
        names = {Verdict.FAILURE: "The group fails", Verdict.SUCCESS: "It succeeds"}
        return forecast.forecast(forecast.sentence(sentence), forecast.bar(check.odds(), names))


GROUP = _Group()


def seat_row(form: Form) -> Part:
    members = counted(expect(GroupCheck, form.setup).members, "member")
    return frame.field_row("contest", _target(form), button(members_panel(form.id), members))


@panel
def members_panel(app: App, key: str) -> Group:
    form = forms.find(app, key)
    seat, sheet, pool = expect(Seat, form.seat), expect(Adventurer, form.sheet), pool_of(app, form)
    rows = []
    for member in contest_setups.party(app.table, sheet):
        own = contest_setups.member_pool(app.table, seat, sheet, pool, member)
        takes_part = member.id not in seat.edits.get("left_out", ())
        spend = luck.set_luck(key, "luck") if member is sheet else set_member_luck(key, member.id)
        rows.append(
            row(
                toggle(set_member(key, member.id), member.title, takes_part, f"{own.size}d6"),
                stepper(spend, f"LUC for {member.title}", own.luck, 0, luck.available(member)),
            )
        )
    others = row(*_others(form, seat.edits.get("pools", ()), "Others’ d6"))
    return frame.panel("Who rolls", frame.panel_body(rows, others), tall=True)


@field_command
def set_member(app: App, value: str, form: str, who: str) -> App:
    left_out = set(expect(Seat, forms.find(app, form).seat).edits.get("left_out", ()))
    if Flag("Rolls").read(value):
        left_out.discard(who)
    else:
        left_out.add(who)
    return forms.changed(app, form, left_out=sorted(left_out))


@field_command
def set_member_luck(app: App, value: str, form: str, who: str) -> App:
    spent = expect(Seat, forms.find(app, form).seat).edits.get("group_luck", {})
    member = app.table.require(who, Adventurer)
    dice = luck.checked(value, member, luck.available(member))
    return forms.changed(app, form, group_luck={**spent, who: dice})
