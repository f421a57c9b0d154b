"""Seeded fights whose choices and dice are the same however many phones they are played on."""

import re
from collections import Counter
from random import Random

from tableside.core.play import cast
from tests.support.phones import Phones, told
from tests.support.tables import keyed, reading

_MOST_ROUNDS = 6


class Skirmish:
    """`history` has everyone's numbers after each step, and `met` counts what has happened."""

    def __init__(self, players, phones, seed):
        self.phones, self.random = Phones(players, phones), Random(seed)
        self.seed, self.enemies, self.history, self.met = seed, [], [], Counter()

    @property
    def everyone(self):
        return [*self.phones.names, *self.enemies]

    def standing(self, names):
        return [each for each in names if not self.phones.sheet(each).state]

    @property
    def is_over(self):
        return not (self.standing(self.enemies) and self.standing(self.phones.names))

    def victims_of(self, name):
        """Someone on the other side, who now and then is down already, and a second choice."""
        foes = self.phones.names if name in self.enemies else self.enemies
        living = [each for each in foes if not self.phones.sheet(each).is_dead]
        victim = self.random.choice(living if self.random.random() < 0.2 else self.standing(foes))
        return victim, self.random.choice([it for it in living if it != victim] or [None])

    def is_far(self, name):
        """Whether this is a player whose phone knows of no enemy."""
        return not self.phones.is_shared and name not in self.enemies

    def new_dice(self, *key, weights=None):
        self.phones.next_dice((self.seed, len(self.history), *key), weights)

    def note(self, step, *, with_conditions=True, but_for=()):
        numbers = {}
        for name in self.everyone:
            sheet = self.phones.sheet(name)
            held = {it: n for it, n in sheet.conditions.items() if it not in but_for}
            counts = {it: sheet.value(it) for it in ("stress", "inspiration", "death_dice")}
            numbers[name] = sheet.hp, sheet.state, counts, held if with_conditions else None
        self.history.append((step, numbers))


