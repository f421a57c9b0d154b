"""The terms of the pool game's rolls, read from the sheets and the fields on screen."""

import re
from typing import NamedTuple

from tests.support.referee.adventurers import dice_of, rated
from tests.support.referee.counts import SET, Move
from tests.support.referee.rulings import Ruling, hit

GEAR = {
    "improvised": -2,
    "standard": 0,
    "high": 1,
    "exceptional": 2,
    "mastercraft": 3,
    "artisanal": 4,
    "legendary": 5,
}
REMOVED_FROM = {"slow": 6, "medium": 5, "fast": 4}


def _luck(book, spenders):
    """Nobody counts the LUC dice of a sheet that has no LUC."""
    counted = (key for key in spenders if key in book.sheets)
    return {(key, "luck"): spenders[key] for key in counted if "luc" in book.sheets[key].attributes}


def _scored(tracker, outcome):
    scores = {"won": outcome == "success", "lost": outcome == "failure"}
    return [Move(tracker, name, int(each)) for name, each in scores.items()] if tracker else []


class Pool(NamedTuple):
    """A pool against a number, which may be a round of an extended task."""

    roller: str
    size: int
    luck: int
    # The lowest total that succeeds. 0 where there is no target.
    needed: int
    tracker: str = ""
    patient: str = ""
    attack: bool = False
    victim: str = ""
    traded: int = 0
    weapon: tuple = ()
    soak: int = 0
    # The lowest total with which a called shot has its effect. None for any other roll.
    vital: int | None = None
    # Whether the total gives the roller a place in the turn order.
    joins_fight: bool = False
    # A guest's own phone takes off their SOAK.
    is_on_a_guest: bool = False

    def price(self, book):
        return _luck(book, {self.roller: self.luck})

    def ruling(self, book, tray):
        total, sixes = tray.pool("d6", self.size, self.luck)
        has_sixes = self.attack and sixes >= 3
        succeeds = total >= self.needed or has_sixes
        outcome = "success" if succeeds else "failure"
        is_critical = has_sixes and 0 < self.needed <= total
        reasons = {
            "damage": succeeds and bool(self.attack or self.weapon),
            ("condition", self.victim): is_critical
            or (succeeds and self.vital is not None and total >= self.vital),
        }
        given = frozenset(each for each, is_given in reasons.items() if is_given)
        if self.joins_fight:
            return Ruling({}, placed(self.roller, total, self.size), given)
        if not self.needed:
            return Ruling({"total": total}, (), given)
        aid = [Move(self.patient, "halted", int(succeeds))] if self.patient else []
        moves = *aid, *_scored(self.tracker, outcome)
        return Ruling({"total": total, "outcome": outcome}, moves, given)


def placed(who, total, dice):
    counts = {"initiative": total, "initiative_dice": dice, "tie_rank": 0}
    return tuple(Move(who, name, value, SET) for name, value in counts.items())


class Initiative(NamedTuple):
    # For each who throws: their id, what their dice are called, and how many they have.
    throwers: tuple

    def ruling(self, book, tray):
        totals = ((who, sum(tray.take(die, size)), size) for who, die, size in self.throwers)
        return Ruling({}, [move for each in totals for move in placed(*each)])


class Damage(NamedTuple):
    roller: str
    size: int
    bonus: int
    luck: int
    soak: int
    victim: str = ""
    reason = "damage"

    def price(self, book):
        return _luck(book, {self.roller: self.luck})

    def ruling(self, book, tray):
        total = max(tray.pool("damage die", self.size, self.luck)[0] + self.bonus, 0)
        dealt = max(total - self.soak, 0)
        return Ruling({"total": total, "damage": dealt}, hit(book, self.victim, dealt))

    def following(self, was, cause):
        """The damage of an attack that has been fixed. What was set for just this hit stays."""
        if self.reason not in cause.ruling.reasons:
            return None
        attack = cause.terms
        size, bonus = self.size + attack.traded - was.traded, self.bonus
        if attack.weapon and was.weapon:
            size += attack.weapon[0] - was.weapon[0]
            bonus += attack.weapon[1] - was.weapon[1]
        elif attack.weapon:
            size, bonus = attack.weapon[0] + attack.traded, attack.weapon[1]
        is_same = (attack.soak, attack.victim) == (was.soak, self.victim)
        soak = self.soak if is_same else attack.soak
        soak = 0 if attack.is_on_a_guest else soak
        return self._replace(size=max(size, 1), bonus=bonus, soak=soak, victim=attack.victim)


