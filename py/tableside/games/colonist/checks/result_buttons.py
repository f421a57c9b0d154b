"""The buttons under a check's result: Push, what it still owes, and spending Inspiration."""

from collections.abc import Iterator

from tableside.core.model.log import VICTIM, Entry
from tableside.core.model.state import App
from tableside.core.model.table import GoneError
from tableside.core.play import roll_steps
from tableside.core.play.actions import panel
from tableside.games.colonist.characters.conditions import NextCheck
from tableside.games.colonist.characters.counts import INSPIRATION
from tableside.games.colonist.characters.sheet import Colonist
from tableside.games.colonist.checks import fix_form, later_steps
from tableside.games.colonist.checks.check_fields import outcome_names
from tableside.games.colonist.checks.later_steps import take
from tableside.games.colonist.checks.story import open_offer
from tableside.games.colonist.combat import injuries, tending
from tableside.rules.colonist import CheckResult, StoryDie
from tableside.rules.words import percent
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import button, hint, pairs, row
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Group


def buttons(app: App, entry: Entry, result: CheckResult) -> Iterator[Node]:
    """A closed roll takes no more steps, but still offers its injury and its Story Die."""
    is_open = not roll_steps.why_closed(app, entry)
    yield is_open and _push(entry, result)
    if VICTIM in entry.targets and injuries.is_owed(app, entry, result):
        yield button(injuries.injure(entry.id), "Injury", style="suggested")
    if story := open_offer(app.table, entry, result):
        name = "Twist" if story is StoryDie.TWIST else "Bane?"
        yield button(story_offer(entry.id), name, style="suggested fit")
    if is_open and tending.is_tending(result.check):
        yield from fix_form.tend_buttons(app, entry)
    if is_open and _can_spend(app, entry):
        yield button(inspiration_offer(entry.id), "Reroll", "or +d6", style="fit")


def options(app: App, entry: Entry, result: CheckResult) -> Iterator[Node]:
    if VICTIM not in entry.targets and injuries.is_owed(app, entry, result):
        yield button(injuries.injure(entry.id), "Injury", "for a victim who is kept on paper")
    if story := open_offer(app.table, entry, result):
        yield _answers(entry, story)
    if _can_spend(app, entry) and not roll_steps.why_closed(app, entry):
        yield hint("Spend 1 Inspiration on:"), _spending(entry, result)


def _push(entry: Entry, result: CheckResult) -> Node:
    if result.push_face or result.check.enemy:
        return None
    names, odds = outcome_names(result.check), result.push_odds()
    gains = ", ".join(f"{names[outcome]} {percent(chance)}" for outcome, chance in odds.items())
    note = " · ".join(filter(None, ("+1 Stress", gains)))
    return button(later_steps.push(entry.id), "Push", note, style="suggested" if gains else "fit")


@panel
def story_offer(app: App, key: str) -> Group:
    entry, result, _ = later_steps.standing_check(app, key)
    if not (story := open_offer(app.table, entry, result)):
        raise GoneError
    return frame.panel(story.label, frame.panel_body(_answers(entry, story)))


def _answers(entry: Entry, story: StoryDie) -> Node:
    if story is StoryDie.TWIST:
        return pairs(
            button(take(entry.id, INSPIRATION), "Take 1 Inspiration", "for a later check"),
            button(take(entry.id, NextCheck.EDGE), "Take an Edge", "instead, on your next check"),
        )
    return pairs(
        button(take(entry.id, NextCheck.BANE), "Take a Bane", "on your next check"),
        button(take(entry.id, "setback"), "A setback", "in the story"),
    )


def _can_spend(app: App, entry: Entry) -> bool:
    roller = app.table.find(entry.subject, Colonist)
    return roller is not None and later_steps.spendable(entry, roller) > 0


@panel
def inspiration_offer(app: App, key: str) -> Group:
    entry, result, _ = later_steps.standing_check(app, key)
    return frame.panel("Spend 1 Inspiration", frame.panel_body(_spending(entry, result)))


def _spending(entry: Entry, result: CheckResult) -> Node:
    rerolls = (
        button(later_steps.reroll(entry.id, str(at)), f"New {it.die.name}", f"for the {it.face}")
        for at, it in enumerate(result.dice)
    )
    return row(*rerolls, result.can_inspire and button(later_steps.inspire(entry.id), "Add a d6"))
