"""Stretches of play that random taps would seldom come upon: rolls, and corrections to them."""

from tests.support.machine.records import ID
from tests.support.machine.tapping import GAMES, Tapping


class Rolling(Tapping):
    def tap_anything(self):
        for _ in range(self.random.randint(1, 6)):
            self.judge.use(self.monkey.pick())

    def take_a_turn(self):
        self.sit_down(self.random.choice(GAMES))
        for _ in range(self.random.randint(0, 4)):
            self.change_a_field()
        self.roll()
        for _ in range(self.random.randint(0, 3)):
            self.use_one_of("panel" if self.player.app.panel else "actions")

    def attack(self):
        self.aim(self.random.choice(GAMES))
        for name, values in {"Victim": ID, "Cover": "[12]", "Target": "victim:"}.items():
            self.pick_one_of(name, values)
        self.use_one_of("attack", lambda each: "of range" in each.name and self.sometimes(0.3))
        self.type_one_of("inputs", "LUC", 0, 1)
        self.roll()
        self.tap_one_of("actions", "Damage", "Push")
        self.tap_one_of("actions", "Injury")
        self.tap_one_of("actions", "Initiative", "Next")

    def aim(self, game):
        self.sit_down(game)
        if not self.use_one_of("weapons", lambda each: each.get("aria-pressed")):
            self.pick_skill("shooting", "melee")
        self.tap_one_of("checks", "Longbow", "Bite")
        self.tap_one_of("foes", "Attack")

    def work(self):
        self.sit_down("check", lambda each: not each.is_enemy)
        self.pick_skill("mining", "cooking", "plants", "construction")
        self.roll()

    def contest(self):
        self.sit_down("pool")
        self.pick_one_of("Target", self.random.choice(["contest:", "contest:(0|new)"]))
        for _ in range(self.random.randint(1, 3)):
            self.type_one_of("inputs", "LUC", 0, 1)
            self.roll()

    def think_again(self):
        for _ in range(self.random.randint(1, 3)):
            choices = [("Undo", "Remove the"), ("New ", "Add a d6", "Take ", "Reopen")]
            self.from_the_log(self.a_recent_roll(), *self.random.choice(choices))
            self.tap_one_of("actions", "Push", "Damage", "Injury")

    def spend_inspiration(self):
        self.sit_down("check", lambda each: not each.is_enemy)
        self.open_the_counts()
        self.type_one_of("panel", "Inspiration", 1, 3)
        self.tap_one_of("panel", "Close")
        self.pick_skill("shooting", "plants", "mining")
        self.pick_one_of("Victim", ID)
        self.roll(Story=self.random.choice([1, 4, 7, 10]))
        for _ in range(self.random.randint(1, 3)):
            self.tap_one_of("actions", "Share, undo")
            self.tap_one_of("panel", "New ", "Add a d6", "Take ")

    def fix_a_recent_roll(self):
        self.from_the_log(self.a_recent_roll(), "Reopen")
        for _ in range(self.random.randint(1, 3)):
            self.fix(self.random.choice([self.change_the_dice, self.change_a_field]))

    def fix(self, *changes):
        if self.tap_one_of("actions", "Fix") and self.is_fixing:
            for change in changes:
                change()
            self.tap_one_of("dock", "Apply fix")

    def drop_dice_and_want_them_back(self):
        def set_dice(extra, mode):
            self.type_one_of("inputs", "Extra", extra, extra)
            self.pick_mode(mode)

        self.sit_down(self.random.choice(GAMES))
        set_dice(1, "aug")
        self.roll()
        self.fix(lambda: set_dice(-2, "normal"))
        self.fix(lambda: set_dice(2, "imp"))

    def change_the_dice(self):
        self.type_one_of("inputs", "Extra|d6|Your d6", -3, 4)
        self.type_one_of("inputs", "LUC|Edges|Banes", 0, 2)
        self.pick_mode("")

    def change_a_field(self):
        region = self.random.choice(["inputs", "attack", "target", "skills", "weapons", "work"])
        self.use_one_of(region if self.player.screen.by_id(region) else "inputs")

    def change_the_victim(self):
        self.pick_one_of("Victim", ID)
        self.pick_one_of("Target", "victim:")

    def try_for_a_second_throw(self):
        """A hit has its follow-ups, changes in many ways, and takes any that is offered again."""
        self.aim(self.random.choice(GAMES))
        self.roll(Base=8, Story=self.random.choice([5, 10]), d6=self.random.choice([4, 6]))
        key = self.player.table.newest
        changes = (
            lambda: self.tap_one_of("actions", "Push"),
            lambda: self.tap_one_of("actions", "Bane?") and self.tap_one_of("panel", "Take"),
            lambda: self.fix(self.change_the_dice),
            lambda: self.fix(self.change_the_victim),
            lambda: self.fix(lambda: self.pick_one_of("Target", "40")),
            lambda: self.fix(lambda: self.type_one_of("inputs", "Banes", 2, 2)),
        )
        for _ in range(4):
            with self.monkey.loaded(Push=self.random.choice([1, 5])):
                self.random.choice(changes)()
            if self.tap_one_of("actions", "Condition"):
                self.use_one_of("panel", lambda each: each.name == "Add", "Burning")
                self.tap_one_of("panel", "Close")
            for follow_up in ("Injury", "Panic", "Damage "):
                self.tap_one_of("actions", follow_up)
            if self.sometimes():
                self.from_the_log(key, "Undo the")
            self.from_the_log(key, "Reopen")
