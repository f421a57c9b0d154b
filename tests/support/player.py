"""Plays the app without a browser, using only the controls on screen, by their names."""

import re
from random import Random

from tableside.core.model.state import App
from tableside.core.model.table import Table
from tableside.core.play import actions, arrival, browser_actions, forms, routes, words
from tableside.core.play.dispatch import with_selection
from tableside.games import GAMES
from tableside.rules.colonist import Skill
from tableside.rules.fields import InputError
from tableside.storage.moving import backup, transfers
from tableside.storage.saving.drafts import Typing
from tableside.storage.saving.history import QueryRunner
from tableside.storage.saving.store import Store
from tableside.storage.saving.tab import Tab
from tableside.ui.history import log_removal
from tableside.ui.pages import transfer
from tableside.ui.screens import render
from tests.support import markup
from tests.support.memory import Memory, finished


def new_app(table=None, game="check", games=GAMES):
    return with_selection(App(games, games[game], table or Table()))


def _ignore(share):
    """No test watches a progress bar here."""


class Glass:
    """A tab's display. `early` is what the last step showed before it was saved, if anything."""

    def __init__(self):
        self.early = self.outcome = None

    def prepare(self, app):
        pass

    def show_early(self, app):
        self.early = app

    def show(self, outcome):
        self.outcome = outcome