class Opposed(NamedTuple):
    roller: str
    size: int
    luck: int
    against: int
    # The totals that were called out, where a side throws no dice.
    ours: int | None
    theirs: int | None
    tracker: str

    def price(self, book):
        return _luck(book, {self.roller: 0 if self.ours else self.luck})

    def ruling(self, book, tray):
        ours = self.ours or tray.pool("d6", self.size, self.luck)[0]
        theirs = self.theirs or tray.pool("opponent’s d6", self.against)[0]
        outcome = "tie" if ours == theirs else "success" if ours > theirs else "failure"
        return Ruling({"total": ours, "outcome": outcome}, _scored(self.tracker, outcome))


class Group(NamedTuple):
    # For each member who throws: their id, what their dice are called, their dice and their LUC.
    throwers: tuple
    called: tuple
    needed: int

    def price(self, book):
        return _luck(book, {key: luck for key, _, _, luck in self.throwers})

    def ruling(self, book, tray):
        totals = [tray.pool("d6", size, luck, whose)[0] for _, whose, size, luck in self.throwers]
        passed = [total >= self.needed for total in (*totals, *self.called)]
        return Ruling({"outcome": "success" if 2 * sum(passed) > len(passed) else "failure"})


class Countdown(NamedTuple):
    """A turn of a countdown, whose dice are a record's count."""

    record: str
    name: str
    size: int
    speed: str

    def ruling(self, book, tray):
        removed = sum(face >= REMOVED_FROM[self.speed] for face in tray.take("d6", self.size))
        return Ruling({}, [Move(self.record, self.name, -removed)])


def _picked_dice(seen, label):
    """A named check has only the list, whose chosen entry starts with its dice."""
    # Where the sheet lacks the attribute, the list asks for it under another name.
    shown = seen[f"{label} shown"] or "None"
    text = seen[f"{label} score or dice"] or shown.split()[0].replace("None", "0")
    return int(text[:-2]) if text.endswith("d6") else dice_of(int(text))


def _named(seen, sheet):
    return next((it for it in (sheet.checks if sheet else ()) if it.id == seen.named_check), None)


def _condition_dice(book, sheet, attribute, *, is_attack):
    places = "", attribute, is_attack and "attacks"
    held = (each for each in sheet.afflictions if book[sheet.id][each.name])
    return sum(each.dice for each in held if each.place in places)


def _capped(attribute, skill, gear, grade, cap, rules):
    """Hold equipment to the skill's dice, add, and cap. `rules` names the table's optional ones."""
    by_grade = max(grade, 3) if grade < 5 else 5 + dice_of(grade - 5)
    cap = int({"grade": by_grade, "none": 1000}.get(cap, cap))
    gear = GEAR[gear] if "cinematic" in rules else min(GEAR[gear], skill)
    if "gearmasters" in rules:
        return min(attribute + skill, cap) + gear
    return min(attribute + skill + gear, cap)


def _own_cap(sheet):
    return sheet.cap or ("none" if sheet.monster else "grade")


def _parts(sheet, named):
    """A named check's attribute dice, skill dice, gear and cap."""
    attribute = rated(sheet.attributes.get(named.attribute)) if named.attribute else named.dice
    skill = next((rated(each.rating) for each in sheet.skills if each.id == named.skill), 0)
    return attribute, skill, named.gear, _own_cap(sheet) if named.cap == "grade" else named.cap


def initiative_dice(book, sheet):
    """The sheet's own check for initiative, or else INT, or else 3d6."""
    table = book.records.get("pool-rules")
    rules = [each for each in ("gearmasters", "cinematic") if getattr(table, each, False)]
    named = next((each for each in sheet.checks if each.initiative), None)
    uses = named.attribute if named else "int" if "int" in sheet.attributes else None
    usual = rated(sheet.attributes["int"]) if "int" in sheet.attributes else 3
    *dice, cap = _parts(sheet, named) if named else (usual, 0, "standard", _own_cap(sheet))
    size = _capped(*dice, sheet.grade, cap, rules) + (named.standing if named else 0)
    return max(size + _condition_dice(book, sheet, uses, is_attack=named and named.attack), 0)


