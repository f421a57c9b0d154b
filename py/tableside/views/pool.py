"""The pool screen."""

import htpy as h
from htpy import Element, Node

from tableside.play import forms
from tableside.play.state import App
from tableside.rules.dice import Verdict
from tableside.rules.woin import Damage, Pool, PoolResult, Scale, Ties
from tableside.rules.woin.inputs import GRADE
from tableside.rules.woin.tables import MOST_LUCK
from tableside.rules.words import signed
from tableside.table.adventurers import Adventurer
from tableside.views import chart, forecast, frame, pool_fields, roller
from tableside.views.controls import (
    button,
    hint,
    including,
    link,
    number,
    pairs,
    row,
    select,
    stepper,
    text,
    toggle,
)
from tableside.views.regions import Group, Part, region, widget

_FIXING = hint("The same dice are read again. Only missing ones are thrown.")
_OTHER_GAME = ("#check", "2d10", "switch to the Colonist check")


def screen(app: App) -> Group:
    pool, adventurer = app.form_as(Pool), app.adventurer
    counters = _counters(adventurer.luck, adventurer.daily_luck)
    modifiers = sum(each.dice for each in pool.modifiers)
    return roller.screen(
        app,
        bar=frame.game_bar("d6 pool", adventurer.name or "Characters", counters, _OTHER_GAME),
        invitation="Set an attribute and a skill, and roll the pool.",
        buttons=_buttons(app),
        fields=(
            _panel(app),
            _checks(app),
            frame.field_row(
                "ratings",
                pool_fields.attribute(pool, adventurer),
                pool_fields.skill(pool, adventurer),
                select("forms.change gear", "Gear", pool.gear, pool_fields.GEAR),
            ),
            frame.field_row(
                "extras",
                number("forms.change", pool, "extra", "Extra"),
                stepper("pool.luck", "LUC", pool.luck, 0, _luck_to_hand(app, adventurer)),
                button(
                    "forms.panel modifiers",
                    "Mods",
                    signed(modifiers) * bool(pool.modifiers),
                    style="square",
                ),
            ),
            frame.field_row("target", *pool_fields.target(pool)),
            _more(*_rare(pool)),
            _last_row(pool.attack, fixing=bool(app.fixing), more=app.panel == "more"),
        ),
        forecast=_forecast(app, pool),
        can_repeat=bool(forms.last_situation(app)),
    )


def _luck_to_hand(app: App, adventurer: Adventurer) -> int:
    counted = adventurer.daily_luck is not None and not app.fixing
    return min(adventurer.luck, MOST_LUCK) if counted else MOST_LUCK


@widget
def _counters(left: int, daily: int | None) -> Node:
    if daily is None:
        return None
    return h.button(".counters", data_do="forms.panel counters")[
        h.span["LUC ", h.b[f"{left}/{daily}"]]
    ]


@region
def _last_row(attack: bool, *, fixing: bool, more: bool) -> Element:
    return h.div("#tools.row.fields.last")[
        toggle("forms.change attack", "Attack", attack),
        button("forms.panel damage", "Damage", disabled=fixing),
        button("forms.panel chart", "Chart"),
        frame.more_button(is_open=more),
    ]


def _rare(pool: Pool) -> tuple[Node, ...]:
    return (
        stepper("pool.grade", GRADE.label, pool.grade, GRADE.low, GRADE.high),
        select("forms.change cap", "Cap", pool.cap, including(pool_fields.CAPS, pool.cap)),
        text("pool.rating attribute", "Attribute score or dice", pool.attribute),
        text("pool.rating skill", "Skill score or dice", pool.skill),
        *pool_fields.table_rules("forms.change", pool),
        text("forms.change label", "Label", pool.label, "What for"),
        text("forms.change damage", "Damage on a hit", pool.damage, "3d6+2"),
    )


@region
def _more(*fields: Node) -> Element:
    return h.div("#more.pairs")[fields, button("device.share_form", "Share this pool")]


def _checks(app: App) -> Part:
    table = app.table
    chosen = "" if app.linked else table.desk.named
    if app.fixing:
        return frame.field_row("checks", _FIXING)
    chips = [
        _chip(check.id, check.title, owner.title, check.id == chosen)
        for owner, check in table.recent_checks()
    ]
    if not chips:
        return frame.field_row(
            "checks", link("#characters", "Save a character’s checks", style="quiet")
        )
    return frame.field_row("checks", *chips, button("forms.panel checks", "All", style="square"))


