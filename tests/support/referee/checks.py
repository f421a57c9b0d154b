"""The terms of the Colonist game's rolls, read from the sheets and the fields on screen."""

from typing import NamedTuple

from tests.support.referee.colonists import BLEEDING, BLEEDING_OUT, CONCUSSION, STUNNED, WAITING
from tests.support.referee.counts import Move
from tests.support.referee.rulings import Ruling, hit
from tests.support.referee.scorebook import COLONY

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
D10S = ("Base Die", "Story Die", "extra die")
FISTS, FOOD_TO_COOK = 2, 2
_BY_D10 = (*[BLEEDING] * 3, STUNNED, "Slowed", CONCUSSION, "Lung", "Heart", "Eye or ear")
_BY_D4 = ("Lost hand", "Lost arm", "Lost leg", "dead")
_NEED_HANDS = ("shooting", "crafting", "medical")
# The Banes of each injury, and the skills or the attribute that they are on.
_BANES = {
    "Lung": (1, ("vigor",)),
    "Eye or ear": (1, ("shooting",)),
    "Lost hand": (1, _NEED_HANDS),
    "Lost arm": (2, _NEED_HANDS),
}


def is_tough(sheet):
    return any(each.tough for each in sheet.effects)


def banked(book, work, project, tier):
    if book.is_kept(project):
        return [Move(project, "left", -POINTS[book.sheets[project].skill][tier])]
    goods = GOODS.get(work, {}) if book.is_kept(COLONY) else {}
    return [Move(COLONY, name, amounts[tier]) for name, amounts in goods.items()]


def tended(patient, wounds, tier):
    return [
        Move(patient, "tended", 1) if each == BLEEDING_OUT else Move(patient, each, -1)
        for each in wounds[: (1, 2, None)[tier]]
    ]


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


class AtTheThrow(NamedTuple):
    """What a Fix takes as it was when the dice were thrown."""

    conditions: dict
    has_colony: bool
    has_food: bool
    # Whether the check was the roller's turn in a fight.
    acts: bool = False


class Check(NamedTuple):
    roller: str
    then: AtTheThrow
    bonus: int
    edges: int
    banes: int
    mode: str
    dc: int
    attack: Attack | None
    victim: str
    cover: int
    work: str
    project: str
    has_story: bool
    patient: str = ""
    # The patient's wounds, in the order that the medic has picked.
    wounds: tuple = ()

    @property
    def cooks(self):
        return self.work == "cooking" and self.then.has_colony and self.then.has_food

    def price(self, book):
        waiting = {(self.roller, it): n for it, n in self.then.conditions.items() if it in WAITING}
        food = {(COLONY, "food"): FOOD_TO_COOK} if self.cooks and book.is_kept(COLONY) else {}
        return waiting | food

    def ruling(self, book, tray):
        edges, banes, is_plain = self.edges, self.banes, self.mode == "normal"
        thrown = [face for name in D10S[: 2 if is_plain else 3] for face in tray.take(name)]
        faces, push = sorted(thrown), tray.take_all("Push die")
        lean = (edges > banes) - (edges < banes) if is_plain else 0
        is_double = max(edges, banes) > 1 and not (min(edges, banes) or self.dc)
        total = sum(faces[-2:] if self.mode == "augmented" else faces[:2]) + self.bonus
        total += sum(push + tray.take_all("Inspiration die")) + (0 if is_double else 2 * lean)
        tier = min(max((total >= 12) + (total >= 17) + (lean if is_double else 0), 0), 2)
        passed = "success" if total >= self.dc else "failure"
        hooks = {"total": total, "outcome": passed if self.dc else TIERS[tier]}
        if self.attack and not self.dc:
            hooks["damage"] = self.attack.dealt(tier)
        reasons = {
            "panic": push == (1,),
            "Twist of Fate": self.has_story and thrown[1] == 1,
            "Complication": self.has_story and thrown[1] == 10,
            "injury": "damage" in hooks and tier == 2 and not book.is_guest(self.victim),
        }
        own = {
            "acted": self.then.acts,
            "panic": reasons["panic"],
            # Ruling 20. Someone with no character keeps no Inspiration until they ask to.
            "inspiration": reasons["Twist of Fate"] and "nobody" not in self.roller,
        }
        moves = [Move(self.roller, name, 1) for name, rises in own.items() if rises]
        moves += () if self.dc else self._effects(book, tier)
        return Ruling(hooks, moves, frozenset(each for each in reasons if reasons[each]))

    def _effects(self, book, tier):
        if self.attack:
            cover = [Move(self.victim, "cover", -1)] if tier == 2 and self.cover else []
            return [*hit(book, self.victim, self.attack.dealt(tier)), *cover]
        if self.work == "medical":
            return tended(self.patient, self.wounds, tier)
        banks = self.cooks if self.work == "cooking" else self.then.has_colony
        return banked(book, self.work, self.project, tier) if banks else ()


