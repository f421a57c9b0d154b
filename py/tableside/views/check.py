"""The Colonist screen."""

import htpy as h
from htpy import Element, Node

from tableside.play import colonist as commands
from tableside.play import forms
from tableside.play.state import App
from tableside.rules.colonist import Check, CheckResult, Outcome, StoryDie
from tableside.rules.colonist.parts import PUSH_DIE
from tableside.rules.dice import Verdict
from tableside.rules.words import percent, signed
from tableside.table.colonists import Colonist
from tableside.views import check_fields, effects, forecast, frame, roller
from tableside.views.controls import button, hint, number, pairs, row
from tableside.views.regions import Group, region, widget

_OTHER_GAME = ("#pool", "d6", "switch to the d6 pool")


def screen(app: App) -> Group:
    check, colonist = app.form_as(Check), app.table.colonist
    upcoming = app.next_check
    counters = _counters(colonist.stress, colonist.threshold, colonist.inspiration)
    return roller.screen(
        app,
        bar=frame.game_bar("Colonist check", colonist.name or "Characters", counters, _OTHER_GAME),
        invitation="Pick a skill, set your numbers, and roll 2d10.",
        buttons=_buttons(app),
        fields=(
            _panel(app),
            check_fields.skills(upcoming, colonist),
            frame.field_row(
                "numbers",
                check_fields.attribute(check),
                check_fields.points(check.points),
                check_fields.no_skill(check.skill, check.uses),
            ),
            _more(*check_fields.rare(check)),
            _leaning(
                *check_fields.edges_and_banes(check), frame.more_button(is_open=app.panel == "more")
            ),
        ),
        forecast=_forecast(app, upcoming),
        can_repeat=bool(forms.last_situation(app)),
    )


@widget
def _counters(stress: int, threshold: int, inspiration: int) -> Node:
    strained = stress >= threshold
    return h.button(class_=["counters", {"alarm": strained}], data_do="forms.panel counters")[
        h.span(".known")["Stress ", h.b[f"{stress}/{threshold}{'!' * strained}"], " "],
        h.span(".known")["Inspiration ", h.b[inspiration]],
    ]


@region
def _leaning(*fields: Node) -> Element:
    return h.div("#leaning.row.fields.last")[fields]


@region
def _more(*fields: Node) -> Element:
    return h.div("#more.pairs")[
        fields,
        button("device.share_form", "Share this check"),
        button("routes.go #gm", "Compare odds"),
    ]


def outcome_names(check: Check) -> dict[Outcome, str]:
    if check.dc is None:
        return {outcome: outcome.title() for outcome in check.outcomes}
    return {Verdict.FAILURE: "Fail", Verdict.SUCCESS: "Pass"}


def _forecast(app: App, check: Check) -> Group:
    colonist = app.table.colonist
    own = not (app.linked or app.fixing)
    applying = colonist.effects_on(check) if own else ()
    words = (
        f"{check.title if check.label or check.tested else '2d10'} {signed(check.modifier)} in all",
        forecast.OFF_SHEET * bool(own and colonist.name and colonist.differs_from(check)),
        check.mix,
        f"bonus {signed(check.bonus)}" if check.bonus else "",
        f"effects {signed(check.effects)}" if check.effects and not own else "",
        *map(str, applying),
        f"DC {check.dc}" if check.dc else "",
    )
    lead = "Fixing, same dice" if app.fixing else "Next"
    return forecast.forecast(
        forecast.sentence(f"{lead}: {' · '.join(filter(None, words))}"),
        forecast.bar(check.odds(), outcome_names(check)),
    )


def _buttons(app: App) -> tuple[Node, ...]:
    entry, result = app.entry, app.result
    if entry is None or not isinstance(result, CheckResult):
        return (_panic(app, "Panic Check"),)
    push, offer = _push(result), None
    if entry.open_offer:
        name = "Twist" if result.story is StoryDie.TWIST else "Bane?"
        offer = button("forms.panel story", name, style="square offer")
    # Beside Push there is room for one word.
    return (push, _panic(app, "Panic" if push else "Panic Check"), offer)


def _panic(app: App, words: str) -> Node:
    rolled_by, chosen = commands.roller(app), app.table.colonist
    colonist = rolled_by if rolled_by.panic else chosen
    if not (colonist.panic or colonist.at_threshold):
        return None
    when = "due" if colonist.panic else "after scene"
    note = when if colonist.id == chosen.id else f"for {colonist.title}"
    return button(f"colonist.panic {colonist.id}", words, note, style="alarm", once=True)


def _push(result: CheckResult) -> Node:
    if result.push_face:
        return None
    names = outcome_names(result.check)
    gains = [
        f"{names[outcome]} {percent(chance)}" for outcome, chance in result.push_odds().items()
    ]
    buys = f"{', '.join(gains)}\N{NBSP}· Panic 1 in {PUSH_DIE.sides}" if gains else "cannot help"
    return button("colonist.push", "Push", buys, style="push", once=True)


def _panel(app: App) -> Group | None:
    result = app.result if app.entry else None
    inspired = _inspiration(app, result) if app.panel == "entry" else None
    if shared := roller.shared_panel(app, inspired):
        return shared
    if app.panel == "counters":
        return _counters_panel(app.table.colonist)
    if app.panel == "story" and isinstance(result, CheckResult) and result.story:
        return frame.panel(result.story.label, frame.panel_body(_offer(result.story)))
    if app.panel == "missing":
        check = app.form_as(Check)
        numbers = row(
            check_fields.attribute(check), check.skill and check_fields.points(check.points)
        )
        body = frame.panel_body(numbers, hint("This phone remembers them for next time."))
        return frame.panel(f"Your numbers for {check.title}", body)
    return None


def _offer(story: StoryDie) -> Node:
    if story is StoryDie.TWIST:
        return pairs(
            button("colonist.take inspiration", "Take 1 Inspiration"),
            button("colonist.take edge", "Take an Edge", "for your next check"),
        )
    return pairs(
        button("colonist.take bane", "Take a Bane", "for your next check"),
        button("colonist.take setback", "A setback", "in the story"),
    )


def _inspiration(app: App, result: object) -> Node:
    if not isinstance(result, CheckResult) or not commands.roller(app).inspiration:
        return None
    rerolls = (
        button(f"colonist.reroll {at}", f"New {each.die.name}", f"for the {each.face}", once=True)
        for at, each in enumerate(result.dice)
    )
    return [
        hint("Spend 1 Inspiration on:"),
        row(*rerolls, button("colonist.inspire", "Add a d6", once=True)),
    ]


def _counters_panel(colonist: Colonist) -> Group:
    broke = not colonist.inspiration
    spending = pairs(
        button("colonist.relieve", "Relieve d4 Stress", "1 Inspiration", once=True, disabled=broke),
        button("colonist.buy_edge", "Gain an Edge", "1 Inspiration", once=True, disabled=broke),
        button("colonist.panic", "Panic Check", f"d6 + {colonist.stress}", once=True),
        button("colonist.end_break", "Break is over", "Stress to 0"),
    )
    return frame.panel(
        colonist.title,
        frame.section("counters", "", counter_fields(colonist)),
        frame.section("spending", "", spending),
        effects.section(colonist),
        tall=True,
    )


def counter_fields(colonist: Colonist) -> Node:
    names = ("stress", "inspiration", "threshold", "panic")
    labels = {"threshold": "Threshold", "panic": "Panic due"}
    return pairs(*(number("sheets.change", colonist, name, labels.get(name, "")) for name in names))
