"""Follows a phone tap by tap, and writes what the rules say of each into the referee's scorebook.

To cover a new action, give `Scorer` a method with its name, and list that in `_FOLLOWED`.
"""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from tests.support import referee
from tests.support.referee import COLONY, D10S, FOOD_TO_COOK, TIERS, Ruling, Tray
from tests.support.scorebook import (
    COUNTS,
    PAID,
    REFUNDED,
    ROUND,
    SET,
    TENDED,
    Move,
    Scorebook,
    maximums,
)

HARDSHIPS = (1, 1, 1, 3)


class Tap(NamedTuple):
    """A control that was used and not refused."""

    control: str
    name: str
    value: str | None
    # Each die that it threw, as its name and its face.
    dice: list
    # The form that it rolled or fixed, and the other fields that were on screen.
    seen: object
    fields: dict
    # The ids of the roll that it began or fixed, and of the contest that this is part of.
    roll: str
    tracker: str
    # The ids of those in play in the game on screen, and of those who took part in a group check.
    cast: tuple
    members: tuple
    # The id of a roll that came with the first, as an Injury does with a called Triumph.
    sequel: str
    # A medic's patient with each of their wounds, in the order that was picked.
    wounds: tuple
    # The id of whoever it has left in use.
    in_use: str


@dataclass(eq=False)
class Update:
    """A roll as one step left it. Without `terms`, it has nothing that could be read again."""

    name: str
    terms: object = None
    dice: dict = field(default_factory=dict)
    read: Counter = field(default_factory=Counter)
    ruling: Ruling = Ruling({})  # noqa: RUF009
    costs: tuple = ()
    # In a follow-up, the step of its cause that it is undone with.
    under: object = None


class Roll(NamedTuple):
    roller: str
    steps: tuple = ()
    cause: str = ""
    # The roller's name at the throw.
    name: str = ""

    @property
    def stands(self):
        return bool(self.steps) and self.steps[-1].name != "lapse"


