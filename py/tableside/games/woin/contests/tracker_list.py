"""The list of tasks, chases or countdowns that are under way, on their own screens."""

from tableside.core.model.state import App, FromLink
from tableside.core.model.trackers import Tracker
from tableside.core.play import forms, rolling
from tableside.core.play.actions import command
from tableside.core.play.dispatch import NO_PANEL
from tableside.core.play.kinds import Form, S, kind_named
from tableside.games.woin.contests.trackers import NEW_CHASE, RunningChase
from tableside.ui.drawing import frame
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import button, chip, icon_button, text
from tableside.ui.drawing.html import Element, Node
from tableside.ui.drawing.regions import Part, region

_MOST_RESTORABLE = 3


def rows(app: App, form: Form[S], kind: type[Tracker[S]], extra: Node = None) -> list[Part]:
    """A row for each tracker, Restore for the last removed, and the Name row with `extra`."""
    trackers, shown = app.table.every(kind), forms.shown_tracker(app)
    removed = [each for each in trackers if each.deleted][-_MOST_RESTORABLE:]
    listed = [_running(each, shown=each == shown) for each in trackers if not each.deleted]
    if removed:
        buttons = (button(restore(each.id), "Restore", each.title) for each in removed)
        listed.append(frame.field_row("removed", *buttons))
    label = getattr(form.setup, "label", "")
    name = text(forms.change(form.id, "label"), "Name", label, form.setup.title)
    add = (
        button(new(form.kind.name), "New", style="fit")
        if shown
        else button(start(), "Keep", style="fit")
    )
    return [*listed, frame.field_row("tracker-name", name, extra, add)]


@region
def _running(tracker: Tracker[S], *, shown: bool) -> Element:
    return h.div(id=f"running-{tracker.id}", class_="row fields running")[
        chip(show(tracker.id), tracker.title, tracker.progress, pressed=shown),
        button(advance(tracker.id), "Turn", style="fit", disabled=tracker.is_over),
        icon_button(remove(tracker.id), "close", f"Remove {tracker.title}"),
    ]


@command
def show(app: App, key: str) -> App:
    tracker = app.table.require(key, Tracker)
    if tracker == forms.shown_tracker(app):
        return app
    setup = tracker.setup(app.table)
    return app._replace(
        mode=FromLink(setup, forms.kind_of(app, setup).name, tracker=key), refused_text={}
    )


@command
def advance(app: App, key: str) -> App:
    """Show this tracker and roll its next turn."""
    return rolling.roll.run(show.run(app, key), forms.LINK)


@command
def new(app: App, kind: str) -> App:
    found = kind_named(app.games, kind)
    # A blank opposed check is a single roll, which nothing would track.
    blank = NEW_CHASE if found.tracker_type is RunningChase else found.blank(app)
    return start.run(app._replace(mode=FromLink(blank, kind), refused_text={}))


@command
def start(app: App) -> App:
    """Start a link's task or countdown without rolling it."""
    return forms.started(app)


@command
def remove(app: App, key: str) -> App:
    tracker = app.table.require(key, Tracker)
    return (
        app.put(tracker.but(deleted=True))
        ._replace(refused_text={}, panel=NO_PANEL)
        .with_undo(app, f"{tracker.title} is removed.")
    )


@command
def restore(app: App, key: str) -> App:
    return show.run(app.put(app.table.require(key, Tracker).but(deleted=False)), key)
