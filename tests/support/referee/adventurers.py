"""How the counts of a pool character or a monster bear on one another."""

from typing import NamedTuple

from tests.support.referee.counts import ENDED, HIT, MOVED, Counts, Limits, Move

NO_INITIATIVE = -1
# A place in the order, and the round, number and initiative of the latest turn that began.
TURN_ORDER = ("initiative", "tie_rank", "initiative_dice", "round", "turn", "turn_total", "delayed")


def dice_of(score):
    return max(dice for dice in range(40) if dice * (dice + 1) // 2 <= score)


def rated(rating):
    if rating is None:
        return 0
    return rating.dice if rating.score is None else dice_of(rating.score)


class _Condition(NamedTuple):
    name: str
    damage: int
    # 0 where no turn ends it.
    turns: int
    ends_with_the_fight: bool


def _turns_had(name):
    return f"{name},had"


class AdventurerCounts(Counts):
    SPENDABLE = ("luck",)
    FIGHT_COUNTS = (*TURN_ORDER, "left_out")

    @staticmethod
    def limits_of(sheet):
        luck, endurance = (rated(sheet.attributes.get(each)) for each in ("luc", "end"))
        conditions = tuple(
            _Condition(it.name, it.damage, it.turns * (it.end == "turn"), it.end != "hand")
            # A guest's own phone deals with their conditions.
            for it in (() if sheet.guest else sheet.afflictions)
        )
        return Limits({"hp": sheet.health or 0, "luck": luck, "death_dice": endurance}, conditions)

    def __init__(self, sheet, opening, lines):
        super().__init__(sheet, {"initiative": NO_INITIATIVE, **opening}, lines)

    @property
    def names(self):
        conditions = (each.name for each in self.sheet.afflictions)
        return "hp", "dead", "down", "luck", "death_dice", "halted", "initiative", *conditions

    def lowest(self, name):
        return {"hp": -999, "initiative": NO_INITIATIVE}.get(name, 0)

    def highest(self, name):
        is_switch = name in ("dead", "down", "halted") or name != name.lower() or not name.isalpha()
        is_counted = name in (*TURN_ORDER, "death_dice")
        return 1 if is_switch and not is_counted else super().highest(name)

    @property
    def can_act(self):
        """The dying have turns, for their countdown. A monster at 0 is simply down."""
        is_down = self["hp"] <= 0 if self.highest("hp") else self["down"]
        has_run_out = "end" in self.sheet.attributes and not self["death_dice"]
        return not (self["dead"] or (is_down and (self.sheet.monster or has_run_out)))

    @property
    def is_in_a_fight(self):
        ending = (each.name for each in self.sheet.afflictions if each.end != "hand")
        return any(self[name] != self.lowest(name) for name in (*self.FIGHT_COUNTS, *ending))

    @property
    def _held(self):
        return [each for each in self.limits.conditions if self[each.name]]

    def apply(self, roll, move):
        _, name, amount, verb = move
        if verb == ENDED and name == "turn":
            self._end_turn()
        elif verb == ENDED:
            self.reset(
                *self.FIGHT_COUNTS, *(it.name for it in self._held if it.ends_with_the_fight)
            )
        elif name in ("hp", "dead", "death_dice", "halted") and not self.sheet.monster:
            self._apply_to_dying(roll, move)
        else:
            super().apply(roll, move)
        if verb != ENDED and name == "round" and roll:
            self._begin_turn(roll)
        if verb != ENDED and name == "turn" and amount:
            self.values["turn_total"] = self["initiative"]
        # A condition that is given again runs its whole length.
        self.values.pop(_turns_had(name), None)

    def _begin_turn(self, roll):
        """Ruling 12: a condition's damage comes once in each of its bearer's turns."""
        self._end_turn()
        self.values.update(_turns_had(each.name) for each in self._held if each.turns)
        damage = sum(each.damage for each in self._held)
        if damage and self.highest("hp") and not self["dead"]:
            self.apply(roll, Move(self.sheet.id, "hp", -damage))

    def _end_turn(self):
        self.reset(*(it.name for it in self._held if 0 < it.turns <= self[_turns_had(it.name)]))

    def _apply_to_dying(self, roll, move):
        _, name, amount, verb = move
        was_down = self["hp"] <= 0
        if roll and name == "death_dice" and (not was_down or self["halted"] or self["dead"]):
            amount = 0
        super().apply(roll, move._replace(amount=amount))
        if self["hp"] > 0:
            self.reset("death_dice", "halted")
            return
        if roll and name == "hp" and amount < 0 and was_down:
            # Any damage restarts a halted countdown, but only a hit takes a die.
            self.reset("halted")
            self.move(roll, "death_dice", -(verb == HIT))
        has_run_out = self.highest("death_dice") and not self["death_dice"]
        if (name, amount) == ("dead", 0) and has_run_out:
            self.reset("death_dice")
        elif name == "death_dice" and verb == MOVED and amount > 0:
            self.reset("dead")
        elif has_run_out and amount < 0:
            self.values["dead"] = 1
