"""The pool on screen."""

from collections.abc import Iterable
from functools import lru_cache

from tableside.core.model.log import Entry
from tableside.core.model.state import App, Notice
from tableside.core.play import browser_actions, forms
from tableside.core.play.actions import panel
from tableside.core.play.kinds import Form
from tableside.games.woin.characters import conditions
from tableside.games.woin.characters.items import USUAL_INITIATIVE
from tableside.games.woin.characters.sheet import Adventurer
from tableside.games.woin.combat import damage, fight, turns
from tableside.games.woin.contests import seat_controls
from tableside.games.woin.pools import picks, pool_fields, reminders, target_list
from tableside.games.woin.pools.against import Number, Victim
from tableside.games.woin.pools.chart import chart
from tableside.games.woin.pools.picks import is_off_sheet, picked_check, pool_of
from tableside.games.woin.pools.pool_fields import pool_size
from tableside.games.woin.pools.pool_kind import PoolContext, PoolKind, offers_damage
from tableside.games.woin.pools.seat import OWN_POOL, PoolForm, PoolSeat, pool_form
from tableside.games.woin.pools.table_rules import keep_called_rules, rules_for
from tableside.rules.dice import Verdict
from tableside.rules.woin import Modifier, Pool, PoolResult, Scale, Ties
from tableside.rules.words import signed
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import (
    button,
    chip,
    including,
    number,
    pairs,
    record_number,
    select,
    text,
    toggle,
)
from tableside.ui.drawing.displays import Meter
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Group, Part, Region
from tableside.ui.rolls import forecast
from tableside.ui.rolls.kinds import MainKind, lead


class _Pool(PoolKind, MainKind[Pool, PoolResult, Adventurer, PoolContext, PoolSeat]):
    invitation = "Pick your dice and a target, then roll."
    icons = ("die", "die", "die")

    def fields(self, app: App, form: PoolForm) -> Iterable[Region | None]:
        pool, is_named = pool_of(app, form), picked_check(form) is not None
        modifiers = signed(sum(each.dice for each in pool.modifiers)) if pool.modifiers else ""
        is_contest = not isinstance(form.setup, Pool)
        # The rows that come and go are on top, so that the checks stay under the thumb.
        return (
            target_list.foes_row(app, form),
            seat_controls.row(app, form) if is_contest else None,
            None if is_named else frame.field_row("ratings", *pool_fields.ratings(form, pool)),
            _checks(app, form),
            frame.field_row(
                "target",
                target_list.field(app, form, pool),
                _attack_fields(app, form, pool) if pool.attack and not is_contest else None,
            ),
            frame.field_row(
                "extras",
                number(forms.change(form.id, "extra"), pool, "extra", "Extra"),
                pool_fields.luck_field(form, pool.luck),
                button(more(form.id), "More", modifiers, style="fit"),
            ),
        )

    def forecast(self, app: App, form: Form[Pool, Adventurer, PoolSeat]) -> Group:
        pool = form.setup
        mean, victim = pool.mean_damage(), target_list.victim_of(app, form)
        # A named check is built the same way each time, until something changes it.
        is_usual = picked_check(form) and not (
            pool.modifiers or pool.extra or pool.trade or pool.conditions
        )
        dice = str(pool.dice_set) if is_usual and not is_off_sheet(app, form) else pool.building
        name = pool.label or pool.tested
        sentence = forecast.phrase(
            f"{name}: {dice}" if name else dice,
            pool_fields.caveats(app, form),
            forecast.borrowed(app),
            pool.attack and victim is not None and _about(victim),
            pool.ties is Ties.FAIL and "ties fail",
            pool.scale is Scale.SIMPLE and "simple scale",
            mean is not None and f"{float(mean):.1f} damage on average",
            mean is not None and _better_trade(pool),
        )
        words = pool_size(lead(app) + sentence, pool.size)
        remark = target_list.immunity(app, form, pool) or _why_no_odds(form, pool, victim)
        return forecast.forecast(words, forecast.remark(remark) if remark else _odds(pool))

    def buttons(self, app: App, entry: Entry, result: PoolResult) -> Iterable[Node]:
        if not offers_damage(result) or PoolContext.of(entry.current).immune:
            return ()
        return *damage.buttons(app, entry, result.setup), conditions.offer(app, entry)

    def in_words(self, call: Pool) -> str:
        what = call.tested or "any pool"
        if call.attack:
            what += " attack"
        if call.target:
            what += f" against {call.scale.name_of(call.target) or call.target}"
        parts = [what, *(f"{signed(each.dice)} for {each.label}" for each in call.modifiers)]
        if call.extra:
            parts.append(f"{signed(call.extra)}d6")
        return f"{call.label}: {', '.join(parts)}" if call.label else ", ".join(parts)

    def call_notice(self, app: App, call: Pool) -> Notice:
        text = super().call_notice(app, call).text
        sheet = app.sheet_as(Adventurer, app.character.id)
        if call.trained and not sheet.is_nobody and not sheet.skill_named(call.trained):
            text += f" {sheet.title} has no skill of that name: pick one if it fits."
        if call.updated(rules_for(app.table, Pool)) != call:
            return Notice(
                f"{text} Its table rules differ from yours.", "Keep them", keep_called_rules()
            )
        return Notice(text)

    def whose_turn(self, app: App) -> str:
        sheet = turns.active(app.table)
        return sheet.id if sheet else ""

    def condition_button(self, app: App, sheet: Adventurer) -> Node:
        return reminders.beside_conditions(app, sheet)

    def reminders(self, app: App, sheet: Adventurer) -> Iterable[Node]:
        return reminders.buttons(app)

    def stats(self, sheet: Adventurer) -> Iterable[tuple[str, object]]:
        """The GM reads a monster's numbers on the board, and the rules apply them here."""
        return () if sheet.monster else sheet.fight_numbers

    def counters(self, sheet: Adventurer) -> tuple[Meter, ...]:
        daily = sheet.daily_luck
        return () if daily is None else (Meter("LUC", sheet.luck, daily),)


