"""Works a roll out from the roller's sheet and the fields on screen, with none of the app's rules.

Each function returns what should be seen afterwards: the result's hooks, and the counts that move.
"""

import re
from collections import Counter
from typing import NamedTuple

from tests.support.player import Player

OFF_SHEET = "not as on the sheet"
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
    "cooking": {"food": (-2, -2, -2), "meals": (2, 3, 4)},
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
COLONY = "check-colony"


class Expected(NamedTuple):
    hooks: dict
    # The new value of each count, by its record's id and its name.
    counts: dict


class Seen:
    """The roll screen of an app, with the fields of its panels."""

    def __init__(self, app):
        player = Player()
        player.app = app._replace(panel="")
        self.table, self.text = app.table, player.words("forecast")
        chips = (each for each in player.controls if each.get("aria-pressed") == "true")
        pressed = {each.parent["id"]: each["data-do"].split()[-1] for each in chips}
        is_linked = player.screen.by_id("leave-link") is not None
        self.roller = None if is_linked else self.record(pressed.get("cast"))
        self.named_check = pressed.get("checks")
        self.fields = _fields(player)
        for panel in filter(player.sees, ("More", "Mods")):
            self.fields |= _fields(player.tap(panel))
            player.tap("Close")

    def __getitem__(self, name):
        return self.fields.get(name, "")

    def number(self, name):
        return int(self[name] or 0)

    def record(self, key):
        return self.table.find(key, object)

    @property
    def follows_sheet(self):
        return self.roller is not None and OFF_SHEET not in self.text


def _fields(player):
    fields = {}
    for each in player.controls:
        if each.get("type") == "radio":
            fields |= {"Picked": each["value"]} if each.value else {}
        elif each.tag in ("input", "select"):
            fields[each.name] = each.value
            fields |= {f"{each.name} shown": it.text for it in each.options if "selected" in it}
    return fields


def check(seen, faces):
    skill, sheet = seen["Picked"], seen.roller
    tested = next((key for key, skills in SKILLS.items() if skill in skills), None)
    tested = tested or seen["Without a skill"]
    weapon = sheet and next((each for each in sheet.weapons if each.id == seen["Weapon"]), None)
    victim = seen.record(seen["Victim"])
    effects = [
        each
        for each in (sheet.effects if sheet else ())
        if each.attribute in (None, tested) and each.skill in (None, skill)
        if not each.attacks or (skill in ("shooting", "melee") and seen["Weapon"] != "hunt")
    ]
    leanings = [{"edge": 1, "bane": -1, None: each.edges}[each.once] for each in effects]
    edges = seen.number("Edges") + sum(each for each in leanings if each > 0)
    banes = seen.number("Banes") - sum(each for each in leanings if each < 0)
    banes += victim.cover if victim and skill == "shooting" else 0
    mode, dc = seen["Augmented or Impaired"], seen.number("DC")
    assert len(faces) == (2 if mode == "normal" else 3), "the roll threw other dice"
    lean = (edges > banes) - (edges < banes) if mode == "normal" else 0
    is_double = max(edges, banes) > 1 and not (min(edges, banes) or dc)
    total = sum(sorted(faces)[-2:] if mode == "augmented" else sorted(faces)[:2])
    total += _modifier(seen, tested) + seen.number("Bonus") + sum(each.amount for each in effects)
    total += 0 if is_double else 2 * lean
    if dc:
        return Expected({"total": total, "outcome": "success" if total >= dc else "failure"}, {})
    tier = min(max((total >= 12) + (total >= 17) + (lean if is_double else 0), 0), 2)
    hooks = {"total": total, "outcome": TIERS[tier]}
    if weapon:
        hooks["damage"] = damage = _weapon_damage(weapon, tier, victim)
        return Expected(hooks, _wounds(victim, damage, tier) if victim else {})
    return Expected(hooks, _banked(seen, tier) if sheet and not sheet.enemy else {})


