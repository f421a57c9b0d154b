"""Stretches of play that random taps would seldom come upon: what is called across the table."""

from contextlib import contextmanager

from tests.support.machine.fighting import Fighting


class Prompted(Fighting):
    @contextmanager
    def _with_no_enemy(self, game):
        """As on a player's own phone, which runs no fight."""
        self.open(f"#{game}")
        self.open("#characters")
        self.use_action("fights.clear_enemies")
        self.open_the_board(game)
        self.tap_one_of("board-tools", "End the scene", "Turn order")
        self.use_action("fight.end")
        self.sit_down(game)
        yield self.player.sheet().id
        self.open("#characters")
        self.use_one_of("app", lambda each: "set_in_play" in each["data-do"] and not each.value)

    def be_a_colonist_alone(self):
        with self._with_no_enemy("check"):
            for name in ("Stunned", "Bleeding", "Bleeding"):
                self.open_the_counts()
                self.pick_one_of("Add a condition", name)
            for button in ("Lose my turn", "End the round"):
                self.tap_one_of("state", button)
            for name in ("Tended by a medic", "Hardship"):
                self.open_the_counts()
                self.pick_one_of(name, ".")

    def end_a_day_with_no_colony(self):
        self.open("#colony")
        self.use_action("colony_page.stop")
        with self._with_no_enemy("check") as who:
            self.open(f"#character?id={who}")
            self.tap_one_of("app", "End the day")
            self.use_action("endings.end_day_told")
        self.open("#colony")
        self.use_action("colony_page.start")

    def be_an_adventurer_alone(self):
        with self._with_no_enemy("pool") as who:
            if "nobody" in who:
                return
            self.type_one_of("inputs", "LUC", 1, 1)
            self.roll()
            self.give_a_condition(who)
            self.open("#pool")
            for _ in range(3):
                self.use_action("turns.my_turn")
            self.fell(who)
            self.open("#pool")
            self.use_action("status.take_first_aid")
            self.open_the_counts()
            self.use_action("status.set_halted")
            self.use_action("luck.refill")
            self.open(f"#character?id={who}")
            self.use_action("rest.take")

    def call_initiative(self):
        self.seat_a_guest("pool")
        self.on_the_pool_board("Initiative")
        for _ in range(2):
            self.on_the_pool_board("Called initiative")
            self.key_in(self.random.randint(3, 18))
            self.tap_one_of("panel", "Done", "Next", "Leave out")

    def settle_a_tie(self):
        self.on_the_pool_board("End the fight")
        with self.monkey.loaded(d6=self.random.randint(1, 6)):
            self.on_the_pool_board("Initiative")
        self.on_the_pool_board("Earlier")
        self.use_action("fight.move_up")

    def give_and_lift_a_known_condition(self):
        self.sit_down("pool")
        self.give_a_condition(self.player.sheet().id)
        self.sit_down("pool")
        for action in ("conditions.give_listed", "conditions.lift"):
            self.open_the_counts()
            self.use_action(action)

    def go_on_a_spree(self):
        self.sit_down("check", lambda each: not each.is_enemy)
        self.open_the_counts()
        self.type_one_of("panel", "Stress", 11, 12)
        self.use_action("stress.panic")
        self.use_action("hardships.insult")

    def start_a_raid(self):
        self.open("#check")
        self.open("#characters")
        self.pick_one_of("Add enemies", "Warg|Pirate")
        self.tap_one_of("app", "× 1")
        self.open(self.random.choice(["#check", "#board?game=check"]))
        self.tap_one_of("app", "Initiative")

    def share_stress_and_help(self):
        self.open_the_board("check")
        self.use_action("hardships.for_several")
        self.use_action("keypad.choose")
        self.use_action("hardships.suffer")
        self.sit_down("check", lambda each: not each.is_enemy)
        for action in ("gifts.give", "stress.relieve", "stress.end_break"):
            self.open_the_counts()
            self.use_action(action)

    def bank_called_work(self):
        for action in ("called_work.gather", "called_work.build"):
            self.open("#colony")
            self.use_action(action)

    def run_a_countdown(self):
        self.open("#countdown?pool=6&speed=slow")
        for _ in range(2):
            self.type_one_of("inputs", "Dice left", 3, 6)
            self.tap_one_of("inputs", "Keep")
        self.use_action("tracker_list.advance")
        self.open("#pool")
        self.use_action("countdown.take_turn")

    def throw_dice_by_hand(self):
        """Plain dice, and the damage of an attack that names no weapon."""
        self.open("#pool?attribute=5d6&attack=1&target=7")
        self.roll()
        self.tap_one_of("actions", "Damage")
        self.use_action("damage.deal_typed", "2d6")
        self.sit_down("check")
        for action, value in (("plain_dice.throw", None), ("plain_dice.throw_typed", "2d10+3")):
            self.use_action("plain_dice.dice_panel")
            self.use_action(action, value)
