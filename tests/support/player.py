"""Plays the app without a browser, using only the controls on screen, by their names."""

import json
import re
from random import Random

from tableside.core import actions, arrival, forms, routes, words
from tableside.core.dispatch import perform, settled
from tableside.core.state import App
from tableside.core.table import Table
from tableside.games import GAMES
from tableside.rules.fields import InputError
from tableside.storage import saved
from tableside.ui import transfer
from tableside.ui.screens import render
from tests.support import markup


def new_app(table=None, game="check"):
    return settled(App(GAMES, GAMES[game], table or Table()))


def through_storage(item):
    return saved.load(GAMES, json.loads(saved.dumps(item)))


class Player:
    """`history` holds an address and its bookmark for each step that Back can return to."""

    def __init__(self, link="", table=None):
        self.app = arrival.opened(new_app(table), link)
        self.dice = Random(7)
        self.history = [routes.address(self.app)]
        self.request = None
        self._drawn = None, None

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
        return self.app.table

    @property
    def setup(self):
        return forms.on_screen(self.app).setup

    @property
    def entry(self):
        return forms.shown_roll(self.app)

    @property
    def result(self):
        return self.entry and words.rolled(GAMES, self.entry.current).result

    def sheet(self, name=None):
        """The living character of this name, or the one in use."""
        if name is None:
            return self.app.character
        sheets = (each for game in GAMES.all for each in self.table.every(game.sheet_type))
        (found,) = (each for each in sheets if each.name == name and not each.deleted)
        return found

    # What the player does.

    def send(self, control, value=None, faces=()):
        """Run a control. With faces, the app's own dice come up as those."""
        action, arguments = actions.find(control)
        if isinstance(action, actions.Errand):
            try:
                self.request = action.run(self.app, *arguments)
            except InputError as error:
                self.request, self.app = None, self.app._replace(alert=str(error))
            return self
        left, before = list(faces), self.app
        self.app = perform(before, control, value, (lambda _: left.pop(0)) if faces else self.dice)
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
        found = self._named(name, ("button", "a", "input"), within)
        tappable = [each for each in found if each.tag != "input" or each.get("type")]
        assert tappable, f"{name} is not among {[each.name for each in self.controls]}"
        return self.use(tappable[-1], faces)

    def type(self, name, value):
        return self.send(self.control(name, ("input", "textarea"))["data-do"], str(value))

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
        return self.tap(name, within="cast")

    def paste(self, text):
        return self.open("#import").hand_in(text, "Open what I pasted")

    def accept_import(self):
        """Tap Import. With no database here, the new rolls go into the table."""
        (plan,) = self.tap("Import").request
        new = plan.contents.rolls.keys() - self.table.log.keys()
        self.app = transfer.imported(self.app, plan, new, map(plan.entry, new))
        self.history.append(routes.address(self.app))
        return self

    def open(self, link):
        self.app = routes.visit(self.app, link)
        self.history.append(routes.address(self.app))
        return self

    def back(self):
        if self.history[1:]:
            self.history.pop()
            self.app = routes.visit(self.app, *self.history[-1])
            if self.history[-1][1]:
                # As in the browser, a bookmark is brought up to date on arrival.
                self.history[-1] = routes.address(self.app)
        return self

    def reload(self):
        """Start again from what storage would hold."""
        stored = (self.table.find(key, object) for key in self.table.records)
        table = Table().put(*map(through_storage, stored))
        table = table.logged(*map(through_storage, self.table.log.values()))
        self.app = arrival.opened(new_app(table, self.app.game.key), *self.history[-1])
        return self
