"""Ways to reach a screen or a control at random, each of which goes through a judge."""

import re

from tableside.core.model.characters import Character
from tableside.core.model.screens import Roller
from tableside.core.model.state import Fixing, Own
from tableside.ui.rolls import hit_points

GAMES = ("check", "pool")


class Tapping:
    """Each method does nothing where the screen has no such control."""

    judge = None
    player = property(lambda self: self.judge.player)
    monkey = property(lambda self: self.judge.monkey)
    random = property(lambda self: self.judge.monkey.random)

    def use_one_of(self, region, fits=lambda _: True, value=None):
        inside = self.player.screen.by_id(region) or ()
        # Most of the time of a step goes in listing the controls, so that is done last.
        fitting = [each for each in inside if "data-do" in each and fits(each)]
        if fitting := fitting and [each for each in self.player.controls if each in fitting]:
            self.judge.use(self.random.choice(fitting), value)
        return bool(fitting)

    def tap_one_of(self, region, *starts):
        return self.use_one_of(region, lambda each: each.name.startswith(starts))

    def use_action(self, action, value=None):
        """Use any control for the action with this module and name."""
        return self.use_one_of(
            "app", lambda each: each["data-do"].split(" ")[0].endswith(f".{action}"), value
        )

    def type_one_of(self, region, names, low, high):
        def fits(each):
            return (each.tag == "input" or "data-takes" in each) and re.match(names, each.name)

        self.use_one_of(region, fits, str(self.random.randint(low, high)))

    def pick_one_of(self, name, pattern):
        lists = (each for each in self.player.controls if each.tag == "select")
        for field in (each for each in lists if each.name == name):
            if values := [it["value"] for it in field.options if re.match(pattern, it["value"])]:
                self.judge.use(field, self.random.choice(values))
                return True
        return False

    def sometimes(self, chance=0.5):
        return self.random.random() < chance

    @property
    def is_own_form(self):
        return isinstance(self.player.app.screen, Roller) and isinstance(self.player.app.mode, Own)

    @property
    def is_fixing(self):
        return isinstance(self.player.app.mode, Fixing)

    def open(self, link):
        self.judge.visit(self.player.open, link)

    def sit_down(self, game, fits=lambda _: True):
        """Use one of those who roll on this phone."""
        self.open(f"#{game}")
        able = [each for each in self.player.app.cast if not each.guest and fits(each)]
        if able and (who := self.random.choice(able).id) != self.player.sheet().id:
            self.use_one_of("cast", lambda each: each.get("id") == f"cast-{who}")

    def pick_skill(self, *skills):
        self.tap_one_of("weapons", "Other skill")
        self.use_one_of("skills", lambda each: each["value"] in skills)

    def pick_mode(self, pattern):
        if self.player.app.game.key == "check":
            self.tap_one_of("inputs", "More")
            self.pick_one_of("Augmented or Impaired", pattern)

    def roll(self, **faces):
        """Tap Roll. Dice whose names start with one of these words come up as given."""
        with self.monkey.loaded(**faces):
            self.tap_one_of("dock", "Roll")

    def open_the_board(self, game):
        self.open(f"#board?game={game}")

    def open_the_board_of(self, who):
        self.open_the_board(self.player.table.find(who, Character).GAME)

    def open_the_status(self, who):
        self.open_the_board_of(who)
        self.use_one_of(f"board-{who}", lambda each: each.get("class") == "tile")
        self.open_the_counts()

    def open_the_counts(self):
        if not self.player.app.panel:
            self.use_one_of("bar", lambda each: each.get("id") == "counters")

    def from_the_log(self, key, *starts):
        """Open a roll's line, and tap one of its buttons."""
        self.open("#log")
        self.tap_one_of(f"roll-{key}", "Share or undo")
        return self.tap_one_of(f"roll-{key}", *starts)

    def a_recent_roll(self):
        return self.random.choice(sorted(self.player.table.log)[-5:] or [""])

    def key_in(self, number):
        for digit in str(number):
            self.tap_one_of("number-keys", digit)

    def open_the_pad(self, who):
        self.open_the_board_of(who)
        self.use_one_of("board", lambda each: each["data-do"] == hit_points.pad(who))

    def call_a_number(self, who, number, *buttons):
        self.open_the_pad(who)
        self.key_in(number)
        self.use_one_of("blow", lambda _: self.sometimes(0.3))
        self.tap_one_of("panel", *buttons)