@widget
def _chip(key: str, name: str, owner: str, chosen: bool) -> Node:
    return h.button(".chip", data_do=f"pool.named {key}", aria_pressed=str(chosen).lower())[
        h.bdi[name], " ", h.small[h.bdi[owner]]
    ]


def _forecast(app: App, pool: Pool) -> Group:
    if app.panel == "damage":
        damage = app.table.desk.damage
        words = _building(
            f"Next: {damage} damage, with no cap. Your check stays set up.", damage.pool
        )
        return forecast.forecast(words, forecast.remark(f"Average {float(damage.mean()):g}"))
    sheet, own = app.table.adventurer, not (app.linked or app.fixing)
    folded = (
        f"static {pool.static_value}",
        forecast.OFF_SHEET * bool(own and sheet.name and sheet.differs_from(pool)),
        "Gearmasters" * pool.gearmasters,
        "Cinematic" * pool.cinematic,
        "ties fail" * (pool.ties is Ties.FAIL),
        "simple scale" * (pool.scale is Scale.SIMPLE),
        "no cap" * (pool.cap == "none"),
        f"{pool.damage} on a hit" * bool(pool.damage),
    )
    lead = "Fixing, same dice" if app.fixing else pool.label or "Next"
    words = _building(f"{lead}: {pool.building} ({', '.join(filter(None, folded))})", pool.size)
    if pool.target is None:
        return forecast.forecast(
            words, forecast.remark("No target: see which benchmark you reach.")
        )
    good, bad = ("Hit", "Miss") if pool.attack else ("Success", "Failure")
    names = {Verdict.FAILURE: bad, Verdict.SUCCESS: f"{good} vs {pool.target}"}
    return forecast.forecast(words, forecast.bar(pool.odds(), names))


@region
def _building(words: str, dice: int) -> Element:
    return h.p("#pool-size.known", data_dice=dice)[words]


def _buttons(app: App) -> tuple[Node, ...]:
    result = app.result if app.entry else None
    if not isinstance(result, PoolResult) or result.outcome is Verdict.FAILURE:
        return ()
    if damage := result.setup.damage:
        return (button(f"pool.damage {damage}", f"Damage {damage}", style="push", once=True),)
    return (result.setup.attack and button("forms.panel damage", "Damage…", style="push"),)


def _panel(app: App) -> Group | None:
    pool, adventurer = app.form_as(Pool), app.table.adventurer
    if shared := roller.shared_panel(app):
        return shared
    match app.panel:
        case "modifiers":
            return frame.panel("Modifiers", frame.panel_body(pool_fields.modifiers(pool)))
        case "damage":
            return frame.panel("Damage", _damage(app.table.desk.damage))
        case "chart":
            return chart.panel(app)
        case "checks":
            return frame.panel("All checks", *_all_checks(app), tall=True)
        case "counters":
            left = number("sheets.change", adventurer, "luck", "LUC left")
            refill = button("pool.refill", "Refill", "for a new day")
            return frame.panel(adventurer.title, frame.panel_body(pairs(left, refill)))
        case "missing":
            return frame.panel(f"Your numbers for {pool.tested}", _missing(pool))
    return None


@region
def _damage(damage: Damage) -> Element:
    return h.div("#panel-body.stack")[
        row(
            number("pool.change_damage", damage, "pool", "d6"),
            number("pool.change_damage", damage, "bonus", "Bonus"),
        ),
        row(text("pool.change_damage all", "Or type it", damage, "4d6+2")),
    ]


def _all_checks(app: App) -> list[Part]:
    return [
        _checks_of(owner.id, owner.title, tuple((check.id, check.title) for check in owner.checks))
        for owner in app.table.every(Adventurer)
        if owner.checks and not owner.deleted
    ]


@region
def _checks_of(key: str, owner: str, checks: tuple[tuple[str, str], ...]) -> Element:
    buttons = (button(f"pool.named {check}", name) for check, name in checks)
    return h.section(id=f"checks-{key}")[h.h3[owner], pairs(*buttons)]


def _missing(pool: Pool) -> Part:
    fields = row(
        pool.uses and pool_fields.rating("pool.learn attribute", pool.uses.upper(), pool.attribute),
        pool.trained and pool_fields.rating("pool.learn skill", pool.trained, pool.skill),
    )
    return frame.panel_body(fields, hint("This phone remembers them for next time."))
