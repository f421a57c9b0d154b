"""Works a roll out from the sheets, the fields on screen and the dice, with no code of the app's.

A roll's terms are read when it is thrown or fixed. Their `price` is what they cost, and their
`ruling` is what some dice come to: the hooks of the card, and the moves of the result.
"""

import re
from collections import Counter
from typing import NamedTuple

from tests.support.scorebook import BLEEDING, CONCUSSION, HIT, Move, dice_of, maximums, rated

TIERS = ("struggle", "success", "triumph")
SKILLS = {
    "dexterity": ("shooting", "cooking", "crafting"),
    "vigor": ("melee", "construction", "mining"),
    "mind": ("plants", "medical", "intellectual"),
    "spirit": ("animals", "artistic", "social"),
}
GOODS = {
    "mining": {"ore": (1, 2, 3), "components": (0, 0, 1)},
    "plants": {"food": (1, 2, 4), "textile": (0, 1, 2)},
    "hunt": {"food": (1, 2, 4), "textile": (0, 1, 2)},
    "cooking": {"meals": (2, 3, 4)},
}
POINTS = {
    "construction": (2, 5, 10),
    "crafting": (1, 3, 5),
    "artistic": (1, 3, 5),
    "intellectual": (20, 50, 100),
}
GEAR = {
    "improvised": -2,
    "standard": 0,
    "high": 1,
    "exceptional": 2,
    "mastercraft": 3,
    "artisanal": 4,
    "legendary": 5,
}
FISTS = 2
# By their faces, the injuries that the scorebook counts.
INJURIES = {(1,): BLEEDING, (2,): BLEEDING, (3,): BLEEDING, (6,): CONCUSSION, (10, 4): "dead"}
D10S = ("Base Die", "Story Die", "extra die")
REMOVED_FROM = {"slow": 6, "medium": 5, "fast": 4}
COLONY, FOOD_TO_COOK = "check-colony", 2


class Ruling(NamedTuple):
    hooks: dict
    moves: tuple = ()


class Tray:
    """Every die that a roll has thrown, by its name. It notes how many of each a ruling reads."""

    def __init__(self, dice):
        self.dice, self.read = dice, Counter()

    def take(self, name, count=1):
        start = self.read[name]
        self.read[name] += count
        faces = self.dice.get(name, ())[start : start + count]
        assert len(faces) == count, f"the roll threw too few of the {name}"
        return faces

    def take_all(self, name):
        return self.take(name, len(self.dice.get(name, ())))

    def hand(self, name, size, luck=0, whose=""):
        """The total of some d6 with their LUC dice, and how many first throws are sixes."""
        faces = self.take(name + whose, size) + self.take(f"LUC die{whose}", luck)
        total, rethrows = sum(faces), faces[size:].count(6)
        while rethrows:
            (face,) = self.take(f"rethrow of the LUC die{whose}")
            total, rethrows = total + face, rethrows - (face != 6)
        return total, faces.count(6)


def is_kept(book, key):
    return key in book.sheets and not book.sheets[key].deleted


def hit(book, victim, damage):
    has_hp = victim in book.sheets and maximums(book.sheets[victim]).get("hp")
    return [Move(victim, "hp", -damage, HIT)] if has_hp else []


def is_tough(sheet):
    return any(each.tough for each in sheet.effects)


def banked(book, work, project, tier):
    if is_kept(book, project):
        return [Move(project, "left", -POINTS[book.sheets[project].skill][tier])]
    goods = GOODS.get(work, {}) if is_kept(book, COLONY) else {}
    return [Move(COLONY, name, amounts[tier]) for name, amounts in goods.items()]


# The Colonist game.


