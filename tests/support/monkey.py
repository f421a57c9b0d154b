"""Random play, and what it opens and types."""

import re
from collections import Counter
from contextlib import contextmanager

from tableside.core.play import forms, routes

LINKS = (
    "#check",
    "#check",
    "#pool",
    "#pool",
    "#characters",
    "#characters",
    "#log",
    "#log?q=success",
    "#log?view=luck",
    "#log?view=summary",
    "#log?view=remove&day=2100-01-01",
    "#menu",
    "#gm",
    "#ask",
    "#import",
    "#share",
    "#opposed?pool=5&against=4",
    "#extended",
    "#countdown?pool=3&speed=fast",
    "#check?skill=crafting&mode=impaired&dice=3,10,4",
    "#check?points=99",
    "#pool?attribute=10&skill=6&luck=2&attack=1&target=18&damage=3d6",
    "#pool?attribute=99d6&cap=none",
    "#damage?pool=4&bonus=2",
    "#call?skill=mining&banes=1",
    "#call?game=pool&uses=agi&trained=Bows&target=16",
    "#call?game=pool&attack=1&ties=fail",
    "#check?skill=shooting&weapon=6&armor=2&hp=9",
    "#opposed?pool=3&against=3&wins=2",
    "#group?pools=3,4,5&target=12",
    "#dice?roll=2d10+1d4+3",
    "#log?q=ada",
    "#colony",
    "#scene",
    "#board",
    "#board?game=pool",
    "#games",
)
TYPED = ("0", "1", "1", "2", "2", "3", "3", "6", "12", "-1", "", "3d6", "<b>Zoë</b>")


class Monkey:
    """Plays at random, with a taste for the controls that it has used least."""

    def __init__(self, player, random):
        self.player, self.random = player, random
        self.used, self._loaded = Counter(), {}
        player.dice = random

    @contextmanager
    def loaded(self, **faces):
        """Dice whose names start with one of these words come up as given."""
        self._loaded = faces
        yield
        self._loaded = {}

    def face(self, die):
        return self._loaded.get(die.name.split(" ")[0]) or self.random.randint(1, die.sides)

    def step(self):
        player, luck = self.player, self.random.random()
        if luck < 0.05:
            player.open(self.random.choice(LINKS))
        elif luck < 0.06:
            player.reload()
        elif luck < 0.08:
            player.back()
        else:
            self.use(self.pick())

    def pick(self):
        controls = [each for each in self.player.controls if "data-wait" not in each]
        weights = [
            0.3 if each.get("id") == "roll" else 1 / (1 + self.used[_purpose(each)])
            for each in controls
        ]
        (control,) = self.random.choices(controls, weights)
        self.used[_purpose(control)] += 1
        return control

    def use(self, control, value=None):
        """Tap a control or fill it in, and return the value that was given."""
        value = self._value(control) if value is None else value
        if value is None:
            self.player.use(control)
        else:
            is_typed = control.tag in ("input", "textarea")
            self.player.send(control["data-do"], value, is_typed=is_typed)
        return value

    def _value(self, control):
        if control.tag == "select":
            # Long groups, such as plain numbers, would crowd out the short ones.
            groups = list(dict.fromkeys(each.parent for each in control.options))
            return self.random.choice(self.random.choice(groups).options)["value"]
        is_text = control.tag in ("input", "textarea") and "type" not in control
        is_typed = is_text or "data-takes" in control
        return self.random.choice(TYPED) if is_typed else None


class Explorer(Monkey):
    """Also goes back for each kind of control or choice that it has seen and not yet tried."""

    def __init__(self, player, random):
        super().__init__(player, random)
        self.known, self.untried = set(), []

    def look_at(self, player):
        for control in (each for each in player.controls if "data-wait" not in each):
            text = control.get("data-do") or control["href"]
            if control.get("id") == "roll":
                text += f" {forms.on_screen(player.app).kind.name}"
            for value in [each["value"] for each in control.options] or [None]:
                # Ids and numbers make no new kind of choice.
                kind = re.sub(r"\w*\d\w*|nobody-\w+", "#", f"{text} {value}")
                if kind not in self.known:
                    self.known.add(kind)
                    self.untried.append((player.app, control, value))

    def step(self):
        """Take a step, and return the state that it was taken from."""
        player, before = self.player, self.player.app
        if self.untried and self.random.random() < 0.4:
            before, control, value = self.untried.pop(self.random.randrange(len(self.untried)))
            player.app, player.history = before, [routes.address(before)]
            self.use(control, value)
        else:
            super().step()
        self.look_at(player)
        return before


def _purpose(control):
    """A control's action or its page, whichever record it is for."""
    return re.split(r"[ ?]", control.get("data-do") or control["href"])[0]