def _modifier(seen, tested):
    sheet, skill = seen.roller, seen["Picked"]
    if not seen.follows_sheet:
        attribute = seen.number("Attribute" if tested == "none" else tested.title())
        return attribute + (seen.number("Skill modifier") or seen.number("Skill points") // 10)
    training = sheet.modifiers.get(skill, 0) if sheet.enemy else sheet.skills.get(skill, 0) // 10
    return sheet.attributes.get(tested, 0) + training


def _weapon_damage(weapon, tier, victim):
    damage = (weapon.damage // 2, weapon.damage, weapon.damage * 2)[tier]
    if victim:
        damage += 1 if weapon.blunt and victim.armor else 0
        damage -= max(victim.armor - weapon.piercing, 0)
        damage -= any(each.tough for each in victim.effects)
    return max(damage, 0)


def _wounds(victim, damage, tier):
    return {
        (victim.id, "hp"): max(victim.hp - damage, 0),
        (victim.id, "cover"): max(victim.cover - (TIERS[tier] == "triumph"), 0),
    }


def _banked(seen, tier):
    skill, colony, project = seen["Picked"], seen.record(COLONY), seen.record(seen["Project"])
    if project:
        return {(project.id, "left"): max(project.left - POINTS[skill][tier], 0)}
    if not colony:
        return {}
    goods = GOODS.get("hunt" if "hunt" in (seen["Weapon"], seen["Use"]) else skill, {})
    gains = Counter({name: amounts[tier] for name, amounts in goods.items()})
    if colony.food + gains["food"] < 0:
        gains.clear()
    names = ("food", "textile", "ore", "components", "meals")
    return {(COLONY, name): getattr(colony, name) + gains[name] for name in names}


def _dice(score):
    return max(dice for dice in range(40) if dice * (dice + 1) // 2 <= score)


def _rated(rating):
    if rating is None:
        return 0
    return rating.dice if rating.score is None else _dice(rating.score)


def _picked_dice(seen, label):
    """A named check has only the list, whose chosen entry starts with its dice."""
    text = seen[f"{label} score or dice"] or seen[f"{label} shown"].split()[0].replace("None", "0")
    return int(text[:-2]) if text.endswith("d6") else _dice(int(text))


def _size(seen, named):
    sheet = seen.roller
    gear, grade, cap = seen["Gear"], seen.number("Grade") or 5, seen["Cap"]
    attribute = _picked_dice(seen, "Attribute")
    skill = _picked_dice(seen, "Skill")
    if seen.follows_sheet:
        skills = {each.id: _rated(each.rating) for each in sheet.skills}
        grade, cap = sheet.grade, sheet.cap or ("none" if sheet.monster else "grade")
        if named:
            attribute = (
                _rated(sheet.attributes.get(named.attribute)) if named.attribute else named.dice
            )
            skill, gear = skills.get(named.skill, 0), named.gear
            cap = cap if named.cap == "grade" else named.cap
        if seen["Attribute"].startswith("@"):
            attribute = _rated(sheet.attributes.get(seen["Attribute"][1:]))
        if seen["Skill"].startswith("@"):
            skill = skills.get(seen["Skill"][1:], 0)
    by_grade = max(grade, 3) if grade < 5 else 5 + _dice(grade - 5)
    cap = int({"grade": by_grade, "none": 1000}.get(cap, cap))
    gear = GEAR[gear] if "Cinematic" in seen.text else min(GEAR[gear], skill)
    if "Gearmasters" in seen.text:
        size = min(attribute + skill, cap) + gear
    else:
        size = min(attribute + skill + gear, cap)
    for name, count in seen.fields.items():
        if modifier := re.search(r" ([+−]\d)$", name):
            size += int(modifier[1].replace("−", "-")) * int(count)
    size += seen.number("Extra") + (named.standing if named else 0)
    return max(size - seen.number("Trade for damage"), 0)


def _first_throws(faces, size, luck):
    """The faces without the rethrows of LUC dice."""
    lucky = faces[size:]
    firsts = [face for face, last in zip(lucky, (0, *lucky), strict=False) if last != 6]
    assert (len(faces[:size]), len(firsts)) == (size, luck), "the roll threw other dice"
    return [*faces[:size], *firsts]


def _target(seen, named):
    kind, _, key = seen["Target"].rpartition(":")
    if kind == "victim":
        return seen.record(key).defenses.get(named.defense if named else "melee")
    return max(-seen.record(key).hp, 10) if kind == "patient" else int(key or 0)


def _luck_left(sheet, spent):
    is_counted = sheet is not None and "luc" in sheet.attributes
    return {(sheet.id, "luck"): sheet.luck - spent} if is_counted else {}


def pool(seen, faces):
    checks = seen.roller.checks if seen.roller else ()
    named = next((each for each in checks if each.id == seen.named_check), None)
    luck, total, outcome = seen.number("LUC"), sum(faces), None
    sixes = _first_throws(faces, _size(seen, named), luck).count(6)
    if target := _target(seen, named):
        reaches = total > target if "ties fail" in seen.text else total >= target
        outcome = "success" if reaches or (seen["Attack"] and sixes >= 3) else "failure"
    hooks = {"total": total, "outcome": outcome} if target else {"total": total}
    return Expected(hooks, _luck_left(seen.roller, luck))


def damage(button, roller, victim, faces):
    """The damage that a button such as `Damage 3d6+2 1 LUC · SOAK 2` promises."""
    pattern = r"Damage (\d+)d6([+−-]\d+)?(?: (\d+) LUC)?(?: ·)?(?: SOAK (\d+))?"
    found = re.fullmatch(pattern, button).groups("0")
    size, bonus, luck, soak = (int(each.replace("−", "-")) for each in found)
    _first_throws(faces, size, luck)
    total = max(sum(faces) + bonus, 0)
    dealt, counts = max(total - soak, 0), _luck_left(roller, luck)
    if victim and victim.hp is not None:
        counts[victim.id, "hp"] = victim.hp - dealt
    return Expected({"total": total, "damage": dealt}, counts)