class Scorer:
    def __init__(self):
        self.book, self.rolls = Scorebook(), {}
        # What the last tap has paid or got back, and how many held dice a Fix has read again.
        self.payments, self.dice_regained = [], 0
        self._tap, self._unread = None, []

    def follow(self, tap):
        action, *arguments = tap.control.split(" ")
        self._tap, self._unread, self.payments, self.dice_regained = tap, list(tap.dice), [], 0
        if method := _FOLLOWED.get(".".join(action.split(".")[-2:])):
            method(self, *arguments)

    # The steps of a roll.

    def _thrown(self, held, terms):
        """The roll's dice with those of this tap that its terms need, and what they come to."""
        dice = dict(held)
        for name, face in self._unread:
            dice[name] = (*dice.get(name, ()), face)
        ruling = terms.ruling(self.book, tray := Tray(dice))
        unread, needed = [], tray.read - Counter({name: len(held[name]) for name in held})
        for name, face in self._unread:
            needed[name] -= 1
            if needed[name] < 0:
                unread.append((name, face))
        self._unread = unread
        kept = {name: dice[name][: max(tray.read[name], len(held.get(name, ())))] for name in dice}
        return kept, tray.read, ruling

    def _repriced(self, key, terms):
        roll, owed = self.rolls[key], Counter(terms.price(self.book) if terms else {})
        owed.subtract(roll.steps[-1].terms.price(self.book) if roll.stands else {})
        return [Move(*at, -due, PAID if due > 0 else REFUNDED) for at, due in owed.items() if due]

    def _write(self, key, step):
        roll = self.rolls[key]
        step.under = self.rolls[roll.cause].steps[-1] if roll.cause else None
        self.rolls[key] = roll._replace(steps=(*roll.steps, step))
        for cost in step.costs:
            self.book.add(cost, key, step)
        self.payments += (each for each in step.costs if each.verb in (PAID, REFUNDED))
        self.book.write_result(key, step, step.ruling.moves, is_new=not roll.steps)

    def _step(self, key, name, terms=None, costs=(), held=None):
        """Without `terms` the roll keeps its own, and without `held` it keeps all of its dice."""
        steps = self.rolls[key].steps
        held = (steps[-1].dice if steps else {}) if held is None else held
        if terms:
            costs = (*costs, *self._repriced(key, terms))
        terms = terms or steps[-1].terms
        step = Update(name, terms, *self._thrown(held, terms), tuple(costs))
        if steps:
            wanted = (min(step.read[die], len(held[die])) - steps[-1].read[die] for die in held)
            self.dice_regained += sum(each for each in wanted if each > 0)
        self._write(key, step)
        followers = [it for it, each in self.rolls.items() if each.cause == key and each.steps]
        for follower in followers[-1:]:
            self._follow(follower, step)

    def _begin(self, roller, terms, cause=""):
        name = getattr(self.book.sheets.get(roller), "name", "")
        self.rolls[self._tap.roll] = Roll(roller, cause=cause, name=name)
        self._step(self._tap.roll, "roll", terms)
        assert not self._unread, "the roll threw other dice"

    def _event(self, costs=(), result=()):
        """A logged step that cannot be fixed."""
        self.rolls[self._tap.roll] = Roll("")
        self._write(self._tap.roll, Update("roll", ruling=Ruling({}, result), costs=tuple(costs)))

    def _terms(self, roller, thrown=None):
        tap, book, seen = self._tap, self.book, self._tap.seen
        sheet = book.sheets.get(roller) if seen.is_seat or "nobody" not in roller else None
        match seen.kind:
            case "check":
                food = (each for each in book.deltas(tap.roll) if each.name == "food")
                own_food = sum(each.after - each.before for each in food)
                if thrown and not sheet:
                    # With no character, whatever bore on the throw stays as it was.
                    bearing = seen.entered.influences
                    thrown = thrown._replace(conditions=tuple(map(_Standing.of, bearing)))
                tending = (
                    Move(who, TENDED, 1) if name == "Bleeding out" else Move(who, name, -1)
                    for who, name in tap.wounds
                )
                terms = referee.check(seen, book, sheet, thrown, own_food)
                return terms._replace(tending=tuple(tending))
            case "pool":
                return referee.pool(seen, book, sheet, thrown)
            case "extended" | "opposed":
                return getattr(referee, seen.kind)(seen, sheet, tap.tracker)
            case "group":
                return referee.group(seen, tap.members)
            case "damage":
                numbers = map(seen.number, ("d6", "Bonus", "LUC", "SOAK"))
                return referee.Damage(roller, *numbers, thrown.victim if thrown else "")
            case "countdown":
                left = book[tap.tracker]["left"]
                return referee.Turn(tap.tracker, "left", left, seen["Speed"])
        return None

    def roll(self, _):
        seen = self._tap.seen
        roller = seen.who or ("nobody-check" if seen.kind == "check" else "nobody-pool")
        if terms := self._terms(roller):
            self._begin(roller, terms)

    def fix(self):
        if key := self._tap.roll:
            roll = self.rolls[key]
            self._step(key, "fix", self._terms(roll.roller, roll.steps[-1].terms))
        assert not self._unread, "a Fix threw a die that its roll had already"

    def _follow(self, key, cause):
        roll, attack = self.rolls[key], cause.terms
        last = next(each for each in reversed(roll.steps) if each.name != "lapse")
        terms, outcome = None, cause.ruling.hooks.get("outcome")
        if isinstance(last.terms, referee.Injury):
            if attack.attack and outcome == "triumph":
                terms = last.terms._replace(victim=attack.victim)
        elif outcome != "failure" and (attack.attack or attack.weapon):
            terms = last.terms.following(last.under.terms, attack)
            if not roll.stands and terms.price(self.book):
                terms = terms._replace(luck=min(terms.luck, self.book[roll.roller]["luck"]))
        if terms and (terms != last.terms or not roll.stands):
            self._step(key, "follow", terms)
        elif roll.stands and not terms:
            self._write(
                key, Update("lapse", last.terms, last.dice, costs=self._repriced(key, None))
            )

    def undo(self, key):
        if key in self.rolls:
            steps = self.rolls[key].steps
            self._undo_from(key, 0 if steps[-1].name in ("follow", "lapse") else len(steps) - 1)

    def _undo_from(self, key, at):
        roll = self.rolls[key]
        kept, undone = roll.steps[:at], roll.steps[at:]
        for follower, each in self.rolls.items():
            if caused := [at for at, step in enumerate(each.steps) if step.under in undone]:
                self._undo_from(follower, caused[0])
        self.rolls[key] = roll._replace(steps=kept)
        for step in undone:
            self.book.strike(step)
        if kept:
            self.book.write_result(key, kept[-1], kept[-1].ruling.moves, is_new=False)

    # Second thoughts on a check.

    def _inspiration(self, key):
        return Move(self.rolls[key].roller, "inspiration", -1, PAID)

    def push(self, key):
        self._step(key, "push", costs=[Move(self.rolls[key].roller, "stress", 1)])

    def inspire(self, key):
        self._step(key, "inspire", costs=[self._inspiration(key)])

    def take(self, key, gift):
        gifts = [Move(self.rolls[key].roller, gift, 1)] if gift == "inspiration" else []
        self._step(key, "answer", costs=gifts)

    def reroll(self, key, position):
        steps, die, costs = self.rolls[key].steps, D10S[int(position)], [self._inspiration(key)]
        story = [each for each in steps if each.name in ("answer", "Story Die")]
        if die == "Story Die" and story and story[-1].name == "answer":
            # Ruling 5: the old die's gift goes back.
            costs += (each._replace(amount=-each.amount) for each in story[-1].costs)
        self._step(key, die, costs=costs, held={**steps[-1].dice, die: ()})

    # Harm and healing.

    @property
    def _sum(self):
        return sum(face for _, face in self._tap.dice)

    def deal(self, key):
        attack = self.rolls[key].steps[-1].terms
        self._begin(attack.roller, referee.promised_damage(self._tap.name, attack), key)

    def deal_typed(self, key):
        attack, fields = self.rolls[key].steps[-1].terms, self._tap.fields
        names = "Extra damage dice", "LUC", "SOAK for this hit"
        extra, luck, soak = (int(fields[name]) for name in names)
        size = max(int(self._tap.value.removesuffix("d6")) + attack.traded + extra, 1)
        self._begin(
            attack.roller, referee.Damage(attack.roller, size, 0, luck, soak, attack.victim), key
        )

    def take_damage(self, who):
        sheet, fields, damage = self.book.sheets[who], self._tap.fields, int(self._tap.value)
        if sheet.KIND == "colonist":
            piercing, is_blunt = int(fields["Armor ignored"]), "blunt" in fields["Ticked"]
            blow = referee.Attack(damage, piercing, is_blunt, sheet.armor, referee.is_tough(sheet))
            damage = blow.dealt(TIERS.index("success"))
        else:
            damage = max(damage - max(sheet.soak - int(fields["SOAK ignored"]), 0), 0)
        moves = referee.hit(self.book, who, damage)
        if "triumph" in fields["Ticked"] and self.book[who]["cover"]:
            moves.append(Move(who, "cover", -1))
        self._event(result=moves)
        if self._tap.sequel:
            self._injury(self._tap.sequel, who, self._tap.roll)

    def injure(self, key):
        self._injury(self._tap.roll, self.rolls[key].steps[-1].terms.victim, key)

    def _injury(self, key, victim, cause):
        self.rolls[key] = Roll("", cause=cause)
        self._step(key, "roll", referee.Injury(victim, tuple(face for _, face in self._tap.dice)))

    def give_condition(self, who):
        if self._tap.dice:
            self._injury(self._tap.roll, who, "")
        elif self._counts(who, self._tap.value):
            self._event(result=[Move(who, self._tap.value, 1)])

    def lift_condition(self, who, name):
        if self._counts(who, name):
            self._event(result=[Move(who, name, -1)])

    def end_round(self):
        self._event(Move(key, ROUND, 1) for key in self._tap.cast)

    def heal(self, who):
        self._event(result=[Move(who, "hp", int(self._tap.value))])

    def heal_by_dice(self, who):
        if self._tap.dice:
            self._event(result=[Move(who, "hp", self._sum)])

    def start_turn(self):
        """The referee takes the sheet's word for what a GM's conditions deal."""
        if self._tap.roll and (sheet := self.book.sheets[self._tap.in_use]).health:
            self._event([Move(sheet.id, "hp", -sheet.damage_per_round)])

    def roll_death(self, who):
        self._begin(who, referee.Turn(who, "death_dice", self.book[who]["death_dice"], "slow"))

    def take_turn(self, key):
        speed = self.book.sheets[key].terms.speed
        self._begin("", referee.Turn(key, "left", self.book[key]["left"], speed))

    # Stress, the scene and the colony.

    def relieve(self, who):
        self._event([Move(who, "inspiration", -1, PAID)], [Move(who, "stress", -self._sum)])

    def give(self, who):
        if self._tap.roll:
            self._event([Move(who, "inspiration", -1, PAID)])

    def _colonists(self):
        allies = (key for key in self._tap.cast if not self.book.sheets[key].enemy)
        return [key for key in allies if not self.book[key]["dead"]]

    def mourn(self, _):
        self._event(Move(key, "stress", HARDSHIPS[-1]) for key in self._colonists())

    def suffer(self, number):
        included = (key for key in self._colonists() if key in self._tap.fields["Ticked"])
        self._event(Move(key, "stress", HARDSHIPS[int(number)]) for key in included)

    def _uncovered(self):
        return [Move(key, "cover", 0, SET) for key in self._tap.cast if self.book[key]["cover"]]

    def end_scene(self):
        self._event(self._uncovered())

    def clear_enemies(self):
        for move in self._uncovered():
            self.book.add(move)

    def bank(self, work, tier):
        work = work.replace("shooting", "hunt")
        food = [Move(COLONY, "food", -FOOD_TO_COOK, PAID)] if work == "cooking" else []
        self._event([*food, *referee.banked(self.book, work, work, TIERS.index(tier))])

    def end_day(self, eaters=None):
        """Ruling 17: the Meals go round evenly, first to those on this phone."""
        if eaters := int(eaters or self._tap.value or 0):
            eaten = min(2 * eaters, self.book[COLONY]["meals"])
            here = enumerate(self._colonists()[:eaters])
            missed = {key: 2 - len(range(at, eaten, eaters)) for at, key in here}
            hungry = (Move(key, "stress", count) for key, count in missed.items() if count)
            self._event([Move(COLONY, "meals", -eaten), *hungry])

    # Edits by hand.

    def _counts(self, key, name):
        return key in self.book.sheets and name in COUNTS[self.book.sheets[key].KIND]

    def step(self, key, name, amount):
        if self._counts(key, name):
            self.book.move_by_hand(key, name, int(amount))

    def write(self, key, name):
        if self._counts(key, name):
            self.book.move_by_hand(key, name, int(self._tap.value or 0) - self.book[key][name])

    def set_left(self, _):
        self.write(self._tap.tracker, "left")

    def declare(self, key, name="halted"):
        if self._counts(key, name):
            self.book.add(Move(key, name, int(self._tap.value), SET))

    def end_break(self, who):
        self.book.add(Move(who, "stress", 0, SET))

    def refill(self, who):
        self.book.add(Move(who, "luck", maximums(self.book.sheets[who])["luck"], SET))


