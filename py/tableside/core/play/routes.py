"""From an address to a screen, and from a screen back to its address.

An address is a link that anyone can open. A bookmark goes beside it in the browser's history, and
says what the link cannot: that the form is the player's own, or which rolls were made on it.
"""

from tableside.core.model.characters import Character
from tableside.core.model.log import Entry, Step
from tableside.core.model.records import ID, NAME, new_id, now, values_of
from tableside.core.model.screens import Ask, Import, Log, Page, Roller, Scan, Share, SheetPage
from tableside.core.model.state import Answering, App, FromLink, Own
from tableside.core.play import forms
from tableside.core.play.actions import command
from tableside.core.play.kinds import (
    AnyEventKind,
    AnyKind,
    game_with,
    kind_named,
    rolls_of,
    step_of,
)
from tableside.core.play.roll_links import link_to, setup_from, setup_keys
from tableside.core.text import days, links
from tableside.core.text.links import Link
from tableside.rules.fields import LABEL, Flag, InputError, Model, normalized, quoted

PAGES = ("menu", "characters", "removed", "gm", "about", "games")
_ABOUT_A_RESULT = ("who", "undone")
_QR, _GM = "qr", "gm"


def visit(app: App, fragment: str, bookmark: str = "") -> App:
    """Open an address. That never rolls or logs, and only a guest's link changes a record."""
    app = _on_roller(app)
    try:
        link = links.parse(fragment)
        if bookmark and (returned := _from_bookmark(app, link, links.parse(bookmark))):
            return returned
        return _opened(app, link._replace(screen=link.screen or app.game.key))
    except InputError as error:
        kind = kind_named(app.games, app.game.key)
        return app._replace(mode=FromLink(kind.blank(app), kind.name), alert=str(error))


@command
def go(app: App, fragment: str) -> App:
    return visit(app, fragment)


@command
def go_back_to_rolling(app: App) -> App:
    """Return from a page to the roll screen as it was left."""
    return _on_roller(app)


@command
def leave(app: App) -> App:
    """Give up a link or a call for the player's own form."""
    return _on_roller(app)._replace(mode=Own())


def _on_roller(app: App) -> App:
    """The roll screen, with all that belonged to the last screen cleared away."""
    return App(app.games, app.game, app.table, app.device, mode=app.base_mode, asks=app.asks)


def _in_game(app: App, key: str) -> App:
    game = app.games[key]
    return app if game == app.game else app._replace(game=game, mode=Own())


def _opened(app: App, link: Link) -> App:
    if link.screen in ("call", "ask"):
        return _call(_in_game(app, _game_called(app, link)), link)
    if page := _page(app, link):
        return page
    if not (game := game_with(app, link.screen)):
        raise InputError(f"This link names no screen of Tableside: {quoted(link.screen)}.")
    app, kind = _in_game(app, game.key), rolls_of(game).kinds.get(link.screen)
    if event := rolls_of(game).events.get(link.screen):
        return _shared_event(app, event, link)
    return _roller(app, kind, link) if kind else app._replace(screen=Page(link.screen))


def _shared_event(app: App, kind: AnyEventKind, link: Link) -> App:
    """Show a log line that has no dice, over the game's blank form."""
    event, problem = setup_from(kind, link.keys)
    links.check_keys(link, {*setup_keys(kind), *kind.face_keys, *_ABOUT_A_RESULT})
    if problem:
        raise InputError(problem)
    main, shared = kind_named(app.games, app.game.key), _shared(link, step_of(kind, event, None))
    return app._replace(mode=FromLink(main.blank(app), main.name, shared, link))


def _shared(link: Link, step: Step) -> Entry:
    undone = Flag("Undone").read(link.keys.get("undone", "0"))
    return Entry(who=NAME.read(link.keys.get("who", "")), readings=(step.but(undone=undone),))