class Raid(Skirmish):
    """The Colonist game."""

    # More Triumphs, stuns and Panic Checks than fair dice would bring.
    WEIGHTS = {  # noqa: RUF012
        "Base Die": range(1, 11),
        "injury die": (2, 1, 1, 6, 1, 1, 1, 1, 1, 1),
        "Push die": (2, 1, 1, 1, 1, 1),
    }

    def play(self, enemies):
        phones = self.phones
        for sort, count in enemies.items():
            phones.board().pick("Add enemies", sort).tap(f"× {count}")
        self.enemies = [each.name for each in phones.gm.app.cast if each.is_enemy]
        phones.board().tap("Stress").tap("A bad night")
        self.pass_on_stress(phones.gm)
        for _ in range(_MOST_ROUNDS):
            for name in self.everyone:
                if self.standing([name]) and not self.is_over:
                    self.new_dice(weights=self.WEIGHTS)
                    # A stun ends with the round on one phone, and with the lost turn on four.
                    self.note((name, self.take_turn(name)), but_for=["Stunned"])
            self.end_round()
        self.end_scene()
        phones.gm.open("#characters").tap("Clear the enemies")

    def take_turn(self, name):
        phone = self.phones.seat(name)
        if "Stunned" in phone.sheet().conditions:
            self.met["stun on an enemy" if name in self.enemies else "stun on a player"] += 1
            if self.is_far(name):
                phone.tap("Lose my turn")
            else:
                self.phones.board().tap(f"Has acted: {name}")
            return "loses a turn"
        wounded = [each for each in self.phones.names if self.phones.sheet(each).wounds]
        if wounded and name not in self.enemies and self.random.random() < 0.2:
            self.tend(name, self.random.choice(wounded))
            return "tends"
        self.attack(name)
        self.mourn()
        return "attacks"

    def attack(self, name):
        phones, (victim, other) = self.phones, self.victims_of(name)
        phone = phones.seat(name)
        phone.tap("Shooting" if any(each.ranged for each in phone.sheet().weapons) else "Melee")
        if not self.is_far(name):
            phone.pick("Victim", victim)
        self.follow_up(phone.roll(), name, victim)
        correction = self.random.choice(
            ["", "", "Push", "Push", "Edges", "Banes", "victim", "undo"]
        )
        if not (correction and other) or (correction == "Push" and name in self.enemies):
            return
        self.met[f"{correction} by {'the GM' if name in self.enemies else 'a player'}"] += 1
        phone = phones.seat(name)
        if correction == "victim" and self.is_far(name):
            phones.move_hit(victim, other)
            return
        if correction == "Push":
            phone.tap("Push")
        elif correction == "undo":
            phone.undo()
        elif correction == "victim":
            phone.tap("Fix").pick("Victim", other).tap("Apply fix")
        else:
            phone.tap("Fix").type(correction, 2).tap("Apply fix")
        self.follow_up(phone, name, victim)
        if correction == "undo" and not self.is_far(name):
            # They do not roll again, so the GM marks their turn as taken.
            phones.board().tap(f"Has acted: {name}")

    def follow_up(self, phone, name, victim):
        self.phones.pass_on_hits(phone, victim)
        if self.phones.seat(name).sees("Injury"):
            phone.tap("Injury")
        self.panic(name)

    def panic(self, name):
        while (phone := self.phones.seat(name)).sees("Panic due"):
            self.met["Panic Check"] += 1
            if phone.tap("Panic due").sees("+1 Stress"):
                phone.tap("+1 Stress")
            self.pass_on_stress(phone, but_for=name)

    def tend(self, name, patient):
        phone = self.phones.seat(name).tap("Medical")
        if self.phones.is_shared or name == patient:
            phone.pick("Patient", patient).roll()
        else:
            ((_, wounds),) = told(phone.roll())
            self.phones.status(patient).pick("Tended by a medic", wounds)
            self.phones.heard["wounds"] += 1

    def mourn(self):
        phones = self.phones
        for name in phones.names:
            if phones.sheet(name).is_dead and not phones.gm.sheet(name).is_dead:
                phones.board().tap(name, within="board").tap("Dead").tap("Close")
        while phones.board().sees("+3 Stress"):
            self.met["death"] += 1
            self.pass_on_stress(phones.gm.tap("+3 Stress"))

    def pass_on_stress(self, speaker, but_for=""):
        for listener, words in told(speaker):
            if hardship := re.match(r"\d+ Stress, ([^,]+)", words):
                allies = [each for each in self.phones.names if each != but_for]
                for name in allies if listener == "your allies" else re.split(", | and ", listener):
                    # That phone spares the Downed what they cannot witness.
                    self.phones.status(name).pick("Hardship", hardship[1].capitalize())
                    self.phones.heard["Stress"] += 1

    def end_round(self):
        before = {name: self.phones.sheet(name).hp for name in self.everyone}
        is_told = ("everyone", "the round is over") in told(
            self.phones.board().tap("End the round")
        )
        for name in self.phones.names if is_told else ():
            if (phone := self.phones.seat(name)).sees("End the round"):
                phone.tap("End the round")
        for name in (each for each, hp in before.items() if self.phones.sheet(each).hp < hp):
            self.met["an enemy bleeds" if name in self.enemies else "a player bleeds"] += 1
        self.note("End the round", but_for=["Stunned"])

    def end_scene(self):
        is_told = ("everyone", "the scene is over") in told(
            self.phones.board().tap("End the scene")
        )
        for name in self.phones.names if is_told else ():
            self.phones.from_the_sheet(name, "End the scene")
        for name in self.phones.names:
            self.new_dice(name)
            self.panic(name)
        self.note("End the scene")


