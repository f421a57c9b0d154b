"""The Colonist check on screen."""

from collections.abc import Iterable
from functools import lru_cache

from tableside.core.model.characters import Character
from tableside.core.model.log import Entry
from tableside.core.model.state import App, Fixing
from tableside.core.model.table import expect
from tableside.core.play import browser_actions, forms, words
from tableside.core.play.actions import panel
from tableside.core.play.kinds import Form
from tableside.games.colonist.characters.conditions import NextCheck
from tableside.games.colonist.characters.sheet import INSPIRATION, Colonist
from tableside.games.colonist.checks import check_fields, later_steps
from tableside.games.colonist.checks.check_kind import CheckKind
from tableside.games.colonist.checks.later_steps import SETBACK, open_offer, take
from tableside.games.colonist.checks.seat import ColonistSeat, may_fight
from tableside.games.colonist.combat import (
    attack_row,
    attacks,
    initiative,
    injuries,
    rounds,
    tending_row,
)
from tableside.games.colonist.morale import stress
from tableside.games.colonist.work import work_row
from tableside.games.colonist.work.colony import stockpile
from tableside.rules.colonist import Check, CheckResult, Mode, Outcome, Skill, StoryDie
from tableside.rules.dice import Verdict
from tableside.rules.words import percent, signed
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import button, hint, pairs, row
from tableside.ui.drawing.displays import Meter
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Group, Part, Region
from tableside.ui.rolls import forecast, status
from tableside.ui.rolls.kinds import MainKind, lead


class _Check(CheckKind, MainKind[Check, CheckResult]):
    invitation = "Pick a skill, then roll 2d10."
    emblem = ("d10", "d10")

    def fields(self, app: App, form: Form) -> Iterable[Region | None]:
        # The row that comes and goes is the top one, so that the skills stay under the thumb.
        return (
            attack_row.foes_row(app, form),
            _choices(app, form),
            check_fields.skills(form),
            None
            if _follows_sheet(form)
            else frame.field_row("numbers", *check_fields.numbers(form)),
            frame.field_row(
                "leaning",
                *check_fields.edges_and_banes(form),
                button(more(form.id), "More", style="square quiet"),
            ),
        )

    def forecast(self, app: App, form: Form) -> Group:
        check = expect(Check, form.setup)
        sentence = forecast.phrase(
            f"{check.title if check.label or check.tested else '2d10'} {signed(check.modifier)}",
            _is_off_sheet(form) and forecast.OFF_SHEET,
            forecast.borrowed(app),
            attack_row.aim_cancels(app, form) and "Aim and Impaired cancel",
            check.mix,
            check.bonus and f"bonus {signed(check.bonus)}",
            check.effects and f"effects {signed(check.effects)}",
            check.dc and f"DC {check.dc}",
            _prospect(app, form),
        )
        return forecast.forecast(forecast.sentence(lead(app) + sentence), _odds(check))

    def buttons(self, app: App, entry: Entry, result: CheckResult) -> Iterable[Node]:
        yield _push(entry, result)
        if result.injures and not injuries.has_injured(app, entry):
            yield button(injuries.injure(entry.id), "Injury", style="square offer")
        if story := open_offer(entry, result):
            name = "Twist" if story is StoryDie.TWIST else "Bane?"
            yield button(story_offer(entry.id), name, style="square offer")

    def options(self, app: App, entry: Entry, result: CheckResult) -> Node:
        story = open_offer(entry, result)
        roller = expect(Colonist, forms.roller(app, entry))
        return [
            story and _offer(entry, story),
            later_steps.spendable(entry, roller) > 0 and _inspiration(entry, result),
        ]

    def in_words(self, call: Check) -> str:
        parts = (
            (call.skill or call.uses or "any check").title(),
            call.sources,
            "" if call.mode is Mode.NORMAL else call.mode.title(),
            signed(call.bonus) if call.bonus else "",
            f"DC {call.dc}" if call.dc else "",
        )
        words = ", ".join(filter(None, parts))
        return f"{call.label}: {words}" if call.label else words

    def counters(self, sheet: Character) -> tuple[Meter, ...]:
        colonist = expect(Colonist, sheet)
        has_any = colonist.stress or colonist.inspiration or colonist.all_effects
        if colonist.enemy or (colonist.is_nobody and not has_any):
            return ()
        level = Meter("Stress", colonist.stress, colonist.break_threshold, colonist.at_threshold)
        return level, Meter("Inspiration", colonist.inspiration)

    def reminders(self, app: App, sheet: Character) -> Iterable[Node]:
        colonist = expect(Colonist, sheet)
        if colonist.panic or colonist.will_panic:
            when = "due" if colonist.panic else "after scene"
            yield button(stress.panic(colonist.id), "Panic", when, style="alarm")
        yield rounds.mourning_button(app)
        if rounds.is_done(app):
            yield rounds.end_button(app)
        # Ids sort by age, so this holds from when enemies arrive until the next roll.
        last_roll = max(app.table.log, default="")
        if any(each.is_enemy and each.id > last_roll for each in app.cast):
            yield button(initiative.roll(), "Initiative", style="push")