def _roller(app: App, kind: AnyKind, link: Link) -> App:
    if not link.keys:
        return _without_keys(app, kind)
    setup, problem = setup_from(kind, link.keys)
    problem = problem or kind.objection(setup) or ""
    mode = FromLink(setup, kind.name)
    try:
        links.check_keys(link, {*setup_keys(kind), *kind.face_keys, *_ABOUT_A_RESULT})
        if not problem and (faces := link.only(kind.face_keys).keys):
            result = kind.read(setup, faces)
            shared = _shared(link, step_of(kind, setup, result))
            mode = FromLink(kind.after(setup, result), kind.name, shared, link)
    except InputError as error:
        problem = f"{problem} {error}".strip()
    if kind.tracker_type and not (problem or mode.shared):
        for tracker in app.table.every(kind.tracker_type):
            if not tracker.deleted and tracker.setup(app.table) == setup:
                return app._replace(mode=mode._replace(tracker=tracker.id))
    return app._replace(mode=mode, alert=problem)


def _without_keys(app: App, kind: AnyKind) -> App:
    if kind.name == app.game.key:
        return app if isinstance(app.mode, Answering) else app._replace(mode=Own())
    if not isinstance(app.mode, Own | Answering) and forms.on_screen(app).kind is kind:
        return app
    blank, tracker_type = kind.blank(app), kind.tracker_type
    # Where the blank form would start a tracker, the newest that runs is shown instead.
    if tracker_type and tracker_type.started("", blank, app.table):
        running = [each for each in app.table.every(tracker_type) if not each.deleted]
        if running:
            return app._replace(mode=FromLink(blank, kind.name, tracker=running[-1].id))
    return app._replace(mode=FromLink(blank, kind.name))


def _game_of(app: App, link: Link) -> str:
    return normalized(link.keys.get("game", app.game.key))


def _game_called(app: App, link: Link) -> str:
    return normalized(link.keys.get("game", app.games.all[0].key)) if link.keys else app.game.key


def _call(app: App, link: Link) -> App:
    kind = kind_named(app.games, app.game.key)
    links.check_keys(link, {"game", *app.game.plugin.seat_type.CALL_KEYS})
    keys = link.only(app.game.plugin.seat_type.CALL_KEYS).keys
    call, problem = setup_from(kind, keys)
    if link.screen == "ask" or not link.keys:
        asks = {**app.asks, kind.name: values_of(call, *keys)} if keys else app.asks
        shows_code = Flag("QR").read(link.keys.get(_QR, "0")) and not problem
        return app._replace(screen=Ask(shows_code), asks=asks, alert=problem)
    if problem:
        return app._replace(mode=FromLink(call, kind.name), alert=problem)
    if isinstance(app.mode, Answering) and app.mode.call == call:
        return app
    return app._replace(mode=Answering(call, since=new_id()))


def _page(app: App, link: Link) -> App | None:
    """One of the pages that all games share."""
    keys = link.keys
    match link.screen:
        case "character":
            if not (character := app.table.find(keys.get("id", ""), Character)):
                alert = "That character is not on this phone."
                return app._replace(screen=Page("characters"), alert=alert)
            page = SheetPage(character.id, Flag("Edit").read(keys.get("edit", "0")))
            return _in_game(app, character.GAME)._replace(screen=page)
        case "share":
            return app._replace(screen=Share(keys.get("id", ""), keys.get("for") == _GM))
        case "log":
            return app._replace(screen=_log(link))
        case "import":
            links.check_keys(link, {"data"})
            return app._replace(screen=Import(keys.get("data", "")))
        case "guest":
            from tableside.core.play import guests

            links.check_keys(link, {"data"})
            return guests.received(app._replace(mode=Own()), keys.get("data", ""))
        case "scan":
            return app._replace(screen=Scan())
        case "board":
            links.check_keys(link, {"game"})
            return _in_game(app, _game_of(app, link))._replace(screen=Page("board"))
        case name if name in PAGES:
            return app._replace(screen=Page(name))
    return None