class Injury(NamedTuple):
    victim: str
    # In a called hit, which of its victims this is for.
    position: int | None = None

    @property
    def reason(self):
        return "injury" if self.position is None else ("injury", self.position)

    def ruling(self, book, tray):
        (face,) = tray.take("injury die")
        name = _BY_D10[face - 1] if face < 10 else _BY_D4[tray.take("body part die")[0] - 1]
        return Ruling({}, [Move(self.victim, name, 1)])

    def following(self, was, cause):
        if self.reason not in cause.ruling.reasons:
            return None
        hit = cause.terms
        return self._replace(
            victim=hit.victim if self.position is None else hit.victims[self.position]
        )


class Panic(NamedTuple):
    """It keeps the Stress that it was thrown with."""

    roller: str
    stress: int
    reason = "panic"

    def ruling(self, book, tray):
        total = self.stress + tray.take("Panic die")[0]
        return Ruling({"total": total}, [Move(self.roller, "Anxious", 1)] if total <= 6 else ())

    def following(self, was, cause):
        return self if self.reason in cause.ruling.reasons else None


class Relief(NamedTuple):
    roller: str

    def ruling(self, book, tray):
        return Ruling({}, [Move(self.roller, "stress", -tray.take("Stress relief die")[0])])


def work_of(seen):
    return "" if seen["DC"] else "hunt" if seen["Use"] == "hunt" else seen["Picked"]


def check(seen, book, roller, then, cover):
    """The terms on a form, for a victim with this cover. A link's roller has no traits."""
    sheet = book.sheets.get(roller) if seen.is_seat or "nobody" not in roller else None
    skill, work, attack = seen["Picked"], work_of(seen), _attack(seen, book, sheet)
    tested = next((key for key, skills in SKILLS.items() if skill in skills), None)
    tested = tested or seen["Without a skill"]
    effects = [
        (each.edges, each.amount)
        for each in (sheet.effects if sheet else ())
        if each.attribute in (None, tested) and each.skill in (None, skill)
        if not each.attacks or work in ("shooting", "melee")
    ]
    if sheet:
        effects += _effects_of(then.conditions, skill, tested)
    else:
        # With no character, whatever bore on the throw stays as it was.
        effects += ((each.edges, each.amount) for each in seen.entered.influences)
    banes = seen.number("Banes") - sum(min(edges, 0) for edges, _ in effects)
    if attack and skill == "shooting" and sheet:
        banes += cover + seen.is_on("Out of range")
    is_concussed = tested == "mind" and (
        CONCUSSION in then.conditions if sheet else seen.entered.concussed
    )
    modes = {seen["Augmented or Impaired"], seen["Aim"] and "augmented"}
    modes = (modes | {is_concussed and "impaired"}) & {"augmented", "impaired"}
    modifier = _modifier(seen, sheet, tested, is_trained=not is_concussed)
    return Check(
        roller,
        then,
        bonus=modifier + seen.number("Bonus") + sum(amount for _, amount in effects),
        edges=seen.number("Edges") + sum(max(edges, 0) for edges, _ in effects),
        banes=banes,
        mode=modes.pop() if len(modes) == 1 else "normal",
        dc=seen.number("DC"),
        attack=attack,
        victim=seen.victim if attack else "",
        cover=cover,
        work=work,
        project=seen["Project"],
        has_story=not (sheet.enemy if seen.is_seat and sheet else seen.entered.enemy),
    )


def _effects_of(conditions, skill, tested):
    """The Edges and the flat amount that each condition gives. Repeated injuries stack."""
    for name, count in conditions.items():
        banes, places = _BANES.get(name, (0, ()))
        edges = -banes if skill in places or tested in places else WAITING.get(name, 0)
        yield edges * count, -2 if (name, tested) == ("Anxious", "dexterity") else 0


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
        if not seen["Weapon"] or work_of(seen) not in ("shooting", "melee", ""):
            return None
        weapon, piercing, armor = map(seen.number, ("Weapon", "Piercing", "Armor"))
        return Attack(weapon, piercing, seen.entered.blunt, armor, seen.entered.tough)
    if not seen.weapon:
        return None
    # A guest's own phone takes off their armor.
    victim = None if book.is_guest(seen.victim) else book.sheets.get(seen.victim)
    protection = (victim.armor, is_tough(victim)) if victim else (0, False)
    weapon = next((each for each in sheet.weapons if each.id == seen.weapon), None)
    numbers = (weapon.damage, weapon.piercing, weapon.blunt) if weapon else (FISTS, 0, False)
    return Attack(*numbers, *protection)