CHECK = _Check()


@lru_cache(maxsize=64)
def _odds(check: Check) -> Part:
    return forecast.bar(
        check.odds(),
        outcome_names(check),
        mean_damage=check.mean_damage() if check.is_attack else None,
        downs=check.chance_to_down(),
    )


def _choices(app: App, form: Form) -> Region | None:
    """The row for an attack or for work, where there is a use for one."""
    check = expect(Check, form.setup)
    if check.dc is not None:
        return None
    if isinstance(app.mode, Fixing):
        if check.is_attack:
            return attack_row.to_fix(app, form)
        return tending_row.to_fix(app, form) or work_row.to_fix(app, form)
    if form.seat is None:
        return None
    if may_fight(app.table, expect(Colonist, form.sheet), check.skill):
        return attack_row.fields(app, form)
    if tending := tending_row.fields(app, form):
        return tending
    if stockpile(app.table) and not check.enemy:
        return work_row.fields(app, form)
    if check.skill is Skill.SOCIAL and _follows_sheet(form):
        return frame.field_row("work", check_fields.use(form))
    return None


def _prospect(app: App, form: Form) -> str:
    check, seat = expect(Check, form.setup), form.seat
    if check.is_attack:
        return attacks.prospect(
            check, seat.target(app.table) if isinstance(seat, ColonistSeat) else None
        )
    if form.seat and stockpile(app.table) and not check.enemy:
        return work_row.prospect(app, form)
    return ""


def _follows_sheet(form: Form) -> bool:
    """Whether the numbers come from a character's sheet, so that their fields can fold away."""
    return form.seat is not None and not form.sheet.is_nobody


def _is_off_sheet(form: Form) -> bool:
    check = expect(Check, form.setup)
    numbers = expect(Colonist, form.sheet).numbers(check)
    return _follows_sheet(form) and any(
        getattr(check, name) != each for name, each in numbers.items()
    )


def outcome_names(check: Check) -> dict[Outcome, str]:
    if check.dc is None:
        return {outcome: outcome.title() for outcome in check.outcomes}
    return {Verdict.FAILURE: "Fail", Verdict.SUCCESS: "Pass"}


@panel
def more(app: App, key: str) -> Group:
    form = forms.find(app, key)
    fields = pairs(
        *check_fields.rare(app, form),
        check_fields.use(form),
        *check_fields.attack_numbers(form),
        *(check_fields.numbers(form) if _follows_sheet(form) else ()),
        button(browser_actions.share_form(key), "Share this check"),
        form.seat is not None
        and form.sheet.is_nobody
        and button(status.status(form.sheet.id), "Stress and conditions"),
    )
    return frame.panel("More", frame.panel_body(fields))


def _push(entry: Entry, result: CheckResult) -> Node:
    if result.push_face or result.check.enemy:
        return None
    names = outcome_names(result.check)
    gains = [
        f"{names[outcome]} {percent(chance)}" for outcome, chance in result.push_odds().items()
    ]
    control = later_steps.push(entry.id)
    return button(control, "Push", ", ".join(gains), style="push" if gains else "square quiet")


@panel
def story_offer(app: App, key: str) -> Group:
    entry = app.table.entry(key)
    result = expect(CheckResult, words.require_rolled(app, entry).result)
    story = expect(StoryDie, open_offer(entry, result))
    return frame.panel(story.label, frame.panel_body(_offer(entry, story)))


def _offer(entry: Entry, story: StoryDie) -> Node:
    if story is StoryDie.TWIST:
        return pairs(
            button(take(entry.id, INSPIRATION), "Take 1 Inspiration", "for a later check"),
            button(take(entry.id, NextCheck.EDGE), "Take an Edge", "instead, on your next check"),
        )
    return pairs(
        button(take(entry.id, NextCheck.BANE), "Take a Bane", "for your next check"),
        button(take(entry.id, SETBACK), "A setback", "in the story"),
    )


def _inspiration(entry: Entry, result: CheckResult) -> Node:
    rerolls = (
        button(
            later_steps.reroll(entry.id, str(at)),
            f"New {each.die.name}",
            f"for the {each.face}",
        )
        for at, each in enumerate(result.dice)
    )
    return [
        hint("Spend 1 Inspiration on:"),
        row(*rerolls, result.can_inspire and button(later_steps.inspire(entry.id), "Add a d6")),
    ]
