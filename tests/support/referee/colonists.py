"""How the counts of a colonist or an enemy bear on one another."""

from tests.support.referee.counts import ENDED, HIT, SET, Counts, Limits

BLEEDING, STUNNED, CONCUSSION, BLEEDING_OUT = "Bleeding", "Stunned", "Concussion", "Bleeding out"
# What waits for the next check, with its Edges. A Bane counts as -1.
WAITING = {
    **{f"Edge from {each}": 1 for each in ("Twist of Fate", "Aid", "Inspiration")},
    **{f"Bane from {each}": -1 for each in ("Complication", "Aid", "Inspiration")},
}
# How many of each one character can have.
CONDITIONS = {
    **dict.fromkeys((STUNNED, "Slowed", "Heart", "Anxious"), 1),
    **dict.fromkeys(("Lung", "Lost hand", "Lost arm", "Lost leg"), 2),
    **dict.fromkeys((BLEEDING, CONCUSSION, *WAITING), 20),
    "Eye or ear": 4,
}
# Moves that name no count: Stress that only the conscious take, and a scene's Panic Check.
WITNESSED, SCENE_CHECK = "witnessed", "scene check"
# The end of a round on a phone that runs no fight, which only deals the bleeding.
BLEEDING_ROUND = "bleeding round"


def threshold(sheet):
    return max(sheet.threshold + sum(each.threshold for each in sheet.effects), 1)


class ColonistCounts(Counts):
    HIGHEST = {  # noqa: RUF012
        **dict.fromkeys(("dead", "down", "tended", "acted"), 1),
        **CONDITIONS,
        "cover": 2,
    }
    SPENDABLE = ("inspiration",)
    FIGHT_COUNTS = ("cover", "acted", "stun_waits")
    names = ("hp", "stress", "inspiration", "panic", *HIGHEST)

    @staticmethod
    def limits_of(sheet):
        has_vigor = not (sheet.guest or sheet.id.startswith("nobody"))
        by_vigor = 15 + 2 * sheet.attributes.get("vigor", 0) if has_vigor else 0
        return Limits({"hp": sheet.own_hp or by_vigor})

    @property
    def conditions(self):
        return {name: self[name] for name in CONDITIONS if self[name]}

    @property
    def is_conscious(self):
        return not self["dead"] and bool(self["hp"] or not self.highest("hp"))

    @property
    def wounds(self):
        """Ruling 15, the most pressing first."""
        if self["dead"]:
            return []
        is_down = self["hp"] == 0 if self.highest("hp") else self["down"]
        first = [BLEEDING_OUT] if is_down and not self["tended"] else []
        return first + [BLEEDING] * self[BLEEDING] + [CONCUSSION] * self[CONCUSSION]

    @property
    def is_in_a_fight(self):
        return any(self[name] for name in (*self.FIGHT_COUNTS, STUNNED))

    def apply(self, roll, move):
        _, name, amount, verb = move
        if verb == ENDED:
            self._end(roll, name, amount)
        elif name in ("stress", WITNESSED):
            is_spared = name == WITNESSED and not self.is_conscious
            self._stress(roll, move._replace(name="stress", amount=0 if is_spared else amount))
        elif name == SCENE_CHECK:
            self._count_scene_check(roll, scene=amount)
        elif not (name == "tended" and self["hp"]):
            if verb == HIT and amount and not self["hp"]:
                self.values["dead"] = 1
            super().apply(roll, move)
        if name == "hp" and self["hp"]:
            # Whoever falls again bleeds out again.
            self.reset("tended")
        if name == STUNNED:
            self.values["stun_waits"] = amount > 0 and self["acted"]

    def _stress(self, roll, move):
        """Lowering Stress leaves the scene's rise as it is, unless it takes back a rise by hand."""
        super().apply(roll, move)
        if move.verb == SET:
            self.reset("stress_gained", "stress_typed")
        elif roll:
            self.values["stress_gained"] += max(move.amount, 0)
        else:
            self.move(roll, "stress_typed", move.amount)

    def _count_scene_check(self, roll, scene):
        """A Panic Check outlives an Undo of its scene's end, and counts for that scene."""
        if self["panic"]:
            self.move(roll, "panic", -1)
        elif self["scenes"] < scene:
            self.values["scene_checked"] = 1

    def _end(self, roll, what, threshold):
        """A guest has no `threshold`, and then only what the GM keeps of a fight is touched."""
        if threshold and what in ("round", BLEEDING_ROUND) and not self["dead"]:
            # Ruling 16: bleeding is no hit, so it never kills.
            self.move(roll, "hp", -self[BLEEDING])
        if what == "round":
            if threshold and not self["stun_waits"]:
                self.reset(STUNNED)
            self.reset("acted", "stun_waits")
        if what == "day" and threshold and self.wounds:
            self.move(roll, "stress", 1)
            self.values["stress_gained"] += 1
        if what in ("fight", "scene"):
            self.reset(*self.FIGHT_COUNTS, *([STUNNED] if threshold else []))
        if what == "scene":
            self._end_scene(roll, threshold)

    def _end_scene(self, roll, threshold):
        rose = self["stress_gained"] or self["stress_typed"]
        if not self.is_conscious:
            self.reset("panic")
        elif rose and not self["scene_checked"] and 0 < threshold <= self["stress"]:
            self.move(roll, "panic", 1)
        self.reset("stress_gained", "stress_typed", "scene_checked")
        self.reset(*(("Slowed", "Anxious") if threshold else ()))
        self.values["scenes"] += 1
