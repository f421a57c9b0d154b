"""Group checks at the table."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeAlias

from tableside.core.model.characters import Character
from tableside.core.model.facts import Move
from tableside.core.model.state import App, Intent
from tableside.core.model.table import GoneError, Table
from tableside.core.play import forms
from tableside.core.play.actions import command, field_command, panel
from tableside.core.play.cards import Card
from tableside.core.play.kinds import Fixable, Form
from tableside.games.woin.characters import luck
from tableside.games.woin.characters.sheet import Adventurer
from tableside.games.woin.contests import party
from tableside.games.woin.contests.members import Members
from tableside.games.woin.contests.party import Member
from tableside.games.woin.pools import pool_fields
from tableside.games.woin.pools.against import Party
from tableside.games.woin.pools.picks import picked_check, pool_of
from tableside.games.woin.pools.pool_kind import faces_of
from tableside.games.woin.pools.seat import PoolSeat
from tableside.games.woin.pools.table_rules import rules_for
from tableside.rules.dice import Source, Verdict
from tableside.rules.fields import Flag, InputError
from tableside.rules.woin import GroupCheck
from tableside.rules.woin.group import GroupResult
from tableside.rules.woin.tables import MOST_DICE
from tableside.rules.words import counted
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import button, hint, row, stepper, text, toggle
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Group, Part, Region
from tableside.ui.rolls import forecast
from tableside.ui.rolls.keypad import enter_button, number_panel
from tableside.ui.rolls.kinds import KindOnScreen, lead

GroupForm: TypeAlias = Form[GroupCheck, Adventurer, PoolSeat]
GroupIntent: TypeAlias = Intent[GroupCheck, Adventurer, Members]


def _form(app: App, key: str) -> GroupForm:
    return forms.form_of(app, key, GroupCheck, Adventurer, PoolSeat)


def _party(form: GroupForm) -> Party:
    """A seat's choices for its group check. A link's form has none, and no controls for them."""
    if not (form.seat and isinstance(form.seat.opposition, Party)):
        raise GoneError
    return form.seat.opposition


def _candidates(app: App, form: GroupForm) -> list[Member]:
    pool = pool_of(app, form)
    return party.candidates(app.table, _party(form), form.sheet, picked_check(form), pool)


def _members(app: App, form: GroupForm) -> list[Member]:
    """Those with a sheet here who take part."""
    return party.taking_part(_party(form), _candidates(app, form)) if form.seat else []


def _without_dice(members: Iterable[Member]) -> str:
    return _listed(each.sheet.title for each in members if each.pool is None)


def _listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


def _with_called(thrown: Iterable[str], check: GroupCheck) -> str:
    return _listed((*thrown, *(f"{total} called" for total in check.totals)))


class _Group(
    Fixable[GroupCheck, GroupResult, Adventurer, Members, PoolSeat],
    KindOnScreen[GroupCheck, GroupResult, Adventurer, Members, PoolSeat],
):
    name = "group"
    setup_type = GroupCheck
    context_type = Members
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
        thrown = setup.with_names(throw.total for throw in result.throws)
        return Card(
            verdict=f"of {setup.members}: {result.verdict}",
            total=result.total,
            dice=dice,
            working=f"{_with_called(thrown, setup)} against {setup.target}",
            outcome=result.outcome,
            gains=f"{setup.majority} had to succeed",
            remarks=result.notes,
        )

    def fix(self, earlier: Sequence[GroupResult], setup: GroupCheck, source: Source) -> GroupResult:
        return earlier[0].fix(setup, source)

    def prepared(self, app: App, form: GroupForm, intent: GroupIntent) -> tuple[App, GroupIntent]:
        members = _members(app, form)
        if names := _without_dice(members):
            raise InputError(
                f"This check is not on the sheet of {names}. "
                f"Tap “{counted(form.setup.members, 'member')}” to give their dice, "
                "or to leave them out."
            )
        keys = tuple(each.sheet.id for each in members)
        return app, intent._replace(context=Members(members=keys))

    def throwers(self, table: Table, intent: GroupIntent) -> Mapping[str, Character | None]:
        return intent.context.throwers(table, intent.setup.dice_sets)

    def costs(self, table: Table, intent: GroupIntent) -> Iterable[Move]:
        for who, dice in zip(intent.context.members, intent.setup.luck, strict=False):
            yield from luck.spent(table, who, dice)

    def fields(self, app: App, form: GroupForm) -> Iterable[Region]:
        spent = _listed(form.setup.luck)
        dice = text(forms.change(form.id, "luck"), "Each member’s LUC", spent, "such as 0, 1")
        return (
            frame.field_row("members", *_others(form, form.setup.pools, "Each member’s d6")),
            frame.field_row("group-target", _target(form), dice),
        )

    def forecast(self, app: App, form: GroupForm) -> Group:
        check = form.setup
        if names := _without_dice(_members(app, form)):
            return forecast.forecast(
                forecast.sentence(f"How many dice for {names}?"),
                forecast.remark("Give them in the list of members."),
            )
        sides = _with_called(check.with_names(check.dice_sets), check) or "Nobody"
        sentence = forecast.phrase(
            f"{lead(app)}{sides} against {check.target}: {check.majority} must succeed",
            pool_fields.caveats(app, form),
        )
        outcomes = {Verdict.FAILURE: "The group fails", Verdict.SUCCESS: "It succeeds"}
        return forecast.forecast(forecast.sentence(sentence), forecast.bar(check.odds(), outcomes))


GROUP = _Group()


def _target(form: GroupForm) -> Node:
    return pool_fields.target_field(form.setup, forms.change(form.id, "target"))


def _others(form: GroupForm, pools: Iterable[int], label: str) -> tuple[Node, Node]:
    """The fields for members who have no sheet here: their dice, or the totals that they call."""
    return (
        text(forms.change(form.id, "pools"), label, _listed(pools), "such as 5, 4, 3"),
        button(totals_panel(form.id), "Totals called out", _listed(form.setup.totals) or "none"),
    )


def seat_row(app: App, key: str) -> Part:
    """The row that a group check adds to a seat's own fields."""
    form = _form(app, key)
    style = "suggested" if _without_dice(_members(app, form)) else ""
    members = button(members_panel(key), counted(form.setup.members, "member"), style=style)
    return frame.field_row("contest", _target(form), members)


