"""Random evenings on two phones, with three characters of each game, under a referee's eye.

A routine only leads play somewhere. `Judge` checks every tap, whichever routine has made it.
"""

from contextlib import nullcontext
from random import Random
from unittest.mock import patch

from tableside.core.model import ledger
from tableside.core.model.characters import Character
from tableside.core.model.records import new_id
from tableside.core.model.versions import Stamp
from tableside.storage.moving import backup
from tests.support.full_table import full_table
from tests.support.machine import crossing
from tests.support.machine.judge import Judge
from tests.support.machine.managing import Managing
from tests.support.machine.prompted import Prompted
from tests.support.machine.records import differing
from tests.support.machine.tapping import GAMES
from tests.support.monkey import LINKS
from tests.support.player import Player

CALLS = (
    *(link for link in LINKS if link.startswith("#call")),
    "#call?uses=spirit&dc=12&edges=2",
    "#call?skill=shooting&mode=augmented",
    "#call?game=pool&trained=Stealth&modifiers=cover&gearmasters=1",
)
ROUTINES = """
    tap_anything take_a_turn attack work contest think_again spend_inspiration fix_a_recent_roll
    drop_dice_and_want_them_back try_for_a_second_throw see_to_a_character go_down take_turns
    call_a_hit_and_fix_it correct_a_hit fix_onto_someone_who_has_changed undo_the_first_of_two_hits
    seat_a_guest panic_after_a_scene give_medicine end_something end_a_day_of_work run_the_colony
    be_refused change_a_maximum edit_a_sheet remove_or_bring_back change_dice go_back reload
    open_a_link_and_roll import_a_character switch_away_and_back pick_up_the_other_phone
    play_on_both_phones send_removals_to_and_fro attack_with_injuries panic_while_downed
    give_medicine_to_the_dead undo_what_was_spent pass_an_injury_round be_a_colonist_alone
    end_a_day_with_no_colony be_an_adventurer_alone call_initiative start_a_raid
    share_stress_and_help bank_called_work run_a_countdown throw_dice_by_hand settle_a_tie
    give_and_lift_a_known_condition go_on_a_spree
"""


class TablePlay(Prompted, Managing):
    def __init__(self, random):
        self.judge, self.other = Judge(Player(table=full_table())), None
        self.monkey.random = random

    def change_dice(self):
        self.open(f"#{self.random.choice(GAMES)}")
        self.tap_one_of("dock", "Real dice")

    def go_back(self):
        for _ in range(self.random.randint(1, 3)):
            self.judge.visit(self.player.back)

    def reload(self):
        was_own, shown = self.is_own_form, self.player.total if self.is_own_form else None
        self.judge.visit(self.player.reload)
        assert not was_own or self.player.total == shown, "a reload lost the result"

    def open_a_link_and_roll(self):
        self.open(self.random.choice(self.random.choice([CALLS, LINKS])))
        self.use_one_of("cast", lambda each: each.tag == "button" and self.sometimes(0.2))
        self.roll()

    def import_a_character(self):
        player, before = self.player, self.player.table
        theirs = self.random.choice([it for it in before.every(Character) if not it.is_nobody])
        renamed = theirs.but(name=theirs.name[:9] + "x").stamped(Stamp(new_id()[-12:], 2))
        self.open(str(backup.to_link(renamed.for_link())))
        if player.sees("What to do"):
            options = player.control("What to do").options
            player.pick("What to do", self.random.choice(options)["value"])
        player.accept_import()
        self.judge.recognise()
        self.judge.note_edits(before)
        sheets = {each.id for each in before.every(Character)}
        assert differing(before, player.table) & sheets <= {theirs.id}, "an import changed others"
        is_same_in_use = before.selection.in_use.items() <= player.table.selection.in_use.items()
        assert is_same_in_use or theirs.deleted, "an import put another in use"

    def switch_away_and_back(self):
        player = self.player
        self.open(f"#{self.random.choice(GAMES)}")
        if self.sometimes():
            self.roll()
        others = [each for each in player.app.cast if each != player.sheet() and not each.guest]
        if not (others and self.is_own_form):
            return
        back = player.screen.by_id(f"cast-{player.sheet().id}")
        table, screen = player.table, _words_and_fields(player)
        player.use(player.screen.by_id(f"cast-{self.random.choice(others).id}")).use(back)
        assert (player.table, _words_and_fields(player)) == (table, screen), (
            "switching changed something"
        )
        Judge.tested["switch"] += 1

    def pick_up_the_other_phone(self, chance_of_import=0.5):
        is_new, random = self.other is None, self.random
        self.judge, self.other = self.other or Judge(Player(), self.judge.archive), self.judge
        self.monkey.random = random
        if is_new or self.sometimes(chance_of_import):
            crossing.import_with_default_choices(self.judge, self.other)

    def play_on_both_phones(self):
        """A roll crosses over, both phones go on, and each imports the other's backup."""
        self.attack()
        for chance_of_import in (1, 0):
            self.pick_up_the_other_phone(chance_of_import)
            if self.sometimes(0.7):
                self.think_again()
            self.work()
        for _ in range(2):
            self.pick_up_the_other_phone(1)

    def send_removals_to_and_fro(self):
        for _ in range(3):
            for _ in range(2):
                self.remove_or_bring_back()
            self.pick_up_the_other_phone(0.8)

    def check_the_strip(self):
        """It shows the cast's hit points, in turn order."""
        if strip := self.player.screen.by_id("cast"):
            chips = [each for each in strip if each.tag == "button"]
            sheets = [self.player.table.find(each["id"][5:], Character) for each in chips]
            expected = [None if each.hp is None else str(each.hp) for each in sheets]
            assert [each.get("data-hp") for each in chips] == expected, (
                "the strip has other hit points"
            )
            totals = [getattr(each, "initiative", None) for each in sheets]
            in_order = sorted(totals, key=lambda total: 1 if total is None else -total)
            is_a_fight = any("aria-current" in each for each in chips)
            assert totals == in_order or not is_a_fight, "the strip is out of order"


def _words_and_fields(player):
    """The screen without its passing messages."""
    fields = [(each.name, each.value) for each in player.controls if each.tag != "button"]
    return fields, [player.words(key) for key in ("bar", "result", "actions", "inputs", "forecast")]


def play(routines, seed, length):
    """One evening of this many routines, drawn from those named. A seed always plays the same."""
    random = Random(seed)
    evening = TablePlay(random)
    # On every other evening a record keeps so few facts that there is time to fold them.
    with patch.multiple(ledger, KEPT_FACTS=6, MOST_FACTS=8) if seed % 2 else nullcontext():
        for name in random.choices(routines.split(), k=length):
            getattr(evening, name)()
            evening.check_the_strip()
