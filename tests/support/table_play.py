"""Random evenings on two phones, with three characters of each game, under a referee's eye.

A rule here only leads play somewhere. `Judge` checks every tap, whichever rule has made it.
"""

import re

from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RULE_MARKER,
    RuleBasedStateMachine,
    invariant,
    rule,
    run_state_machine_as_test,
)

from tableside.core.model.characters import Character
from tableside.core.model.screens import Roller
from tableside.core.model.state import Fixing, Own
from tableside.storage.moving import backup
from tableside.ui.rolls import hit_points
from tests.support import crossing
from tests.support.full_table import full_table
from tests.support.judge import ID, Judge, action_of, differing
from tests.support.monkey import LINKS
from tests.support.player import Player

BLOWS = ("Take damage", "Take damage", "Take damage", "Heal")
randoms = st.randoms(use_true_random=True)
games = st.sampled_from(["check", "pool"])
calls = st.sampled_from(
    [
        *(link for link in LINKS if link.startswith("#call")),
        "#call?uses=spirit&dc=12&edges=2",
        "#call?skill=shooting&mode=augmented",
        "#call?game=pool&trained=Stealth&modifiers=cover&gearmasters=1",
    ]
)


class TablePlay(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.judge, self.other = Judge(Player(table=full_table())), None

    player = property(lambda self: self.judge.player)
    monkey = property(lambda self: self.judge.monkey)

    @rule(random=randoms, count=st.integers(1, 6))
    def tap_anything(self, random, count):
        self.monkey.random = random
        for _ in range(count):
            self.judge.use(self.monkey.pick())

    @rule(random=randoms, game=games, edits=st.integers(0, 4), follow_ups=st.integers(0, 3))
    def take_a_turn(self, random, game, edits, follow_ups):
        self.monkey.random = random
        self.sit_down(game)
        for _ in range(edits):
            self.use_one_of(random.choice(["inputs", "attack", "target", "skills"]))
        self.tap_one_of("dock", "Roll")
        for _ in range(follow_ups):
            self.use_one_of("panel" if self.player.app.panel else "actions")

    @rule(random=randoms, game=games)
    def attack(self, random, game):
        self.monkey.random = random
        self.sit_down(game)
        self.use_one_of("skills", lambda each: each["value"] in ("shooting", "melee"))
        self.use_one_of("checks", lambda each: each.name in ("Longbow", "Bite"))
        for name, values in {"Victim": ID, "Cover": "[12]", "Target": "victim:"}.items():
            self.pick_one_of(name, values)
        self.use_one_of("attack", lambda each: "of range" in each.name and random.random() < 0.3)
        self.use_one_of("inputs", lambda each: each.name == "LUC", str(random.randint(0, 1)))
        self.tap_one_of("dock", "Roll")
        self.use_one_of("actions", lambda each: each.name.startswith(("Damage", "Push")))
        self.tap_one_of("actions", "Injury")
        self.use_one_of("actions", lambda each: each.name.startswith(("Initiative", "Next")))

    @rule(random=randoms)
    def work(self, random):
        self.monkey.random = random
        self.sit_down("check")
        skills = ("mining", "cooking", "plants", "construction")
        self.use_one_of("skills", lambda each: each["value"] in skills)
        self.tap_one_of("dock", "Roll")

    @rule(random=randoms)
    def contest(self, random):
        self.monkey.random = random
        self.sit_down("pool")
        self.pick_one_of("Target", random.choice(["contest:", "contest:(0|new)"]))
        for _ in range(random.randint(1, 3)):
            self.type_one_of("inputs", "LUC", 0, 1)
            self.tap_one_of("dock", "Roll")

    @rule(random=randoms, count=st.integers(1, 3))
    def think_again(self, random, count):
        self.monkey.random = random
        for _ in range(count):
            if self.open_a_recent_roll():
                choices = [("Undo",), ("New ", "Add a d6", "Take ", "Reopen")]
                self.tap_one_of("log", *random.choice(choices))
                self.tap_one_of("actions", "Push", "Damage")

    @rule(random=randoms, count=st.integers(1, 3))
    def spend_inspiration(self, random, count):
        self.monkey.random = random
        self.sit_down("check")
        self.open_the_counts()
        self.type_one_of("panel", "Inspiration", 1, 3)
        self.tap_one_of("panel", "Close")
        self.use_one_of("skills", lambda each: each["value"] in ("shooting", "plants", "mining"))
        self.pick_one_of("Victim", ID)
        self.tap_one_of("dock", "Roll")
        for _ in range(count):
            self.tap_one_of("actions", "Share, undo")
            self.tap_one_of("panel", "New ", "Add a d6", "Take ")

    @rule(random=randoms, count=st.integers(1, 3))
    def fix_a_recent_roll(self, random, count):
        self.monkey.random = random
        if self.open_a_recent_roll():
            self.tap_one_of("log", "Reopen")
        for _ in range(count):
            self.tap_one_of("actions", "Fix")
            if isinstance(self.player.app.mode, Fixing):
                random.choice([self.change_the_dice, self.change_a_field])()
                self.tap_one_of("dock", "Apply fix")

    @rule(random=randoms, game=st.sampled_from(["pool", "check"]))
    def drop_dice_and_want_them_back(self, random, game):
        self.monkey.random = random
        self.sit_down(game)
        for button, extra, mode in (
            ("Roll", 1, "aug"),
            ("Apply", -2, "normal"),
            ("Apply", 2, "imp"),
        ):
            if button == "Apply":
                self.tap_one_of("actions", "Fix")
            self.type_one_of("inputs", "Extra", extra, extra)
            self.pick_the_mode(mode)
            self.tap_one_of("dock", button)

    def pick_the_mode(self, pattern):
        if self.player.app.game.key == "check":
            self.tap_one_of("inputs", "More")
            self.pick_one_of("Augmented or Impaired", pattern)

    def change_the_dice(self):
        self.type_one_of("inputs", "Extra|d6|Your d6", -3, 4)
        self.type_one_of("inputs", "LUC|Edges|Banes", 0, 2)
        self.pick_the_mode("")

    def change_a_field(self):
        region = self.monkey.random.choice(["inputs", "attack", "target", "skills", "work"])
        self.use_one_of(region if self.player.screen.by_id(region) else "inputs")

    @rule(random=randoms, game=games, count=st.integers(1, 4))
    def see_to_a_character(self, random, game, count):
        self.monkey.random = random
        self.sit_down(game)
        for _ in range(count):
            self.open_the_counts()
            self.use_one_of("panel", lambda each: each.name != "Close")

    @rule(random=randoms, game=games)
    def go_down(self, random, game):
        self.monkey.random = random
        self.sit_down(game)
        who = self.player.sheet().id
        for _ in range(2):
            self.call_a_number(who, random.randint(6, 18), random.choice(BLOWS))
        self.tap_one_of("board-tools", "End the round")
        self.judge.visit(self.player.open, f"#{game}")
        for _ in range(2):
            self.use_one_of("actions", lambda each: "roll_death" in each["data-do"])
        self.sit_down(game)
        if self.pick_one_of("Target", "patient:"):
            self.tap_one_of("dock", "Roll")

    @rule(random=randoms)
    def correct_a_hit_in_each_game(self, random):
        self.monkey.random = random
        for game in ("check", "pool"):
            self.correct_a_hit(random, game)

    def correct_a_hit(self, random, game):
        """Before that, its victim gains a condition, bleeds, falls, is tended and dies."""
        if not (hit := self.land_a_hit(game)):
            return
        victim, rolls = hit.targets["victim"], [hit.id]
        for sequel in (self.afflict, self.end_a_round, self.fell, self.tend, self.kill):
            if random.random() < 0.85:
                sequel(victim)
                rolls.append(max(self.player.table.log))
        for key in (hit.id, random.choice(rolls)):
            self.fix(key)
        for key in (*random.sample(rolls, 1), hit.id, hit.id):
            self.open_the_line(key)
            self.tap_one_of(f"roll-{key}", "Undo")
        # The next hit needs someone who stands.
        self.open_the_status(victim)
        self.use_one_of("body", lambda each: each.name == "Dead" and each.value)
        self.type_one_of("body", "HP|HEALTH", 8, 9)
        self.use_one_of("body", lambda each: action_of(each["data-do"]) == "step")

    @rule(random=randoms, game=games)
    def undo_the_first_of_two_blows(self, random, game):
        self.monkey.random = random
        self.sit_down(game)
        for _ in range(2):
            self.call_a_number(self.player.sheet().id, random.randint(3, 6), "Take damage")
        for first in sorted(self.player.table.log)[-2:-1]:
            self.open_the_line(first)
            self.tap_one_of(f"roll-{first}", "Undo")

    @rule(random=randoms, game=games)
    def seat_a_guest(self, random, game):
        self.monkey.random = random
        self.open_the_board(game)
        self.use_one_of("joining", lambda each: each.name == "Add", random.choice(["Cy", "Di"]))
        for guest in [each.id for each in self.player.app.cast if each.guest]:
            for _ in range(2):
                # A new guest's first number is their most hit points.
                self.call_a_number(guest, random.randint(6, 18), "Put it", random.choice(BLOWS))

    def land_a_hit(self, game):
        """The roll of an attack on someone who is in play, if one could be made."""
        self.sit_down(game)
        self.use_one_of("skills", lambda each: each["value"] == "shooting")
        self.use_one_of("checks", lambda each: each.name in ("Longbow", "Bite"))
        Judge.tested["row of foes"] += self.use_one_of("foes")
        self.type_one_of("inputs", "Extra", 2, 3)
        self.tap_one_of("dock", "Roll")
        hit = self.player.entry
        self.tap_one_of("actions", "Damage", "Injury")
        return hit if hit and "victim" in hit.targets else None

    def afflict(self, who):
        self.open_the_status(who)
        if self.player.app.game.key == "check":
            for names in ("Bleeding", "Bleeding|Concussion|Stunned|Lung|Lost|roll"):
                self.pick_one_of("Add a condition", names)
        else:
            name = self.monkey.random.choice(["Burning", "Dazed"])
            self.use_one_of("conditions", lambda each: each.name == "Add", name)
            terms = {"Dice": "-?1$", "Damage each round": "[12]$", "Applies to": "$|attacks|agi"}
            for field, values in terms.items():
                self.pick_one_of(field, values)
            self.pick_one_of("Lasts", "")

    def end_a_round(self, who):
        self.open_the_board(self.player.table.find(who, Character).GAME)
        self.tap_one_of("board-tools", "End the round")
        if self.player.app.game.key == "pool":
            self.tap_one_of("board-tools", "Initiative")
            for _ in self.player.app.cast:
                self.open_the_board("pool")
                self.tap_one_of("board-tools", "Next")

    def fell(self, who):
        self.open_the_status(who)
        self.type_one_of("body", "HP|HEALTH", 0, 0)

    def tend(self, who):
        self.sit_down(self.player.app.game.key, but=who)
        self.use_one_of("skills", lambda each: each["value"] == "medical")
        if self.pick_one_of("Patient", who) or self.pick_one_of("Target", f"patient:{who}"):
            self.pick_one_of("Tend first", "")
            self.type_one_of("inputs", "Extra", 3, 4)
            self.tap_one_of("dock", "Roll")

    def kill(self, who):
        for _ in range(3):
            if not self.player.table.find(who, Character).is_dead:
                self.call_a_number(who, 9, "Take damage")

    def fix(self, key):
        self.open_the_line(key)
        if self.tap_one_of(f"roll-{key}", "Reopen") and self.tap_one_of("actions", "Fix"):
            self.type_one_of("inputs", "Extra|Edges|Banes", 0, 2)
            if self.monkey.random.random() < 0.3:
                self.change_a_field()
            if self.monkey.random.random() < 0.3:
                self.use_one_of("inputs", lambda each: each.name in ("Victim", "Target"))
            self.tap_one_of("dock", "Apply fix")

    def call_a_number(self, who, number, *buttons):
        self.open_the_board(self.player.table.find(who, Character).GAME)
        self.use_one_of("board", lambda each: each["data-do"] == hit_points.pad(who))
        for digit in str(number):
            self.tap_one_of("number-keys", digit)
        self.use_one_of("blow", lambda _: self.monkey.random.random() < 0.3)
        self.tap_one_of("panel", *buttons)

    @rule(random=randoms, page=st.sampled_from(["colony", "scene"]), count=st.integers(1, 3))
    def run_the_colony(self, random, page, count):
        self.monkey.random = random
        self.judge.visit(self.player.open, f"#{page}")
        for _ in range(count):
            self.use_one_of(f"page-{page}")

    @rule(random=randoms)
    def change_a_maximum(self, random):
        self.monkey.random = random
        sheet = random.choice(self.player.table.every(Character))
        self.judge.visit(self.player.open, f"#character?id={sheet.id}&edit=1")
        self.type_one_of("page-character", "(Most )?(HP|HEALTH)|LUC|END", 1, 25)
        self.pick_one_of("Vigor", "")
        self.judge.visit(self.player.open, "#colony")
        self.type_one_of("page-colony", "Cost", 1, 25)

    @rule(game=games)
    def change_dice(self, game):
        self.judge.visit(self.player.open, f"#{game}")
        self.tap_one_of("dock", "Real dice")

    @rule(imports=st.booleans())
    def pick_up_the_other_phone(self, imports):
        is_new = self.other is None
        self.judge, self.other = self.other or Judge(Player(), self.judge.archive), self.judge
        if imports or is_new:
            crossing.import_with_default_choices(self.judge, self.other)

    @rule(random=randoms)
    def play_on_both_phones(self, random):
        """A roll crosses over, both phones go on, and each imports the other's backup."""
        self.attack(random, random.choice(["check", "pool"]))
        for imports in (True, False):
            self.pick_up_the_other_phone(imports)
            if random.random() < 0.7:
                self.think_again(random, 1)
            self.work(random)
        for _ in range(2):
            self.pick_up_the_other_phone(imports=True)

    @rule(random=randoms, link=calls | st.sampled_from(LINKS))
    def open_a_link_and_roll(self, random, link):
        self.monkey.random = random
        self.judge.visit(self.player.open, link)
        self.use_one_of("cast", lambda each: each.tag == "button" and random.random() < 0.2)
        self.tap_one_of("dock", "Roll")

    @rule(random=randoms)
    def edit_a_sheet(self, random):
        self.monkey.random = random
        sheet = random.choice(self.player.table.every(Character))
        self.judge.visit(self.player.open, f"#character?id={sheet.id}&edit=1")
        self.use_one_of("page-character", lambda each: each.tag in ("input", "select"))

    @rule(random=randoms, resolution=st.sampled_from(["Update mine", "Keep mine", "Keep both"]))
    def import_a_character(self, random, resolution):
        player, before = self.player, self.player.table
        theirs = random.choice([each for each in before.every(Character) if not each.is_nobody])
        self.judge.visit(
            player.open, str(backup.to_link(theirs.but(name=theirs.name[:9] + "x").for_link()))
        )
        player.pick("What to do", resolution).accept_import()
        self.judge.note_edits(before)
        self.judge.recognise()
        sheets = {each.id for each in before.every(Character)}
        assert differing(before, player.table) & sheets <= {theirs.id}, "an import changed others"
        assert (
            before.selection.in_use.items() <= player.table.selection.in_use.items()
            or theirs.deleted
        )

    @rule(times=st.integers(1, 3))
    def go_back(self, times):
        for _ in range(times):
            self.judge.visit(self.player.back)

    @rule()
    def reload(self):
        was_own, shown = self.is_own_form, self.player.total if self.is_own_form else None
        self.judge.visit(self.player.reload)
        assert not was_own or self.player.total == shown, "a reload lost the result"

    @rule(random=randoms, game=games)
    def switch_away_and_back(self, random, game):
        player, self.monkey.random = self.player, random
        self.judge.visit(player.open, f"#{game}")
        if random.random() < 0.5:
            self.tap_one_of("dock", "Roll")
        others = [each for each in player.app.cast if each != player.sheet()]
        if not (others and self.is_own_form):
            return
        back = player.screen.by_id(f"cast-{player.sheet().id}")
        table, screen = player.table, render_of(player)
        player.use(player.screen.by_id(f"cast-{random.choice(others).id}")).use(back)
        assert (player.table, render_of(player)) == (table, screen), "switching changed something"
        Judge.tested["switch"] += 1

    @invariant()
    def the_strip_shows_the_cast_in_turn_order(self):
        if strip := self.player.screen.by_id("cast"):
            chips = [each for each in strip if each.tag == "button"]
            sheets = [self.player.table.find(each["id"][5:], Character) for each in chips]
            expected = [None if each.hp is None else str(each.hp) for each in sheets]
            assert [each.get("data-hp") for each in chips] == expected
            totals = [getattr(each, "initiative", None) for each in sheets]
            assert totals == sorted(totals, key=lambda total: 1 if total is None else -total)

    @property
    def is_own_form(self):
        return isinstance(self.player.app.screen, Roller) and isinstance(self.player.app.mode, Own)

    def sit_down(self, game, but=None):
        self.judge.visit(self.player.open, f"#{game}")
        self.use_one_of("cast", lambda each: each.tag == "button" and each["id"] != f"cast-{but}")

    def open_the_board(self, game):
        self.judge.visit(self.player.open, f"#board?game={game}")

    def open_the_status(self, who):
        self.open_the_board(self.player.table.find(who, Character).GAME)
        self.use_one_of(f"board-{who}", lambda each: each.get("class") == "name")
        self.open_the_counts()

    def open_the_line(self, key):
        self.judge.visit(self.player.open, "#log")
        self.tap_one_of(f"roll-{key}", "Share or undo")

    def open_the_counts(self):
        if not self.player.app.panel:
            self.use_one_of("bar", lambda each: each.get("id") == "counters")

    def open_a_recent_roll(self):
        self.judge.visit(self.player.open, "#log")
        lines = [each for each in self.player.controls if each.name == "Share or undo"]
        if lines:
            self.judge.use(self.monkey.random.choice(lines[:5]))
        return bool(lines)

    def tap_one_of(self, region, *starts):
        return self.use_one_of(region, lambda each: each.name.startswith(starts))

    def type_one_of(self, region, names, low, high):
        def fits(each):
            return (each.tag == "input" or "data-takes" in each) and re.match(names, each.name)

        self.use_one_of(region, fits, str(self.monkey.random.randint(low, high)))

    def use_one_of(self, region, fits=lambda _: True, value=None):
        inside = self.player.screen.by_id(region) or ()
        # Most of the time of a step goes in listing the controls, so that is done last.
        fitting = [each for each in inside if "data-do" in each and fits(each)]
        if fitting := fitting and [each for each in self.player.controls if each in fitting]:
            self.judge.use(self.monkey.random.choice(fitting), value)
        return bool(fitting)

    def pick_one_of(self, name, pattern):
        for field in (each for each in self.player.controls if each.name == name):
            values = [each["value"] for each in field.options if re.match(pattern, each["value"])]
            if values:
                self.judge.use(field, self.monkey.random.choice(values))
                return True
        return False


def render_of(player):
    """The screen's words and fields, without its passing messages."""
    fields = [(each.name, each.value) for each in player.controls if each.tag != "button"]
    return fields, [player.words(key) for key in ("bar", "result", "actions", "inputs", "forecast")]


RULES = {name for name, each in vars(TablePlay).items() if hasattr(each, RULE_MARKER)}
# Each of these takes dozens of taps, so an evening that has one has few steps.
LONG_RULES = {"play_on_both_phones", "correct_a_hit_in_each_game"}


def play(evenings, rules, number=0):
    """Play keeps to the rules of these names. `number` is its seed."""
    # A rule that is left out becomes a plain method, which others can still call.
    left_out = {
        name: getattr(vars(TablePlay)[name], RULE_MARKER).function
        for name in RULES.difference(rules)
    }
    run_state_machine_as_test(
        seed(number)(type("TablePlay", (TablePlay,), left_out)),
        settings=settings(
            max_examples=evenings,
            stateful_step_count=5 if LONG_RULES.intersection(rules) else 30,
            # A seed does not shrink to anything simpler.
            phases=[Phase.generate],
            report_multiple_bugs=False,
            suppress_health_check=list(HealthCheck),
        ),
    )
