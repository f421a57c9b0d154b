"""Stretches of play that random taps would seldom come upon: Stress, endings and the cast."""

from tableside.core.model.characters import Character
from tests.support.machine.tapping import GAMES, Tapping


class Managing(Tapping):
    def panic_after_a_scene(self):
        """The scene's end is undone and made again, before or after its Panic Checks."""
        self.sit_down("check", lambda each: not (each.is_enemy or each.state))
        self.open_the_counts()
        self.type_one_of("panel", "Stress", 4, 9)
        self.tap_one_of("panel", "Close")
        self.roll()
        push = self.player.table.newest
        self.tap_one_of("actions", "Push")
        for _ in range(2):
            self.open_the_board("check")
            self.tap_one_of("board-tools", "End the scene")
            end = self.player.table.newest
            for _ in range(self.random.randint(0, 2)):
                self.tap_one_of("board-tools", "Panic Check", "+1 Stress")
            if self.sometimes(0.7):
                self.from_the_log(end, "Undo")
            if self.sometimes(0.4) and self.from_the_log(push, "Undo the"):
                self.from_the_log(push, "Reopen")
                self.tap_one_of("actions", "Push")

    def give_medicine(self):
        self.open("#colony")
        self.type_one_of("app", "Herbal|Industrial", 0, 2)
        self.sit_down("check", lambda each: each.is_hurt)
        for _ in range(2):
            self.open_the_counts()
            self.pick_one_of("Medicine", "herbal|industrial")
        self.roll()

    def panic_while_downed(self):
        self.sit_down("check", lambda each: not each.is_enemy)
        self.open_the_counts()
        self.type_one_of("panel", "HP", 0, 0)
        self.tap_one_of("panel", "Panic Check")
        self.type_one_of("panel", "HP", 5, 9)

    def give_medicine_to_the_dead(self):
        self.sit_down("check", lambda each: each.is_enemy)
        for _ in range(2):
            self.open_the_counts()
            self.type_one_of("panel", "HP", 1, 9)
            self.use_one_of("panel", lambda each: each.name == "Dead")
            self.pick_one_of("Medicine", "herbal")

    def end_something(self):
        self.open(self.random.choice(["#board?game=check", "#colony"]))
        self.tap_one_of("app", "End the")
        if self.sometimes():
            self.from_the_log(self.a_recent_roll(), "Undo")

    def end_a_day_of_work(self):
        self.sit_down("check", lambda each: not each.is_enemy)
        for skill in ("plants", "cooking"):
            self.pick_skill(skill)
            self.roll()
        self.open("#colony")
        self.tap_one_of("app", "End the day")
        for key in self.random.sample(
            sorted(self.player.table.log)[-3:], 2 * bool(self.player.table.log)
        ):
            self.from_the_log(key, "Undo")

    def undo_what_was_spent(self):
        self.open("#colony")
        self.type_one_of("app", "Food", 0, 1)
        self.sit_down("check", lambda each: not each.is_enemy)
        self.pick_skill("plants")
        self.roll()
        farming = self.player.table.newest
        self.pick_skill("cooking")
        self.roll()
        self.from_the_log(farming, "Undo")

    def run_the_colony(self):
        self.open(self.random.choice(["#colony", "#board?game=check"]))
        for _ in range(self.random.randint(1, 3)):
            self.use_one_of(
                "panel" if self.player.app.panel else "app", lambda it: it.name != "Close"
            )

    def be_refused(self):
        self.open_the_board("pool")
        self.use_one_of("joining", lambda each: each.name == "Add", "")
        self.tap_one_of("board-tools", "Initiative")
        self.sit_down(self.random.choice(GAMES))
        self.use_one_of("inputs", lambda each: each.name in ("Edges", "Extra"), "many")
        self.roll()

    def change_a_maximum(self):
        sheet = self.random.choice(self.player.table.every(Character))
        self.open(f"#character?id={sheet.id}&edit=1")
        self.type_one_of("app", "(Most )?(HP|HEALTH)|LUC|END", 1, 25)
        self.pick_one_of("Vigor", "")
        self.open("#colony")
        self.type_one_of("app", "Cost", 1, 25)

    def edit_a_sheet(self):
        sheet = self.random.choice(self.player.table.every(Character))
        self.open(f"#character?id={sheet.id}&edit=1")
        self.use_one_of("app", lambda each: each.tag in ("input", "select"))

    def remove_or_bring_back(self):
        """Enemies come and are cleared, and others are deleted, put out of play or restored."""
        self.open(f"#{self.random.choice(GAMES)}")
        self.open("#characters")
        match self.random.randrange(5):
            case 0:
                self.pick_one_of("Add enemies", "Warg|Pirate")
                self.tap_one_of("app", "× 2")
            case 1:
                self.tap_one_of("app", "Clear the enemies")
            case 2:
                self.use_one_of("app", lambda each: "set_in_play" in each["data-do"])
            case 3:
                sheet = self.random.choice(self.player.table.every(Character))
                self.open(f"#character?id={sheet.id}&edit=1")
                self.tap_one_of("app", "Delete")
            case 4:
                self.open("#removed")
                self.tap_one_of("app", "Restore")
