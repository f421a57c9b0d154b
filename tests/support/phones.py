"""A GM and three players, on one phone or on four that pass only what their screens say to tell.

Whom an attack is on, and who is down or dead, is said aloud at any table. Every amount that crosses
from one phone to another is read from a sentence that starts with "Tell".
"""

import re
from collections import Counter
from random import Random
from typing import NamedTuple

from tableside.core.model.table import Table
from tableside.core.play import cast, guests
from tests.support.player import Player
from tests.support.tables import keyed, reading, status

_TELL = re.compile(r"Tell ([^:.]+): ([^.]+)\.")
_AMOUNT = re.compile(r"(?:still )?(\d+)(?: damage|(?=, not))")


class Dice:
    """Each kind of die has a series of its own, so it does not matter which phone throws it."""

    def __init__(self, seed, weights=None):
        self._seed, self._weights, self._thrown = seed, weights or {}, Counter()

    def __call__(self, die):
        self._thrown[die.name] += 1
        random = Random(f"{self._seed} {die.name} {self._thrown[die.name]}")
        return random.choices(range(1, die.sides + 1), self._weights.get(die.name))[0]


class Hit(NamedTuple):
    """A called hit as it stands on its victim's phone."""

    entry: str
    amount: int
    is_triumph: bool


def told(phone):
    """Each listener on a phone's card or notice, with what they are to be told."""
    parts = (phone.screen.by_id(key) for key in ("result", "notice"))
    return list(dict.fromkeys(_TELL.findall(" ".join(each.text for each in parts if each))))


class Phones:
    """`heard` counts the kinds of message that have crossed."""

    def __init__(self, players, count):
        self.game, self.names = players[0].GAME, [each.name for each in players]
        self.is_shared, self.heard, self._hits = count == 1, Counter(), {}
        self.gm = self._phone(*players if self.is_shared else ())
        self._homes = {it.name: self.gm if self.is_shared else self._phone(it) for it in players}
        for each in () if self.is_shared else players:
            self.gm.open(str(guests.link_for(each)))

    def _phone(self, *characters):
        return Player(f"#{self.game}", cast.joined(Table(), *characters))

    def home(self, name):
        return self._homes.get(name, self.gm)

    def sheet(self, name):
        return self.home(name).sheet(name)

    def board(self):
        return self.gm.open(f"#board?game={self.game}")

    def seat(self, name):
        """A character's own phone, on their roll screen."""
        phone = self.home(name).open(f"#{self.game}")
        return phone if phone.sheet().name == name else phone.choose(name)

    def status(self, name):
        return status(self.seat(name))

    def from_the_sheet(self, name, button):
        return reading(self.seat(name)).tap(button)

    def next_dice(self, seed, weights=None):
        """Start a step of play, which has its own dice and its own hits."""
        self._hits = {}
        for phone in {self.gm, *self._homes.values()}:
            phone.dice = Dice(seed, weights)

    def log_line(self, phone, key):
        return phone.open("#log").tap("Share or undo", within=f"roll-{key}")

    def pass_on_hits(self, speaker, victim):
        """Enter each amount on the speaker's screen. What the GM is told is for `victim`."""
        for listener, words in told(speaker):
            name = victim if listener == "the GM" else listener
            if words.startswith("no damage"):
                self._take_back(name)
            elif amount := _AMOUNT.match(words):
                self._enter(name, int(amount[1]), words)

    def _take_back(self, name):
        phone, key = self.home(name), self._hits.pop(name).entry
        while not phone.table.log[key].undone:
            self.log_line(phone, key).tap("Undo", within=f"roll-{key}")
        self.heard["no damage"] += 1

    def _enter(self, name, amount, words):
        phone, was = self.home(name), self._hits.get(name)
        is_triumph = "a Triumph" in words or bool(
            was and was.is_triumph and "no Triumph" not in words
        )
        if was and was[1:] == (amount, is_triumph):
            # The card still says what has been told.
            return
        if was:
            self.seat(name).tap("Fix")
        else:
            phone.open(f"#board?game={self.game}").tap(f"Hit points of {name}")
        if is_triumph != bool(was and was.is_triumph):
            phone.tap("Triumph")
            self.heard["Triumph corrected" if was else "Triumph"] += 1
        if piercing := re.search(r"piercing (\d+)", words):
            phone.pick("Armor ignored", piercing[1])
        if "blunt" in words and not was:
            phone.tap("Blunt")
        keyed(phone, amount, "Apply fix" if was else "Take damage")
        newest = next(it.id for it in phone.table.entries if it.current.kind == "harm")
        self._hits[name] = Hit(was.entry if was else newest, amount, is_triumph)
        self.heard["damage corrected" if was else "damage"] += 1

    def move_hit(self, victim, other):
        """A player names another victim for the hit that the GM has entered."""
        self._hits[other] = self._hits.pop(victim)
        self.seat(victim).tap("Fix").pick("Victim", other).tap("Apply fix")