class PoolFight(Skirmish):
    """The pool game. Everyone has 3d6 for initiative."""

    # More criticals than fair dice would bring.
    WEIGHTS = {"d6": (1, 1, 1, 1, 1, 3)}  # noqa: RUF012

    def play(self, monsters):
        phones = self.phones
        for each in monsters:
            phones.gm.app = cast.add(phones.gm.app, each)
        # The conditions that each had in their latest turn.
        self.enemies, self._held = [each.name for each in monsters], {}
        self.roll_initiative()
        while True:
            # The GM's phone gives a turn to a player who has died on theirs.
            if not phones.sheet(name := self.whose_turn()).is_dead:
                self.take_turn(name)
            if self.is_over:
                break
            self.next_turn()
        phones.board().tap("Turn order").tap("End the fight")
        for name in () if phones.is_shared else phones.names:
            if reading(phones.seat(name)).sees("End the fight"):
                phones.home(name).tap("End the fight")
        self.note("End the fight")
        phones.gm.open("#characters").tap("Clear the enemies")

    def roll_initiative(self):
        """No two totals tie, since a called total has no pool to settle a tie by."""
        phones = self.phones
        faces = dict(zip(self.everyone, self.random.sample(range(1, 7), 5), strict=True))
        phones.gm.dice = lambda die: faces[die.name.removeprefix("d6 for ")]
        phones.board().tap("Initiative")
        for name in () if phones.is_shared else phones.names:
            phones.board().tap("Called initiative")
            if phones.sheet(name).is_dead:
                phones.gm.tap("Leave out")
                continue
            ((_, words),) = told(phones.seat(name).tap("Initiative").roll(*[faces[name]] * 3))
            total = words.removesuffix(" initiative")
            keyed(phones.gm, total, "Done" if phones.gm.sees("Done") else "Next")

    def whose_turn(self):
        return next(it["data-who"] for it in self.phones.board().screen if "aria-current" in it)

    def next_turn(self):
        phones = self.phones
        before = {name: phones.sheet(name).hp for name in self.everyone}
        phones.board().tap("Next")
        name = self.whose_turn()
        if self.is_far(name) and (phone := phones.seat(name)).sees("My turn"):
            phone.tap("My turn")
        if phones.sheet(name).hp < before[name]:
            self.met["a monster burns" if name in self.enemies else "a player burns"] += 1

    def take_turn(self, name):
        self.new_dice(weights=self.WEIGHTS)
        held = set(self.phones.sheet(name).conditions)
        self.met["a condition runs out"] += len(self._held.get(name, held) - held)
        self._held[name] = held
        if self.phones.seat(name).sees("Death countdown") and self.phones.sheet(name).state:
            self.met["death countdown"] += 1
            self.phones.home(name).tap("Death countdown", within="state")
        elif self.standing([name]) and not self.is_over:
            self.attack(name)
        # On four phones a condition on its last turn stays until the next My turn.
        self.note((name, held), with_conditions=False)

    def attack(self, name):
        phones, (victim, other) = self.phones, self.victims_of(name)
        phone = phones.seat(name).tap("Bite" if name in self.enemies else "Longbow")
        if self.is_far(name):
            is_hit, is_critical = self.as_the_gm_reads(phone.roll(), victim)
        else:
            phone.pick("Target", victim).roll()
            is_hit, is_critical = phone.sees("Damage"), phone.sees("Condition")
        attack = phone.entry.id
        condition = self.inflict(name, victim) if is_critical else ""
        if not is_hit:
            return
        phones.pass_on_hits(phones.log_line(phone, attack).tap("Reopen").tap("Damage"), victim)
        correction = self.random.choice(["", "", "Bonus", "victim", "undo"])
        if not (correction and other) or (correction == "victim" and name not in self.enemies):
            return
        self.met[f"{correction} by {'the GM' if name in self.enemies else 'a player'}"] += 1
        phone = phones.seat(name)
        if correction == "Bonus":
            phone.tap("Fix").type("Bonus", 5).tap("Apply fix")
        elif correction == "undo":
            phone.undo()
        else:
            phones.log_line(phone, attack).tap("Reopen").tap("Fix").pick("Target", other)
            phone.tap("Apply fix")
        forgotten = (victim, f"forget “{condition}”") in told(phone)
        phones.pass_on_hits(phone, victim)
        if forgotten:
            phones.status(victim).tap(f"Lift {condition}")
            phones.heard["forget"] += 1

    def as_the_gm_reads(self, phone, victim):
        """Whether a called total hits a monster, and whether it is a critical."""
        ((_, words),) = told(phone)
        total, defense = re.match(r"(\d+) against (\w+)", words).groups()
        reaches = int(total) >= self.phones.sheet(victim).defenses[defense.lower()]
        return reaches or "three sixes" in words, reaches and "three sixes" in words

    def inflict(self, name, victim):
        """The GM names a new condition, and says what it does."""
        phones, condition = self.phones, f"Burning {len(self.history)}"
        effect = {
            "Damage each round": self.random.randint(0, 3),
            "Dice": self.random.choice([0, -1]),
            "Lasts": self.random.choice(["turn", 2, 3, "fight"]),
        }

        def give(phone):
            phone.hand_in(condition, "Add")
            for field, value in effect.items():
                phone.pick(field, value)
            return phone.tap("Close")

        give(phones.status(victim) if self.is_far(name) else phones.gm.tap("Condition"))
        if (victim, condition) in told(phones.gm):
            give(phones.status(victim))
            phones.heard["condition"] += 1
        return condition