def _log(link: Link) -> Log:
    query, who, view, day = (link.keys.get(key, "") for key in ("q", "who", "view", "day"))
    log = Log(LABEL.read(query), ID.read(who), normalized(view))
    match log.view:
        case "" | "luck":
            return log
        case "summary":
            return log._replace(day=days.read(day) if day else days.of(now()))
        case "remove":
            return log._replace(who="", day=day and days.read(day))
    raise InputError(f"The log’s view must be summary, luck or remove, not {quoted(view)}.")


def _from_bookmark(app: App, link: Link, bookmark: Link) -> App | None:
    """The form that a bookmark stands for, unless it is gone."""
    app = _in_game(app, bookmark.keys.get("game", app.game.key))
    rolls = tuple(bookmark.keys.get("rolls", "").replace(",", " ").split())
    if bookmark.screen == "own":
        return app._replace(mode=Own())
    if bookmark.screen in ("link", "reopened") and link.screen in rolls_of(app.game).kinds:
        kind = kind_named(app.games, link.screen)
        setup, problem = setup_from(kind, link.keys)
        mode = FromLink(setup, kind.name, rolls=rolls, is_reopened=bookmark.screen == "reopened")
        return app._replace(mode=mode._replace(tracker=bookmark.keys.get("id", "")), alert=problem)
    return None


def call_link(app: App, call: Model) -> Link:
    keys = (
        link_to(kind_named(app.games, app.game.key), call)
        .only(app.game.plugin.seat_type.CALL_KEYS)
        .keys
    )
    return Link("call", {"game": app.game.key, **keys})


def is_used_once(fragment: str) -> bool:
    """Whether an address must leave the history, lest a reload bring back a guest's old numbers."""
    return fragment.lower().startswith("#guest")


def handed_over(app: App) -> Link | None:
    """The call or the character on screen, as the link that it came in."""
    match app.screen, app.mode:
        case Import(data=data), _ if data:
            return Link("import", {"data": data})
        case Roller(), Answering(call=call):
            return call_link(app, call)
    return None


def address(app: App) -> tuple[str, str]:
    """The address of the screen as it stands, and its bookmark. Neither holds the player's dice."""
    match app.screen:
        case Roller():
            link, bookmark = _roller_address(app)
            return str(link), str(bookmark or "")
        case Ask(shows_code=shows_code):
            # What the GM has not set is left out, so that it still follows the table's rules.
            whole = call_link(app, forms.find(app, forms.ASK).setup)
            keys = whole.only(["game", *app.asks.get(app.game.key, {})]).keys
            link = Link("ask", {**keys, _QR: "1"} if shows_code else keys)
        case Share(id=key, is_for_gm=True):
            link = Link("share", {"id": key, "for": _GM})
        case SheetPage(id=key, is_editing=True):
            link = Link("character", {"id": key, "edit": "1"})
        case SheetPage(id=key, name=name) | Share(id=key, name=name):
            link = Link(name, {"id": key} if key else {})
        case Log(keys=keys):
            link = Link("log", keys)
        case Page(name="board"):
            link = Link("board", {"game": app.game.key})
        case Import(name=name) | Scan(name=name) | Page(name=name):
            link = Link(name, {})
    return str(link), ""


def place(app: App) -> object:
    """What Back steps between."""
    game = app.game.key if isinstance(app.screen, Roller) else ""
    return app.screen.name, getattr(app.screen, "id", ""), game, app.screen == Ask(shows_code=True)


def _roller_address(app: App) -> tuple[Link, Link | None]:
    mode = app.base_mode
    if isinstance(mode, Answering):
        return call_link(app, mode.call), None
    if isinstance(mode, FromLink) and mode.link:
        return mode.link, None
    form = forms.on_screen(app if mode is app.mode else app._replace(mode=mode))
    link, keys = link_to(form.kind, form.setup), {"game": app.game.key}
    if isinstance(mode, Own):
        return link, Link("own", {**keys, "id": app.character.id})
    keys |= {"rolls": ",".join(mode.rolls), "id": mode.tracker}
    return link, Link("reopened" if mode.is_reopened else "link", keys)