class _Standing(NamedTuple):
    """An effect that bears on any check."""

    edges: int
    amount: int
    attribute = skill = attacks = None

    @classmethod
    def of(cls, influence):
        return cls(influence.edges, influence.amount)


# By the module and the name of each action that can move a count.
_FOLLOWED = {
    "rolling.roll": Scorer.roll,
    "tracker_list.advance": Scorer.roll,
    "rolling.fix": Scorer.fix,
    "rolling.undo": Scorer.undo,
    "later_steps.push": Scorer.push,
    "later_steps.inspire": Scorer.inspire,
    "later_steps.take": Scorer.take,
    "later_steps.reroll": Scorer.reroll,
    "damage.deal": Scorer.deal,
    "damage.deal_typed": Scorer.deal_typed,
    "hit_points.take_damage": Scorer.take_damage,
    "hit_points.heal": Scorer.heal,
    "medicine.give": Scorer.heal_by_dice,
    "rest.take": Scorer.heal_by_dice,
    "countdown.roll_death": Scorer.roll_death,
    "countdown.take_turn": Scorer.take_turn,
    "countdown.set_left": Scorer.set_left,
    "stress.relieve": Scorer.relieve,
    "stress.end_break": Scorer.end_break,
    "gifts.inspire": Scorer.give,
    "gifts.buy_edge": Scorer.give,
    "scenes.suffer": Scorer.suffer,
    "scenes.end_scene": Scorer.end_scene,
    "clear_enemies": Scorer.clear_enemies,
    "called_work.gather": Scorer.bank,
    "called_work.build": Scorer.bank,
    "injuries.injure": Scorer.injure,
    "injuries.add_condition": Scorer.give_condition,
    "conditions.give": Scorer.give_condition,
    "conditions.lift": Scorer.lift_condition,
    "fight.next_turn": Scorer.start_turn,
    "rounds.end": Scorer.end_round,
    "rounds.mourn": Scorer.mourn,
    "colony_page.end_day": Scorer.end_day,
    "colony_page.end_day_for": Scorer.end_day,
    "forms.step_count": Scorer.step,
    "forms.set_field": Scorer.write,
    "forms.set_count": Scorer.declare,
    "status.set_halted": Scorer.declare,
    "luck.refill": Scorer.refill,
}
