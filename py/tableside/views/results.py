"""A result: the outcome first, then the dice and how it came about."""

from functools import lru_cache
from typing import NamedTuple

import htpy as h
from htpy import Element, Node
from markupsafe import Markup

from tableside.play.state import App
from tableside.rules.colonist import CheckResult, StoryDie
from tableside.rules.colonist.parts import STORY_DIE
from tableside.rules.woin import CountdownTurn, OpposedResult, PoolResult
from tableside.rules.woin.damage import DamageResult
from tableside.table import links
from tableside.table.links import Result
from tableside.views.controls import button, icon, icon_button, isolated
from tableside.views.dice import die, sixes
from tableside.views.regions import Part, joined, region, widget

_MOST_SPELLED = 10
_ONE_ROW = 7
_ROOMY = 3
STORY_EFFECTS = {
    StoryDie.TWIST: "1 Inspiration, or an Edge next.",
    StoryDie.COMPLICATION: "a Bane next, or a setback.",
}


class Card(NamedTuple):
    """What any kind of result shows."""

    verdict: str
    total: int
    dice: list[Markup]
    working: str
    outcome: str | None = None
    gains: str = ""
    flags: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    # Shown only where there is room, since the form said the same before the roll.
    spare: str = ""
    story: str | None = None
    panic: bool = False


def _check(result: CheckResult) -> Card:
    dice = [
        die(10, each.face, f"{'story' * (each.die == STORY_DIE)} {'dropped' * (not each.kept)}")
        for each in result.dice
    ]
    dice += (die(6, face, "luck") for face in result.inspiration_faces)
    flags = [f"{result.story.label}: {STORY_EFFECTS[result.story]}"] if result.story else []
    if result.push_face:
        dice.append(die(6, result.push_face))
        flags.append("Pushed: +1 Stress." + " The 1 calls for a Panic Check." * result.panic)
    return Card(
        result.verdict,
        result.total,
        dice,
        result.working,
        result.outcome,
        gains=" · ".join(f"{use}: {amount}" for use, amount in result.yields),
        flags=tuple(flags),
        remarks=(*result.notes, result.meaning),
        story=result.story,
        panic=result.panic,
    )


def _pool(result: PoolResult) -> Card:
    pool = result.setup
    gains = "The best benchmark reached" if result.best else ""
    if pool.target:
        against = pool.scale.name_of(pool.target) or pool.target
        gains = f"vs {against} · Best: {result.best or 'none'}"
    dice = [sixes(result.dice), sixes(result.faces[len(result.dice) :], "luck")]
    working = result.working if len(result.faces) <= _MOST_SPELLED else f"{len(result.faces)} dice"
    card = Card(result.verdict, result.total, dice, working, result.outcome, gains, result.notes)
    return card._replace(spare=pool.building)


def _card(result: Result) -> Card:
    match result:
        case CheckResult():
            return _check(result)
        case PoolResult():
            return _pool(result)
        case DamageResult():
            return Card("Damage", result.total, [sixes(result.faces)], result.working)
        case OpposedResult():
            versus = Markup(h.span["vs"] if result.dice and result.against_dice else "")
            dice = [sixes(result.dice), versus, sixes(result.against_dice, "luck")]
            working = f"{result.total} against {result.against_total}"
            tie = () if result.margin else ("The GM decides what a tie means.",)
            return Card(result.verdict, result.total, dice, working, result.outcome, remarks=tie)
        case CountdownTurn():
            kept = [face for face in result.faces if not result.removes(face)]
            gone = [face for face in result.faces if result.removes(face)]
            verdict = ("die left" if len(kept) == 1 else "dice left") if kept else result.verdict
            dice = [sixes(kept), sixes(gone, "dropped")]
            return Card(verdict, len(kept), dice, f"{len(gone)} removed")


_RESULT = {"id": "result", "aria-label": "Result", "aria-live": "polite", "aria-atomic": "true"}


def result(app: App, invitation: str) -> Part:
    shown, entry = app.result, app.entry
    if shown is None:
        if entry and entry.undone:
            return _empty("That roll was undone. The log keeps it.")
        return _empty(
            "Set up from a link. Roll when ready." if app.blank and not app.alert else invitation
        )
    if entry is None:
        return _shown(shown, "shared", links.setup_behind(shown).title, "not rolled here")
    # A new key replaces the card, so that two equal rolls in a row still look and sound like two.
    return _shown(shown, f"{entry.id}-{len(entry.readings)}", entry.heading, entry.origin)


@region
def _empty(invitation: str) -> Element:
    return h.section(_RESULT, tabindex=0)[
        h.div(".empty")[h.p(".dice", aria_hidden="true")[icon("die")], h.p(".known")[invitation]]
    ]


@region
def _shown(shown: Result, key: str, heading: str, origin: str) -> Element:
    card = _card(shown)
    lines = (
        _headline(card.verdict, card.total),
        Markup(_DICE[joined(card.dice)]),
        _line("gains", card.gains),
        *(_line("flag", flag) for flag in card.flags),
        Markup(h.p[f" {isolated(heading)}: {card.working} · {origin} "]),
        _line("hint", " ".join(card.remarks).strip()),
        _line("hint spare", card.spare),
    )
    hooks = _hooks(card.total, card.outcome, card.story, card.panic)
    return hooks[h.div(id=f"card-{key}", class_=_style(card, len(shown.faces)))[joined(lines)]]


@lru_cache(maxsize=128)
def _hooks(total: int, outcome: str | None, story: str | None, panic: bool) -> Element:
    return h.section(
        _RESULT,
        tabindex=0,
        data_total=total,
        data_outcome=outcome,
        data_story=story,
        data_panic=panic and "true",
    )


def _style(card: Card, dice: int) -> str:
    """Smaller dice where there are many, and smaller text where there is much to say."""
    lines = len(card.flags) + sum(map(bool, (card.gains, *card.remarks)))
    return "card" + " many" * (dice > _ONE_ROW) + " crowded" * (lines > _ROOMY)


_HEADLINE = h.p(".headline")
_LONG = h.strong(".long")
_DICE = h.p(".dice", aria_hidden="true")


@widget
def _headline(verdict: str, total: int) -> Node:
    return _HEADLINE[
        (_LONG if len(verdict) > len("Struggle") else h.strong)[verdict], " ", h.b[total], " "
    ]


@widget
def _line(style: str, words: str) -> Node:
    return words and h.p(class_=style)[f" {words} "]


def actions(app: App, *buttons: Node) -> Part:
    """The row under the result."""
    entry = app.entry
    if app.fixing:
        return _actions(())
    if entry is None or entry.undone:
        return _actions(buttons)
    fixable = app.screen in ("check", "pool") and not isinstance(app.result, DamageResult)
    fix = fixable and button("rolls.start_fix", "Fix", style="square")
    return _actions((*buttons, fix, icon_button("forms.panel entry", "dots", "Share, undo, more")))


@region
def _actions(buttons: tuple[Node, ...]) -> Element:
    return h.div("#actions.row")[buttons]
