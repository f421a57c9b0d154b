"""A roll as a line of the log, and what can be done with it."""

from tableside.core.model.games import Games
from tableside.core.model.ledger import ResolvedEntry, resolve
from tableside.core.model.log import ROLL, Entry
from tableside.core.model.state import App
from tableside.core.model.table import RECENT_ROLLS
from tableside.core.play import browser_actions, roll_steps, rolling, words
from tableside.core.text.days import Clock
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import button, hint, row
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Group, group, region
from tableside.ui.rolls.kinds import view_of

TIME, _DAY_AND_TIME = "%H:%M", "%d %b %H:%M"
_LOG = h.ol("#log")
_ASIDE = h.aside("#recent", aria_label="Recent rolls", tabindex=0)


def recent(app: App) -> Group:
    """The log beside a form. A phone has no room for it, and shows it on its own screen."""
    clock = Clock.now(_DAY_AND_TIME)
    newest = (resolve(app.table, each) for each in app.table.entries[:RECENT_ROLLS])
    lines = (_line(app.games, each, clock) for each in newest if words.is_listed(app.games, each))
    return group(_ASIDE, group(_LOG, *lines))


@region
def _line(games: Games, roll: ResolvedEntry, clock: Clock) -> h.Element:
    return item(games, roll, clock)


def item(games: Games, roll: ResolvedEntry, clock: Clock, *more: Node) -> h.Element:
    entry = roll.entry
    when = clock.at(entry.at)
    text, as_thrown = words.text(games, roll), words.step_text(games, entry.current)
    earlier = (words.step_text(games, each) for each in entry.readings if each is not entry.current)
    replaced = dict.fromkeys(_without_repeat(each, text) for each in earlier if each != as_thrown)
    origin = entry.origin.removeprefix("rolled").removeprefix("noted").removeprefix(", ")
    consequences = words.beside_text(games, roll)
    return h.li(id=f"roll-{entry.id}")[
        h.p(".hint")[" · ".join(filter(None, (when, words.heading(games, entry), origin))), " "],
        h.s[text] if entry.is_void else _outcome(entry.current.outcome, text),
        consequences and h.p(".gains")[" ", consequences],
        [h.s(".hint")[" ", each] for each in replaced],
        more,
    ]


def _outcome(outcome: str, text: str) -> Node:
    """The outcome stands out, and the working that follows it in brackets does not."""
    verdict, bracket, working = text.partition(" (")
    return h.p(".outcome")[h.b(class_=outcome or None)[verdict], bracket + working]


def _without_repeat(earlier: str, text: str) -> str:
    """An earlier result, without its working if the standing result's working starts with it."""
    verdict, _, rest = earlier.partition(" (")
    working, _, notes = rest.rpartition(")")
    if not (working and any(f" ({working}{end}" in text for end in ",)")):
        return earlier
    return verdict if notes in text else verdict + notes


def options(app: App, entry: Entry, *more: Node) -> Node:
    step, found = entry.step_to_undo, words.evaluate(app.games, entry.current)
    undo = button(rolling.undo(entry.id), "Undo" if step == ROLL else f"Undo the {step}")
    closed = "" if entry.undone else roll_steps.why_closed(app, entry)
    return [
        row(
            button(browser_actions.copy_roll(entry.id), "Copy as a line"),
            found and button(browser_actions.share_roll(entry.id), "Share a link"),
            *more,
            not (entry.undone or roll_steps.why_no_undo(app, entry)) and undo,
        ),
        closed and hint(closed),
        row(
            *(
                button(rolling.undo(each.id), f"Remove the {words.title(app.games, each.current)}")
                for each in app.table.follow_ups(entry)
                if not (each.is_void or roll_steps.why_no_undo(app, each))
                and each.step_to_undo == ROLL
            )
        ),
        found
        and not entry.is_event
        and not (entry.is_void or closed)
        and view_of(found.kind).options(app, entry, found.result),
    ]