class Attack(NamedTuple):
    damage: int
    piercing: int
    blunt: bool
    armor: int
    tough: bool

    def dealt(self, tier):
        damage = (self.damage // 2, self.damage, self.damage * 2)[tier]
        damage += 1 if self.blunt and self.armor else 0
        return max(damage - max(self.armor - self.piercing, 0) - self.tough, 0)


class Check(NamedTuple):
    bonus: int
    edges: int
    banes: int
    mode: str
    dc: int
    attack: Attack | None
    victim: str
    work: str
    project: str
    # As they were at the throw, whatever a Fix finds.
    conditions: tuple
    covers: dict
    has_colony: bool
    has_food: bool
    # For each wound that the medic has lined up, what tending it does to a count.
    tending: tuple = ()

    @property
    def cooks(self):
        return self.work == "cooking" and self.has_colony and self.has_food

    def price(self, book):
        return {(COLONY, "food"): FOOD_TO_COOK} if self.cooks and is_kept(book, COLONY) else {}

    def ruling(self, book, tray):
        edges, banes, is_plain = self.edges, self.banes, self.mode == "normal"
        faces = sorted(face for name in D10S[: 2 if is_plain else 3] for face in tray.take(name))
        lean = (edges > banes) - (edges < banes) if is_plain else 0
        is_double = max(edges, banes) > 1 and not (min(edges, banes) or self.dc)
        total = sum(faces[-2:] if self.mode == "augmented" else faces[:2]) + self.bonus
        total += sum(tray.take_all("Push die") + tray.take_all("Inspiration die"))
        total += 0 if is_double else 2 * lean
        if self.dc:
            return Ruling({"total": total, "outcome": "success" if total >= self.dc else "failure"})
        tier = min(max((total >= 12) + (total >= 17) + (lean if is_double else 0), 0), 2)
        hooks = {"total": total, "outcome": TIERS[tier]}
        if self.attack:
            hooks["damage"] = damage = self.attack.dealt(tier)
            lowers_cover = TIERS[tier] == "triumph" and self.covers.get(self.victim)
            cover = [Move(self.victim, "cover", -1)] if lowers_cover else []
            return Ruling(hooks, (*hit(book, self.victim, damage), *cover))
        if self.work == "medical":
            return Ruling(hooks, self.tending[: (1, 2, None)[tier]])
        banks = self.cooks if self.work == "cooking" else self.has_colony
        return Ruling(hooks, banked(book, self.work, self.project, tier) if banks else ())


class Injury(NamedTuple):
    victim: str
    # The d10, and the d4 that follows a 10.
    faces: tuple

    def price(self, book):
        return {}

    def ruling(self, book, tray):
        name = INJURIES.get(self.faces)
        return Ruling({}, [Move(self.victim, name, 1)] if name and self.victim else ())


def check(seen, book, sheet, thrown=None, own_food=0):
    """`sheet` is None for a link. A Fix gives the terms `thrown`, and the Food that they banked."""
    skill, dc, victim = seen["Picked"], seen.number("DC"), seen["Victim"]
    tested = next((key for key, skills in SKILLS.items() if skill in skills), None)
    tested = tested or seen["Without a skill"]
    hunts = "hunt" in (seen["Weapon"], seen["Use"])
    work, attack = "" if dc else "hunt" if hunts else skill, _attack(seen, book, sheet)
    traits, food = sheet.effects if sheet else (), _food(book)
    covers = {victim: book[victim]["cover"]} if victim else {}
    if thrown:
        conditions, covers = thrown.conditions, covers | thrown.covers
        covers |= {victim: seen.number("Cover")} if seen["Cover"] else {}
        has_colony = thrown.has_colony or bool(seen["Project"])
        pays_now = work == "cooking" != thrown.work and is_kept(book, COLONY)
        has_food = food - own_food >= FOOD_TO_COOK if pays_now else thrown.has_food
    else:
        conditions = seen.conditions
        has_colony = bool(sheet) and not sheet.enemy and is_kept(book, COLONY)
        has_food = food >= FOOD_TO_COOK
    effects = [
        each
        for each in (*traits, *conditions)
        if each.attribute in (None, tested) and each.skill in (None, skill)
        if not each.attacks or (skill in ("shooting", "melee") and not hunts)
    ]
    banes = seen.number("Banes") - sum(min(each.edges, 0) for each in effects)
    banes += bool(seen.is_on("Range") and attack)
    is_concussed = seen.entered.concussed and tested == "mind"
    modes = {
        seen["Augmented or Impaired"],
        seen["Aim"] and "augmented",
        is_concussed and "impaired",
    }
    modes &= {"augmented", "impaired"}
    mode = modes.pop() if len(modes) == 1 else "normal"
    modifier = _modifier(seen, sheet, tested, is_trained=not is_concussed)
    return Check(
        modifier + seen.number("Bonus") + sum(it.amount for it in effects),
        seen.number("Edges") + sum(max(each.edges, 0) for each in effects),
        banes + (covers.get(victim, 0) if skill == "shooting" else 0),
        mode,
        dc,
        attack,
        victim,
        work,
        seen["Project"],
        conditions,
        covers,
        has_colony,
        has_food,
    )


def _food(book):
    return book[COLONY]["food"] if COLONY in book.sheets else 0


def _modifier(seen, sheet, tested, *, is_trained):
    skill = seen["Picked"]
    if not seen.follows_sheet:
        attribute = seen.number("Attribute" if tested == "none" else tested.title())
        training = seen.number("Skill modifier") or seen.number("Skill points") // 10
        return attribute + (training if is_trained else 0)
    training = sheet.modifiers.get(skill, 0) if sheet.enemy else sheet.skills.get(skill, 0) // 10
    return sheet.attributes.get(tested, 0) + (training if is_trained else 0)


def _attack(seen, book, sheet):
    if not seen.is_seat:
        if not seen["Weapon"] or seen["Use"] == "hunt":
            return None
        weapon, piercing, armor = map(seen.number, ("Weapon", "Piercing", "Armor"))
        return Attack(weapon, piercing, seen.entered.blunt, armor, seen.entered.tough)
    weapon = next((each for each in sheet.weapons if each.id == seen["Weapon"]), None)
    victim = book.sheets.get(seen["Victim"])
    protection = (victim.armor, is_tough(victim)) if victim else (0, False)
    if not weapon and seen["Picked"] == "melee" and "Weapon" in seen.fields:
        return Attack(FISTS, 0, False, *protection)
    return weapon and Attack(weapon.damage, weapon.piercing, weapon.blunt, *protection)


# The pool game.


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
    standing: int = 0
    traded: int = 0
    weapon: tuple = ()
    soak: int = 0

    def price(self, book):
        return _luck(book, {self.roller: self.luck})

    def ruling(self, book, tray):
        total, sixes = tray.hand("d6", self.size, self.luck)
        if not self.needed:
            return Ruling({"total": total})
        outcome = "success" if total >= self.needed or (self.attack and sixes >= 3) else "failure"
        aid = [Move(self.patient, "halted", int(outcome == "success"))] if self.patient else []
        return Ruling({"total": total, "outcome": outcome}, (*aid, *_scored(self.tracker, outcome)))


class Damage(NamedTuple):
    roller: str
    size: int
    bonus: int
    luck: int
    soak: int
    victim: str = ""

    def price(self, book):
        return _luck(book, {self.roller: self.luck})

    def ruling(self, book, tray):
        total = max(tray.hand("damage die", self.size, self.luck)[0] + self.bonus, 0)
        dealt = max(total - self.soak, 0)
        return Ruling({"total": total, "damage": dealt}, hit(book, self.victim, dealt))

    def following(self, was, attack):
        """The damage of an attack that has been fixed. What was set for just this hit stays."""
        size, bonus = self.size + attack.traded - was.traded, self.bonus
        if attack.weapon and was.weapon:
            size += attack.weapon[0] - was.weapon[0]
            bonus += attack.weapon[1] - was.weapon[1]
        elif attack.weapon:
            size, bonus = attack.weapon[0] + attack.traded, attack.weapon[1]
        is_same = (attack.soak, attack.victim) == (was.soak, self.victim)
        soak = self.soak if is_same else attack.soak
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
        ours = self.ours or tray.hand("d6", self.size, self.luck)[0]
        theirs = self.theirs or tray.hand("opponent’s d6", self.against)[0]
        outcome = "tie" if ours == theirs else "success" if ours > theirs else "failure"
        return Ruling({"total": ours, "outcome": outcome}, _scored(self.tracker, outcome))


class Group(NamedTuple):
    # For each member who throws: their id, what their dice are called, their dice and their LUC.
    hands: tuple
    called: tuple
    needed: int

    def price(self, book):
        return _luck(book, {key: luck for key, _, _, luck in self.hands})

    def ruling(self, book, tray):
        totals = [tray.hand("d6", size, luck, whose)[0] for _, whose, size, luck in self.hands]
        passed = [total >= self.needed for total in (*totals, *self.called)]
        return Ruling({"outcome": "success" if 2 * sum(passed) > len(passed) else "failure"})


class Turn(NamedTuple):
    """A turn of a countdown, whose dice are a record's count."""

    record: str
    name: str
    size: int
    speed: str

    def price(self, book):
        return {}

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


def _condition_dice(seen, sheet):
    if not seen.is_seat:
        return sum(dice for _, dice in seen.entered.conditions)
    places = "", seen["Attribute"].removeprefix("@"), seen["Attack"] and "attacks"
    held = (each for each in sheet.afflictions if each.name in sheet.conditions)
    return sum(each.dice for each in held if each.place in places)


def _size(seen, sheet, standing):
    named = _named(seen, sheet)
    gear, grade, cap = seen["Gear"], seen.number("Grade") or 5, seen["Cap"]
    attribute = _picked_dice(seen, "Attribute")
    skill = _picked_dice(seen, "Skill")
    if seen.follows_sheet:
        skills = {each.id: rated(each.rating) for each in sheet.skills}
        grade, cap = sheet.grade, sheet.cap or ("none" if sheet.monster else "grade")
        if named:
            attribute = (
                rated(sheet.attributes.get(named.attribute)) if named.attribute else named.dice
            )
            skill, gear = skills.get(named.skill, 0), named.gear
            cap = cap if named.cap == "grade" else named.cap
        if seen["Attribute"].startswith("@"):
            attribute = rated(sheet.attributes.get(seen["Attribute"][1:]))
        if seen["Skill"].startswith("@"):
            skill = skills.get(seen["Skill"][1:], 0)
    by_grade = max(grade, 3) if grade < 5 else 5 + dice_of(grade - 5)
    cap = int({"grade": by_grade, "none": 1000}.get(cap, cap))
    gear = GEAR[gear] if "Cinematic" in seen.text else min(GEAR[gear], skill)
    if "Gearmasters" in seen.text:
        size = min(attribute + skill, cap) + gear
    else:
        size = min(attribute + skill + gear, cap)
    for name, count in seen.fields.items():
        if modifier := re.search(r" ([+−]\d)$", name):
            size += int(modifier[1].replace("−", "-")) * int(count)
    size += seen.number("Extra") + standing + _condition_dice(seen, sheet)
    return max(size - seen.number("Trade for damage"), 0)


def _needed(target, *, ties_fail):
    return target + ties_fail if target else 0


def pool(seen, book, sheet, thrown=None):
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
    return Pool(
        sheet.id if sheet else "",
        _size(seen, sheet, standing),
        seen.number("LUC"),
        _needed(target, ties_fail="ties fail" in seen.text),
        patient=patient or (thrown.patient if thrown else ""),
        attack=bool(seen["Attack"]),
        victim=victim,
        traded=seen.number("Trade for damage"),
        weapon=(entered.damage.pool, entered.damage.bonus) if entered.damage else (),
        soak=entered.soak,
    )


def _own_side(seen, sheet):
    named = _named(seen, sheet)
    size = _size(seen, sheet, named.standing if named else 0) if seen.is_seat else seen.entered.pool
    return sheet.id if sheet else "", size, seen.entered.luck


def extended(seen, sheet, tracker):
    needed = _needed(seen.entered.target, ties_fail="ties fail" in seen.text)
    return Pool(*_own_side(seen, sheet), needed, tracker)


def opposed(seen, sheet, tracker):
    entered = seen.entered
    called = entered.pool_total, entered.against_total
    tracker = tracker if entered.wins > 1 else ""
    return Opposed(*_own_side(seen, sheet), entered.against, *called, tracker)


def group(seen, members):
    entered, nobody = seen.entered, [""] * len(seen.entered.pools)
    members = zip((*members, *nobody), entered.dice_sets, strict=False)
    hands = tuple((key, each.whose, each.size, each.luck) for key, each in members)
    return Group(hands, entered.totals, _needed(entered.target, ties_fail=entered.ties == "fail"))


def promised_damage(button, attack):
    """The damage that a button such as `Damage 3d6+2 1 LUC · SOAK 2` promises."""
    pattern = r"Damage (\d+)d6([+−-]\d+)?(?: (\d+) LUC)?(?: ·)?(?: SOAK (\d+))?"
    found = re.match(pattern, button).groups("0")
    return Damage(attack.roller, *(int(each.replace("−", "-")) for each in found), attack.victim)