@panel
def members_panel(app: App, key: str) -> Group:
    form = _form(app, key)
    guests = _listed(each.title for each in party.side_of(app.table, form.sheet) if each.guest)
    body = frame.panel_body(
        [_member_fields(form, each) for each in _candidates(app, form)],
        guests and hint(f"On another phone: {guests}. Add each total that is called out."),
        row(*_others(form, _party(form).pools, "Others’ d6")),
    )
    return frame.panel("Who rolls", body, tall=True)


def _member_fields(form: GroupForm, member: Member) -> Iterator[Node]:
    (sheet, pool, is_asked), chosen = member, _party(form)
    takes_part, dice = sheet.id not in chosen.left_out, f"{pool.size}d6" if pool else "no dice yet"
    is_roller = sheet.id == form.sheet.id
    spend = luck.set_luck(form.id, "luck") if is_roller else set_member_luck(form.id, sheet.id)
    yield row(
        toggle(set_member(form.id, sheet.id), sheet.title, takes_part, dice),
        stepper(spend, f"LUC for {sheet.title}", pool.luck if pool else 0, 0, sheet.luck_to_spend),
    )
    if is_asked and takes_part:
        control, given = set_member_dice(form.id, sheet.id), chosen.given_dice.get(sheet.id)
        yield stepper(control, f"Dice for {sheet.title}", given, 0, MOST_DICE, start=3)


@field_command
def set_member(app: App, value: str, form: str, who: str) -> App:
    others = set(_party(_form(app, form)).left_out) - {who}
    left_out = others if Flag("Rolls").read(value) else others | {who}
    return forms.changed(app, form, left_out=sorted(left_out))


@field_command
def set_member_dice(app: App, value: str, form: str, who: str) -> App:
    given = {**_party(_form(app, form)).given_dice, who: value.strip()}
    return forms.changed(app, form, given_dice={key: it for key, it in given.items() if it != ""})


@field_command
def set_member_luck(app: App, value: str, form: str, who: str) -> App:
    spent, member = _party(_form(app, form)).group_luck, app.table.require(who, Adventurer)
    dice = luck.checked(value, member, member.luck_to_spend)
    return forms.changed(app, form, group_luck={**spent, who: dice})


@panel
def totals_panel(app: App, key: str) -> Group:
    return number_panel(
        app,
        f"Totals called out: {_listed(_form(app, key).setup.totals) or 'none'}",
        button(clear_totals(key), "Clear them"),
        enter_button(add_total(key), "Add", "primary"),
    )


@field_command
def add_total(app: App, value: str, key: str) -> App:
    return forms.changed(app, key, totals=(*_form(app, key).setup.totals, value))


@command
def clear_totals(app: App, key: str) -> App:
    return forms.changed(app, key, totals=())
