"""The Colonist check on screen."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from tableside.core.model.log import Entry
from tableside.core.model.state import App, Fixing
from tableside.core.play import browser_actions
from tableside.core.play.actions import panel
from tableside.games.colonist.characters.sheet import Colonist, runs_fight
from tableside.games.colonist.checks import check_fields, fix_form, result_buttons
from tableside.games.colonist.checks.check_kind import CheckKind
from tableside.games.colonist.checks.context import CheckContext
from tableside.games.colonist.checks.seat import CheckForm, ColonistSeat, check_form, is_fighting
from tableside.games.colonist.combat import (
    attack_row,
    attacks,
    initiative,
    rounds,
    tending,
    tending_row,
    weapon_row,
)
from tableside.games.colonist.morale import endings, hardships, stress
from tableside.games.colonist.work import work_row
from tableside.rules.colonist import Check, CheckResult, Mode
from tableside.rules.words import signed
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import button, pairs
from tableside.ui.drawing.displays import Meter
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Group, Part, Region
from tableside.ui.rolls import forecast, status
from tableside.ui.rolls.kinds import MainKind, lead


class _Check(CheckKind, MainKind[Check, CheckResult, Colonist, CheckContext, ColonistSeat]):
    invitation = "Pick a skill, then roll 2d10."
    icons = ("d10", "d10")

    def fields(self, app: App, form: CheckForm) -> Iterator[Region | None]:
        has_weapons = _has_weapons(app, form)
        if has_weapons or form.sheet.enemy:
            yield weapon_row.row(form)
        if has_weapons and form.seat:
            yield from attack_row.rows(app, form, form.seat)
        elif has_weapons:
            yield from fix_form.attack_rows(app, form)
        else:
            # The row that comes and goes is the top one, so that the skills stay under the thumb.
            yield _task_row(app, form)
            yield None if form.sheet.enemy else check_fields.skills(form)
        if not (_follows_sheet(form) or has_weapons):
            yield frame.field_row("numbers", *check_fields.numbers(form))
        more_button = button(more(form.id), "More", style="fit")
        yield frame.field_row("edges", *check_fields.edges_and_banes(form), more_button)

    def forecast(self, app: App, form: CheckForm) -> Group:
        check, victim = form.setup, _victim(app, form)
        if victim and victim.guest:
            check = attacks.as_expected(check, victim)
        sentence = forecast.phrase(
            f"{check.title if check.label or check.tested else '2d10'} {signed(check.modifier)}",
            _is_off_sheet(form) and forecast.OFF_SHEET,
            forecast.borrowed(app),
            _aim_cancels(app, form) and "Aim and Impaired cancel",
            check.mix,
            check.bonus and f"bonus {signed(check.bonus)}",
            check.effects and f"effects {signed(check.effects)}",
            check.dc and f"DC {check.dc}",
            check.is_attack and attacks.forecast_words(check, victim),
            work_row.forecast_words(app, form),
        )
        return forecast.forecast(forecast.sentence(lead(app) + sentence), _odds(check))

    def buttons(self, app: App, entry: Entry, result: CheckResult) -> Iterable[Node]:
        return result_buttons.buttons(app, entry, result)

    def options(self, app: App, entry: Entry, result: CheckResult) -> Node:
        return list(result_buttons.options(app, entry, result))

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

    def counters(self, sheet: Colonist) -> tuple[Meter, ...]:
        has_any = sheet.stress or sheet.inspiration or sheet.all_effects
        if sheet.enemy or (sheet.is_nobody and not has_any):
            return ()
        level = Meter("Stress", sheet.stress, sheet.break_threshold, sheet.at_threshold)
        return level, Meter("Inspiration", sheet.inspiration)

    def condition_button(self, app: App, sheet: Colonist) -> Node:
        return rounds.condition_buttons(app, sheet)

    def reminders(self, app: App, sheet: Colonist) -> Iterable[Node]:
        yield stress.due_button(sheet)
        yield from hardships.offers(app)
        if not runs_fight(app.table):
            if sheet.will_panic and not sheet.panic:
                yield button(endings.end_scene(), "End the scene", "then Panic")
            return
        if rounds.is_done(app):
            yield rounds.end_button(app, "suggested")
        # Ids sort by age, so this holds from when enemies arrive until the next roll.
        last_roll = max(app.table.log, default="")
        if any(each.is_enemy and each.id > last_roll for each in app.cast):
            yield button(initiative.roll(), "Initiative", style="suggested")


CHECK = _Check()


def _has_weapons(app: App, form: CheckForm) -> bool:
    """Whether the form shows weapons in place of the twelve skills."""
    if isinstance(app.mode, Fixing):
        return form.setup.is_attack and not form.sheet.is_nobody
    return form.seat is not None and is_fighting(app.table, form.sheet, form.setup)


def _task_row(app: App, form: CheckForm) -> Part | None:
    """The choices for tending or for work, where there are any. An enemy does no work."""
    is_tending = tending.is_tending(form.setup)
    if form.setup.dc is not None or (form.sheet.enemy and not is_tending):
        return None
    if isinstance(app.mode, Fixing):
        return fix_form.task_row(app, form)
    fields = tending_row.fields if is_tending else work_row.fields
    return fields(app, form, form.seat) if form.seat else None


@lru_cache(maxsize=64)
def _odds(check: Check) -> Part:
    return forecast.bar(
        check.odds(),
        check_fields.outcome_names(check),
        mean_damage=check.mean_damage() if check.is_attack else None,
        downs=check.chance_to_down(),
    )


def _victim(app: App, form: CheckForm) -> Colonist | None:
    if not form.setup.is_attack:
        return None
    if isinstance(app.mode, Fixing):
        return fix_form.victim(app)
    return form.seat.target(app.table) if form.seat else None


def _aim_cancels(app: App, form: CheckForm) -> bool:
    is_aiming = form.seat is not None and form.seat.aims(app.table, form.sheet, form.setup)
    return is_aiming and check_fields.chosen_mode(app, form) is Mode.IMPAIRED


def _follows_sheet(form: CheckForm) -> bool:
    """Whether the numbers come from a character's sheet, so that their fields can fold away."""
    return form.seat is not None and not form.sheet.is_nobody


def _is_off_sheet(form: CheckForm) -> bool:
    numbers = form.sheet.numbers(form.setup).items()
    return _follows_sheet(form) and any(getattr(form.setup, name) != it for name, it in numbers)


@panel
def more(app: App, key: str) -> Group:
    form = check_form(app, key)
    has_weapons = _has_weapons(app, form)
    fields = pairs(
        *check_fields.rare(app, form),
        check_fields.use(form),
        *check_fields.attack_numbers(form),
        *(check_fields.numbers(form) if _follows_sheet(form) or has_weapons else ()),
        button(browser_actions.share_form(key), "Share this check"),
        form.seat is not None
        and form.sheet.is_nobody
        and button(status.status(form.sheet.id), "Stress and conditions"),
    )
    return frame.panel("More", frame.panel_body(fields))