POOL = _Pool()


def _why_no_odds(form: PoolForm, pool: Pool, victim: Adventurer | None) -> str:
    if pool.trained and not (pool.attribute.dice or pool.uses) and form.sheet.attributes:
        return f"Pick the attribute that goes with {pool.trained}."
    if pool.target:
        return ""
    if (check := picked_check(form)) == USUAL_INITIATIVE:
        return f"With no INT on the sheet, {USUAL_INITIATIVE.dice}d6 stand in for it."
    if check and check.initiative:
        return "The highest total goes first."
    if pool.attack and victim:
        return f"This defense of {victim.title} is not known here."
    if pool.attack:
        return "With no target, the table says whether the total hits."
    return "With no target, you see which benchmark you reach."


@lru_cache(maxsize=64)
def _odds(pool: Pool) -> Part:
    good, bad = ("Hit", "Miss") if pool.attack else ("Success", "Failure")
    names = {Verdict.FAILURE: bad, Verdict.SUCCESS: f"{good} vs {pool.target}"}
    return forecast.bar(pool.odds(), names, mean_damage=pool.mean_damage())


def _better_trade(pool: Pool) -> str:
    if pool.best_trade == pool.trade:
        return ""
    return f"best trade: {pool.best_trade}d6" if pool.best_trade else "best with no trade"


def _about(victim: Adventurer) -> str:
    """A seat keeps its victim, who may have fallen to someone else since."""
    if victim.dies_if_hit:
        return f"A hit kills {victim.title}"
    return f"{victim.title} is {victim.state_label}" if victim.state_label else victim.damage_remark


def _checks(app: App, form: PoolForm) -> Part | None:
    """A chip for each attack, for initiative and for each other check."""
    sheet, picked = form.sheet, picked_check(form)
    if form.seat is None or sheet.is_nobody:
        return None
    checks = [*sheet.checks]
    # Where this phone runs a fight, one button rolls initiative for everyone.
    if sheet.initiative_check not in checks and (
        form.seat.initiative or not fight.runs_here(app.table)
    ):
        checks.append(sheet.initiative_check)
    chips = [
        chip(picks.pick_check(form.id, each.id), each.title, pressed=each is picked)
        for each in sorted(checks, key=lambda each: (not each.attack, not each.initiative))
    ]
    other = chip(picks.pick_check(form.id, OWN_POOL), "Other", pressed=picked is None)
    return frame.choices("checks", "What to throw", *chips, other) if chips else None


def _can_trade(form: PoolForm) -> bool:
    """Whether the form's target has a SOAK, and takes a trade."""
    return form.seat is None or isinstance(form.seat.opposition, Number | Victim)


def _attack_fields(app: App, form: PoolForm, pool: Pool) -> tuple[Node, ...]:
    return (
        _can_trade(form) and pool_fields.trade(form.id, pool),
        target_list.defense_choice(app, form, pool),
        pool_fields.modifier(form, pool, Modifier.AIM),
    )


@panel
def more(app: App, key: str) -> Group:
    form = pool_form(app, key)
    pool, sheet = pool_of(app, form), form.sheet
    # Someone with no character keeps their grade, as a sheet would.
    keeps_grade = form.seat and sheet.is_nobody
    grade = (
        record_number(sheet, "grade")
        if keeps_grade
        else number(forms.change(key, "grade"), pool, "grade")
    )
    # Whichever way of giving the dice the screen has already, the panel offers the other.
    ratings = (
        pool_fields.ratings(form, pool)
        if picked_check(form)
        else (
            text(picks.set_rating(key, "attribute"), "Attribute score or dice", pool.attribute),
            text(picks.set_rating(key, "skill"), "Skill score or dice", pool.skill),
        )
    )
    dice = pairs(
        *ratings,
        not sheet.monster and grade,
        select(forms.change(key, "cap"), "Cap", pool.cap, including(pool_fields.CAPS, pool.cap)),
        text(forms.change(key, "label"), "Label", pool.label, "What for"),
    )
    attack = pairs(
        toggle(forms.change(key, "attack"), "Attack", pool.attack),
        text(forms.change(key, "damage"), "Damage on a hit", pool.damage, "such as 3d6+2"),
        pool.attack
        and _can_trade(form)
        and number(forms.change(key, "soak"), pool, "soak", "Their SOAK"),
    )
    tools = pairs(
        isinstance(form.setup, Pool)
        and button(chart(key), "Chart", f"static value {pool.static_value}"),
        button(browser_actions.share_form(key), "Share this pool"),
    )
    return frame.panel(
        "More",
        frame.section("more-modifiers", "", pool_fields.modifiers(form, pool)),
        frame.section("more-dice", "", dice),
        frame.section("more-attack", "", attack),
        frame.section("more-tools", "", tools),
        tall=True,
    )
