"""Stretches of play that random taps would seldom come upon: harm, conditions and turns."""

from tableside.core.model.characters import Character
from tests.support.machine.rolling import Rolling
from tests.support.machine.tapping import GAMES

_PAD_BUTTONS = ("Take damage", "Take damage", "Take damage", "Heal")


class Fighting(Rolling):
    def see_to_a_character(self):
        self.sit_down(self.random.choice(GAMES))
        for _ in range(self.random.randint(1, 4)):
            self.open_the_counts()
            self.use_one_of("panel", lambda each: each.name != "Close")

    def go_down(self):
        self.sit_down(game := self.random.choice(GAMES))
        who = self.player.sheet().id
        for _ in range(0 if "nobody" in who else 2):
            self.call_a_number(who, self.random.randint(6, 18), self.random.choice(_PAD_BUTTONS))
        self.tap_one_of("board-tools", "End the round")
        self.open(f"#{game}")
        for _ in range(2):
            self.tap_one_of("app", "Death countdown")
        self.sit_down(game)
        if self.pick_one_of("Target", "patient:"):
            self.roll()

    def call_a_hit_and_fix_it(self):
        self.open_the_board(self.random.choice(GAMES))
        self.tap_one_of("board-tools", "Hit several")
        for _ in range(self.random.choice([1, 1, 2, 3])):
            self.use_one_of("victims")
        self.key_in(self.random.randint(2, 7))
        self.tap_one_of("blow", "Triumph")
        self.tap_one_of("panel", "Take damage")
        hits = (it.id for it in self.player.table.entries if it.current.kind == "harm")
        key = next(hits, "")
        for _ in range(self.random.randint(1, 4)):
            self.sit_down(
                self.player.app.game.key, lambda it: self.player.app.seat(it).last_event == key
            )
            if not self.use_one_of("actions", lambda each: "hit_points.fixing" in each["data-do"]):
                return
            self.tap_one_of("panel", "Victims")
            for region in self.random.sample(["number-keys", "blow", "victims", "victims"], 2):
                self.use_one_of(region)
            self.tap_one_of("panel", "Apply fix")
            if self.sometimes(0.3):
                self.from_the_log(key, "Undo the")

    def pass_an_injury_round(self):
        """A called Triumph is fixed again and again. An injury lapses while a guest has it."""
        self.open_the_board("check")
        self.use_one_of("joining", lambda each: each.name == "Add", "Cy")
        self.tap_one_of("board-tools", "Hit several")
        for name in ("Ada", "Bo"):
            self.tap_one_of("victims", name)
        self.key_in(1)
        self.tap_one_of("blow", "Triumph")
        self.tap_one_of("panel", "Take damage")
        hits = (it.id for it in self.player.table.entries if it.current.kind == "harm")
        key = next(hits, "")
        for names in (("Ada", "Cy"), ("Raider",), ("Cy", "Ada")):
            self.from_the_log(key, "Fix")
            self.tap_one_of("panel", "Victims")
            for name in names:
                self.tap_one_of("victims", name)
            self.tap_one_of("panel", "Apply fix")

    def correct_a_hit(self):
        """Before that, its victim gains a condition, bleeds, falls, is tended and dies."""
        self.aim(self.random.choice(GAMES))
        self.type_one_of("inputs", "Extra", 2, 3)
        self.roll()
        hit = self.player.entry
        self.tap_one_of("actions", "Damage", "Injury")
        if not (hit and (victim := hit.targets.get("victim"))):
            return
        rolls = [hit.id]
        for sequel in (self.give_a_condition, self.end_a_round, self.fell, self.tend, self.kill):
            if self.sometimes(0.85):
                sequel(victim)
                rolls.append(self.player.table.newest)
        for key in (hit.id, self.random.choice(rolls)):
            if self.from_the_log(key, "Reopen"):
                changes = self.change_a_field, self.change_the_victim
                self.fix(
                    lambda: self.type_one_of("inputs", "Extra|Edges|Banes", 0, 2),
                    *(each for each in changes if self.sometimes(0.3)),
                )
        for key in (self.random.choice(rolls), hit.id, hit.id):
            self.from_the_log(key, "Undo")
        self.revive(victim)

    def fix_onto_someone_who_has_changed(self):
        """Between the throw and the Fix, the others' cover and hit points are set by hand."""
        self.aim("check")
        self.roll(Base=9)
        key = self.player.table.newest
        for sheet in self.player.app.cast:
            self.open_the_status(sheet.id)
            self.pick_one_of("Cover", "")
            self.type_one_of("body", "HP", 0, 4)
        if self.from_the_log(key, "Reopen"):
            self.fix(self.change_the_victim)

    def give_a_condition(self, who):
        self.open_the_status(who)
        if self.player.app.game.key == "check":
            for names in ("Bleeding", "Bleeding|Concussion|Stunned|Slowed|Lung|Lost|roll"):
                self.open_the_counts()
                self.pick_one_of("Add a condition", names)
            return
        name = self.random.choice(["Burning", "Dazed"])
        self.use_one_of("conditions", lambda each: each.name == "Add", name)
        terms = {"Dice": "-?1$", "Damage each round": "[12]$", "Applies to": "$|attacks|agi"}
        for field, values in {**terms, "Lasts": "hand|fight|turn|[23]$"}.items():
            self.pick_one_of(field, values)

    def attack_with_injuries(self):
        self.aim("check")
        injury = self.random.choice(["Lung", "Eye", "Lost hand", "Lost arm", "Concussion"])
        for _ in range(2):
            self.open_the_counts()
            self.pick_one_of("Add a condition", injury)
        self.roll()

    def end_a_round(self, who):
        self.open_the_board_of(who)
        self.tap_one_of("board-tools", "End the round")
        if self.player.app.game.key == "pool":
            self.tap_one_of("board-tools", "Initiative")
            for _ in self.player.app.cast:
                self.on_the_pool_board("Next")

    def fell(self, who):
        self.open_the_status(who)
        self.type_one_of("body", "HP|HEALTH", 0, 0)

    def tend(self, who):
        self.sit_down(self.player.app.game.key, lambda each: each.id != who)
        self.pick_skill("medical")
        if self.sometimes(0.3) and self.player.app.game.key == "check":
            self.roll()
            self.tap_one_of("actions", "Tend")
        elif self.pick_one_of("Patient", who) or self.pick_one_of("Target", f"patient:{who}"):
            self.pick_one_of("Tend first", "")
            self.type_one_of("inputs", "Extra", 3, 4)
            self.roll()

    def kill(self, who):
        for _ in range(3):
            if not self.player.table.find(who, Character).is_dead:
                self.call_a_number(who, 9, "Take damage")
        self.use_one_of("board-tools", lambda each: "died" in each.name and self.sometimes(0.3))

    def revive(self, who):
        self.open_the_status(who)
        self.use_one_of("body", lambda each: each.name == "Dead" and each.value)
        self.type_one_of("body", "HP|HEALTH", 8, 9)
        self.use_one_of("body", lambda each: "forms.step_count" in each["data-do"])

    def undo_the_first_of_two_hits(self):
        self.sit_down(self.random.choice(GAMES))
        for _ in range(2):
            self.call_a_number(self.player.sheet().id, self.random.randint(3, 6), "Take damage")
        for first in sorted(self.player.table.log)[-2:-1]:
            self.from_the_log(first, "Undo")

    def seat_a_guest(self, game=None):
        self.open_the_board(game or self.random.choice(GAMES))
        self.use_one_of(
            "joining", lambda each: each.name == "Add", self.random.choice(["Cy", "Di"])
        )
        for guest in [each.id for each in self.player.app.cast if each.guest]:
            for _ in range(2):
                self.call_a_number(guest, self.random.randint(6, 18), "Set", "Down", "Dying")

    def on_the_pool_board(self, *starts):
        self.open_the_board("pool")
        if not self.tap_one_of("board-tools", *starts):
            self.tap_one_of("board-tools", "Turn order")
            self.tap_one_of("panel", *starts)

    def take_turns(self):
        """Turns go forward and back, under conditions and totals that change."""
        self.open_the_board("pool")
        for sheet in self.player.app.cast:
            if not sheet.conditions and self.sometimes():
                self.give_a_condition(sheet.id)
        self.on_the_pool_board("Initiative")
        for _ in range(8):
            self.on_the_pool_board(self.random.choice(["Next", "Next", "Next", "Back one turn"]))
            if self.sometimes(0.3):
                self.open_the_board("pool")
                self.tap_one_of("board", "Total of")
                self.key_in(self.random.randint(1, 12))
                self.tap_one_of("panel", "Done", "Next")
        if self.sometimes():
            self.on_the_pool_board("End the fight", "Earlier")