def _size(seen, book, sheet, standing):
    named = _named(seen, sheet)
    gear, grade, cap = seen["Gear"], seen.number("Grade") or 5, seen["Cap"]
    attribute, skill = _picked_dice(seen, "Attribute"), _picked_dice(seen, "Skill")
    uses = seen["Attribute"].removeprefix("@")
    if seen.follows_sheet:
        grade, cap = sheet.grade, _own_cap(sheet)
        if named:
            attribute, skill, gear, cap = _parts(sheet, named)
        if seen["Attribute"].startswith("@"):
            attribute = rated(sheet.attributes.get(uses))
        if seen["Skill"].startswith("@"):
            skill = next((rated(it.rating) for it in sheet.skills if it.id == seen["Skill"][1:]), 0)
    size = _capped(attribute, skill, gear, grade, cap, seen.text.lower())
    for name, count in seen.fields.items():
        if modifier := re.search(r" ([+−]\d)$", name):
            size += int(modifier[1].replace("−", "-")) * int(count)
    if seen.is_seat and sheet:
        size += _condition_dice(book, sheet, uses, is_attack=seen["Attack"])
    elif not seen.is_seat:
        size += sum(dice for _, dice in seen.entered.conditions)
    return max(size + seen.number("Extra") + standing - seen.number("Trade for damage"), 0)


def _needed(target, *, ties_fail):
    return target + ties_fail if target else 0


def pool(seen, book, sheet, thrown=None, *, is_in_a_fight=False):
    named, entered = _named(seen, sheet), seen.entered
    role, _, key = seen["Target"].rpartition(":")
    victim, patient = (key if role == each else "" for each in ("victim", "patient"))
    standing, target = entered.standing, entered.target
    if seen.is_seat:
        standing = named.standing if named else 0
        if victim:
            target = book.sheets[key].defenses.get(seen["Defense"] or named.defense)
        elif patient:
            target = max(-book[key]["hp"], 10)
    ties_fail = "ties fail" in seen.text
    is_initiative = seen.named_check == "usual-initiative" or bool(named and named.initiative)
    return Pool(
        sheet.id if sheet else "",
        _size(seen, book, sheet, standing),
        seen.number("LUC"),
        _needed(target, ties_fail=ties_fail),
        patient=thrown.patient if thrown and not seen.has_changed("Target") else patient,
        attack=bool(seen["Attack"]),
        victim=victim,
        traded=seen.number("Trade for damage"),
        weapon=(entered.damage.pool, entered.damage.bonus) if entered.damage else (),
        soak=entered.soak,
        vital=_needed(entered.vital, ties_fail=ties_fail) if seen.is_on("Called shot") else None,
        joins_fight=thrown.joins_fight if thrown else is_in_a_fight and is_initiative and not key,
        is_on_a_guest=book.is_guest(victim),
    )


def _own_side(seen, book, sheet):
    named = _named(seen, sheet)
    size = (
        _size(seen, book, sheet, named.standing if named else 0)
        if seen.is_seat
        else seen.entered.pool
    )
    return sheet.id if sheet else "", size, seen.entered.luck


def extended(seen, book, sheet, tracker):
    needed = _needed(seen.entered.target, ties_fail="ties fail" in seen.text)
    return Pool(*_own_side(seen, book, sheet), needed, tracker)


def opposed(seen, book, sheet, tracker):
    entered = seen.entered
    called = entered.pool_total, entered.against_total
    tracker = tracker if entered.wins > 1 else ""
    return Opposed(*_own_side(seen, book, sheet), entered.against, *called, tracker)


def group(seen, members):
    entered, nobody = seen.entered, [""] * len(seen.entered.pools)
    members = zip((*members, *nobody), entered.dice_sets, strict=False)
    throwers = tuple((key, each.whose, each.size, each.luck) for key, each in members)
    return Group(
        throwers, entered.totals, _needed(entered.target, ties_fail=entered.ties == "fail")
    )


def promised_damage(button, attack):
    """The damage that a button such as `Damage 3d6+2 1 LUC · SOAK 2` promises."""
    pattern = r"Damage (\d+)d6([+−-]\d+)?(?: (\d+) LUC)?(?: ·)?(?: SOAK (\d+))?"
    found = re.match(pattern, button).groups("0")
    return Damage(attack.roller, *(int(each.replace("−", "-")) for each in found), attack.victim)