class Player:
    """One tab, on a phone of its own or on another player's `database`.

    It hears of another tab's changes only on `refresh`, or when a save of its own meets them.
    `history` holds an address and its bookmark for each step that Back can return to.
    """

    def __init__(self, link="", table=None, database=None, games=GAMES):
        self.database = database or Memory()
        self.games = games
        self.glass = Glass()
        if table:
            self._start("check")
            self.app = new_app(table, games=games)
        self._start("check", link)
        self.dice = Random(7)
        self.history = [routes.address(self.app)]
        self.request = None
        self._drawn = None, None

    def _start(self, game, *address):
        store = Store(self.games, self.database.open)
        self.tab = Tab(new_app(finished(store.load()), game, self.games), store, self.glass)
        self._take(lambda app: arrival.opened(app, *address) if address else app)

    def _do(self, work):
        self.glass.early = None
        finished(work)
        finished(self.tab.clean_up(wrote=self.glass.outcome.wrote))
        return self

    def _take(self, step):
        return self._do(self.tab.take(step))

    @property
    def app(self):
        return self.tab.app

    @app.setter
    def app(self, app):
        """A state that a test has made is saved as a step of this phone's."""
        finished(self.tab.take(lambda _: app))

    # What the player sees.

    @property
    def screen(self):
        if self._drawn[0] is not self.app:
            self._drawn = self.app, markup.parse(render(self.app).html)
        return self._drawn[1]

    @property
    def text(self):
        """The words on screen, without the log beside a form."""
        recent = self.screen.by_id("recent")
        return self.screen.text.removesuffix(recent.text if recent else "")

    def words(self, key):
        return self.screen.by_id(key).text

    def hook(self, name, key="result"):
        return self.screen.by_id(key).get(f"data-{name}")

    @property
    def total(self):
        return self.hook("total") and int(self.hook("total"))

    @property
    def dice_to_throw(self):
        return int(self.hook("dice", "pool-size"))

    def chance(self, outcome):
        shares = (each for each in self.screen.by_id("odds") if each.get("data-outcome") == outcome)
        return float(next(shares)["data-chance"])

    @property
    def alert(self):
        return self.words("alert")

    @property
    def controls(self):
        """All that can be tapped or edited. An open panel covers the fields."""
        inputs, panel = self.screen.by_id("inputs"), self.screen.by_id("panel")
        covered = set(inputs) - set(panel) if inputs and panel else ()
        return [
            each
            for each in self.screen
            if (
                "data-do" in each or "data-wait" in each or (each.get("href") or "").startswith("#")
            )
            and "disabled" not in each
            and each not in covered
        ]

    def _named(self, name, tags, within=None):
        pattern = re.compile(rf"{re.escape(name)}(?!\w)")
        inside = set(self.screen.by_id(within)) if within else None
        found = [
            each
            for each in self.controls
            if each.tag in tags and pattern.match(each.name) and (not within or each in inside)
        ]
        return [each for each in found if each.name == name] or found

    def control(self, name, tags=("button", "a", "input", "select", "textarea"), within=None):
        """The last control with just this name or, failing that, whose name starts so."""
        found = self._named(name, tags, within)
        assert found, f"{name} is not among {[each.name for each in self.controls]}"
        return found[-1]

    def sees(self, name):
        return bool(self._named(name, ("button", "a", "input", "select", "textarea")))

    def value(self, name):
        return self.control(name, ("input", "select", "textarea")).value

    # What lies behind the screen.

    @property
    def table(self):
        """The tab's table, which has only the newest rolls and those that the screen needs."""
        return self.app.table

    @property
    def whole_table(self):
        """The table with all of its log."""
        return backup.read(self.games, self.backup())

    @property
    def setup(self):
        return forms.on_screen(self.app).setup

    @property
    def entry(self):
        return forms.shown_roll(self.app)

    @property
    def result(self):
        return self.entry and words.evaluate(self.games, self.entry.current).result

    def sheet(self, name=None):
        """The living character of this name, or the one in use."""
        if name is None:
            return self.app.character
        sheets = (
            each for game in self.games.all for each in self.table.every(game.plugin.sheet_type)
        )
        (found,) = (each for each in sheets if each.name == name and not each.deleted)
        return found

    # What the player does.

    def send(self, control, value=None, faces=(), *, is_draft=False, is_typed=False):
        """Run a control. With faces, the app's own dice come up as those."""
        action, arguments = actions.find(control)
        if isinstance(action, actions.BrowserAction):
            try:
                self.request = action.run(self.app, *arguments)
            except InputError as error:
                self.request, self.app = None, self.app._replace(alert=str(error))
            if isinstance(self.request, browser_actions.RemoveRolls):
                self._do(log_removal.carry_out(self.tab, self.request.ids, _ignore))
            return self
        thrown, before = [], self.app

        def throw(_):
            assert len(thrown) < len(faces), f"{faces} are too few"
            thrown.append(faces[len(thrown)])
            return thrown[-1]

        source = throw if faces else self.dice
        typing = Typing.DRAFT if is_draft else Typing.FINAL if is_typed else None
        self._do(self.tab.run(control, value, typing=typing, source=source))
        left = faces[len(thrown) :]
        assert not left or self.app.alert, f"{left} were not thrown"
        if (before.screen.name, before.game) == (self.app.screen.name, self.app.game):
            self.history.pop()
        self.history.append(routes.address(self.app))
        return self

    def use(self, control, faces=()):
        """Tap an element."""
        if control.tag == "a":
            return self.open(control["href"])
        if control.get("type") == "checkbox":
            return self.send(control["data-do"], str(int(not control.value)), faces)
        return self.send(control["data-do"], control.get("value"), faces)

    def tap(self, name, *faces, within=None):
        if name.split(" ")[0].lower() in tuple(Skill) and self._has_skills_folded:
            self.tap("Other skill")
        found = self._named(name, ("button", "a", "input"), within)
        tappable = [each for each in found if each.tag != "input" or each.get("type")]
        assert tappable, f"{name} is not among {[each.name for each in self.controls]}"
        return self.use(tappable[-1], faces)

    @property
    def _has_skills_folded(self):
        return self.sees("Other skill") and not self.screen.by_id("skills")

    def type(self, name, value):
        field = self.control(name, ("input", "textarea"))
        return self.send(field["data-do"], str(value), is_typed=True)

    def pick(self, name, option, *faces):
        """Choose from a list, by an option's value or by how its words start."""
        field = self.control(name, ("select",))
        found = [each for each in field.options if each["value"] == str(option)]
        found += [
            each
            for each in field.options
            if re.match(rf"{re.escape(str(option))}(?!\w)", each.text)
        ]
        assert found, f"{option} is not among {[each.text for each in field.options]}"
        return self.send(field["data-do"], found[0]["value"], faces)

    def hand_in(self, text, button, *faces):
        """Type into the field that waits for this button, and tap it."""
        control = self.control(button, ("button",))
        assert self.screen.by_id(control["data-takes"])
        return self.send(control["data-do"], str(text), faces)

    def roll(self, *faces):
        return self.tap("Roll", *faces)

    def undo(self):
        return self.tap("Share, undo").tap("Undo", within="panel")

    def choose(self, name):
        """Use a character. A second tap on their name would open their sheet."""
        self.tap(name, within="cast")
        return self.tap("Back") if self.app.screen.name == "character" else self

    def paste(self, text):
        return self.open("#import").hand_in(text, "Open what I pasted")

    def accept_import(self):
        (plan,) = self.tap("Import").request
        return self.finish_import(plan)

    def finish_import(self, plan):
        self._do(transfer.carry_out(self.tab, plan, _ignore))
        self.history.append(routes.address(self.app))
        return self

    def backup(self):
        """The text of the file that Download a backup gives."""
        pieces = []
        finished(transfers.back_up(self.table, self.tab.store, pieces.append, _ignore))
        return b"".join(pieces).decode()

    def survey(self):
        """Wait until the log's screen has its answer from storage."""
        return self._do(QueryRunner(self.tab).follow())

    def open(self, link):
        self._take(lambda app: routes.visit(app, link))
        self.history.append(routes.address(self.app))
        return self

    def back(self):
        if self.history[1:]:
            self.history.pop()
            self._take(lambda app: routes.visit(app, *self.history[-1]))
            if self.history[-1][1]:
                # As in the browser, a bookmark is brought up to date on arrival.
                self.history[-1] = routes.address(self.app)
        return self

    def reload(self):
        """Start again from what storage holds."""
        self._start(self.app.game.key, *self.history[-1])
        return self

    def refresh(self):
        """Hear that another tab has saved."""
        return self._do(self.tab.refresh())

    def on_a_tablet(self):
        """Use a screen with room for the board or the log beside the form."""
        self.app = self.app._replace(device=self.app.device._replace(is_wide=True))
        return self

    def other_tab(self, link=""):
        return Player(link, database=self.database, games=self.games)
