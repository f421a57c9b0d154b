"""Plays the app without a browser, using only the controls that the screen shows."""

from html.parser import HTMLParser
from random import Random

from tableside.play import arrival, bookmarks, routes
from tableside.play.dispatch import perform
from tableside.play.state import App
from tableside.views.screens import render


class Markup(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.elements, self.words = [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.elements.append({"tag": tag, **dict(attrs)})

    def handle_data(self, data):
        self.words.append(data)

    def by_id(self, key):
        return next(each for each in self.elements if each.get("id") == key)

    @property
    def controls(self):
        return [each for each in self.elements if "data-do" in each and "disabled" not in each]


class Player:
    def __init__(self, link=""):
        self.app = routes.visit(App(), link)
        self.dice = Random(7)

    @property
    def screen(self):
        return Markup(render(self.app).html)

    @property
    def text(self):
        return "".join(self.screen.words)

    @property
    def table(self):
        return self.app.table

    def open(self, link):
        self.app = routes.visit(self.app, link)
        return self

    def reload(self):
        fresh = App(self.table, screen=self.app.game, game=self.app.game)
        self.app = arrival.opened(fresh, bookmarks.of(self.app), own=True)
        return self

    def find(self, start):
        """The last control on screen whose command starts with these words."""
        found = [each["data-do"] for each in self.screen.controls]
        matching = [each for each in found if f"{each} ".startswith(f"{start} ")]
        assert matching, f"{start} is not among {found}"
        return matching[-1]

    def tap(self, start, *faces):
        """With faces, the app's own dice come up as those."""
        left = list(faces)
        source = (lambda _: left.pop(0)) if faces else self.dice
        self.app = perform(self.app, self.find(start), source=source)
        assert not left or self.app.alert
        return self

    def set(self, start, value):
        self.app = perform(self.app, self.find(start), str(value))
        return self

    def roll(self, *faces):
        return self.tap("rolls.roll", *faces)

    def undo(self):
        return self.tap("forms.panel entry").tap("rolls.undo")
