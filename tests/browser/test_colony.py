"""A work day and a raid, played on one phone and checked against the book's arithmetic."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tableside.core.model.table import Table
from tableside.core.play import cast
from tableside.storage.moving import backup
from tests.support.chromium import SMALL
from tests.support.tables import colonist

pytestmark = pytest.mark.repeat_visit

# Each one's Dexterity, Vigor, armor, weapon, and the skill of each period of the day.
COLONISTS = {
    "Marla": (2, 1, 2, "Bolt-action rifle", ("Plants", "Plants", "Cooking")),
    "Sana": (1, 0, 0, "Revolver", ("Intellectual", "Intellectual", "Intellectual")),
    "Brick": (0, 3, 1, "Mace", ("Construction", "Construction", "Mining")),
    "Odo": (1, 2, 0, "Charge rifle", ("Mining", "Crafting", "Crafting")),
    "Wren": (2, 0, 4, "Monosword", ("Plants", "Cooking", "Construction")),
}
# Skill, damage, armor ignored, and extra damage against armor.
WEAPONS = {
    "Bolt-action rifle": ("Shooting", 6, 0, 0),
    "Revolver": ("Shooting", 4, 0, 0),
    "Charge rifle": ("Shooting", 8, 1, 0),
    "Mace": ("Melee", 5, 0, 1),
    "Monosword": ("Melee", 8, 2, 0),
}
YIELDS = {
    "Plants": {"Food": (1, 2, 4), "Textile": (0, 1, 2)},
    "Mining": {"Ore": (1, 2, 3), "Components": (0, 0, 1)},
    "Cooking": {"Food": (-2, -2, -2), "Meals": (2, 3, 4)},
    "Construction": {"Construction": (2, 5, 10)},
    "Crafting": {"Crafting": (1, 3, 5)},
    "Intellectual": {"Intellectual": (20, 50, 100)},
}
STOCK = ("Food", "Textile", "Ore", "Components", "Meals")
COSTS = {"Construction": 20, "Crafting": 20, "Intellectual": 600}
GUNNERS = [f"Pirate Gunner {number}" for number in (1, 2, 3)]
CHOSEN = [f"{row} [aria-pressed=true]" for row in ("#cast", "#weapons", "#foes")]
# How long a raid lasts, and so how the taps of its first round average out, depends on the dice.
SEED_THE_DICE = """async () => (await tableside.python).runPython(
    "import random, tableside.rules.dice; tableside.rules.dice._SYSTEM = random.Random(1)")"""


class Counting:
    """Counts the taps of play."""

    def __init__(self, phone):
        self.phone, self.taps = phone, 0
        phone.page.evaluate(SEED_THE_DICE)

    def tap(self, target):
        self.taps += 1
        self.phone.tap(target)

    def choose(self, name):
        if chip(self.phone, name).get_attribute("aria-pressed") != "true":
            self.tap(chip(self.phone, name))

    def skill(self, name):
        if not self.phone.control(name).is_checked():
            self.tap(name)

    def attack(self, skill, victim):
        if not self.phone("#weapons").count():
            self.tap(skill)
        if self.phone.control(f"Attack {victim}").get_attribute("aria-pressed") != "true":
            self.tap(f"Attack {victim}")

    def roll(self, modifier):
        """The tier as 0, 1 or 2, from the dice on screen."""
        self.tap("Roll")
        faces = self.phone("#result .d10").all_text_contents()
        total = sum(map(int, faces)) + modifier
        assert int(self.phone.hook("total")) == total
        return (total >= 12) + (total >= 17)


def chip(phone, name):
    return phone("#cast button").filter(has_text=name)


def hit_points(phone):
    return {
        name: int(chip(phone, name).get_attribute("data-hp")) for name in (*COLONISTS, *GUNNERS)
    }


def modifier(name, skill):
    """Everyone has 10 points in every skill, and Mind +1."""
    dexterity, vigor, *_ = COLONISTS[name]
    by_vigor = skill in ("Melee", "Construction", "Mining")
    return 1 + (1 if skill in ("Plants", "Intellectual") else vigor if by_vigor else dexterity)


def with_colonists(phone):
    sheets = [
        colonist(
            name,
            attributes={"dexterity": dexterity, "vigor": vigor, "mind": 1},
            skills=dict.fromkeys([*YIELDS, "Shooting", "Melee"], 10),
            armor=armor,
        )
        for name, (dexterity, vigor, armor, _, _) in COLONISTS.items()
    ]
    phone.choose_file(backup.write(cast.joined(Table(), *sheets)).encode()).tap("Import")
    for sheet in sheets:
        weapon = COLONISTS[sheet.name][3]
        phone.open(f"#character?id={sheet.id}&edit=1")
        phone.pick("Add a weapon", f"{weapon} {WEAPONS[weapon][1]}")
    return phone


def with_gunners(phone):
    return phone.open("#characters").pick("Add enemies", "Pirate Gunner").tap("× 3")


def banked(phone):
    left = phone.open("#colony")("[data-left]").evaluate_all(
        "(all) => all.map((it) => it.dataset.left)"
    )
    done = {
        skill: cost - int(each) for (skill, cost), each in zip(COSTS.items(), left, strict=True)
    }
    return Counter({name: int(phone.field(name).input_value()) for name in STOCK} | done)


def test_a_work_day(phone, record_property):
    with_colonists(phone).open("#colony").tap("Keep a colony").type("Meals", "10")
    for project in ("My own: Construction", "My own: Crafting", "Medieval"):
        phone.pick("Add a project", project)
    phone.tap("Level 2 600 RP").open("#check")
    play, expected = Counting(phone), Counter(Meals=10)
    for period in range(3):
        for name, (*_, day) in COLONISTS.items():
            skill = day[period]
            play.choose(name)
            play.skill(skill)
            tier = play.roll(modifier(name, skill))
            if skill != "Cooking" or expected["Food"] >= 2:
                expected.update({what: each[tier] for what, each in YIELDS[skill].items()})
    play.tap("Colony")
    play.tap("End the day")
    expected["Meals"] -= 2 * len(COLONISTS)
    for skill, cost in COSTS.items():
        expected[skill] = min(expected[skill], cost)
    record_property("taps", play.taps)
    assert play.taps <= 45
    assert banked(phone) == expected
    assert banked(phone.reload()) == expected


def test_the_same_tier_can_be_banked_twice(phone):
    phone.open("#colony").tap("Keep a colony")
    for ore in ("2", "4"):
        expect(phone.tap("Mining: Success").field("Ore")).to_have_value(ore)


def test_the_same_action_can_be_picked_from_a_list_twice(phone):
    phone.open("#colony").tap("Keep a colony")
    for count in (1, 2):
        phone.pick("Add a project", "My own: Crafting")
        expect(phone.field("Add a project")).to_have_value("")
        expect(phone("[data-left]")).to_have_count(count)


def test_a_raid(phone, record_property):
    with_gunners(with_colonists(phone))
    hp = {name: 15 + 2 * each[1] for name, each in COLONISTS.items()} | dict.fromkeys(GUNNERS, 19)
    armor = {name: each[2] for name, each in COLONISTS.items()} | dict.fromkeys(GUNNERS, 3)
    play, attacks, victims = Counting(phone), 0, {}
    for _ in range(4):
        assert any(hp[each] for each in GUNNERS), "the raid is over before its fourth round"
        for seat, name in enumerate(hp):
            is_gunner = name in GUNNERS
            foes = [each for each in hp if (each in GUNNERS) != is_gunner and hp[each]]
            if not (hp[name] and foes):
                continue
            if victims.get(name) not in foes:
                victims[name] = foes[seat % len(foes)]
            victim = victims[name]
            skill, damage, ignored, extra = WEAPONS["Revolver" if is_gunner else COLONISTS[name][3]]
            play.choose(name)
            play.attack(skill, victim)
            tier = play.roll(4 if is_gunner else modifier(name, skill))
            dealt = (damage // 2, damage, damage * 2)[tier] + (extra if armor[victim] else 0)
            dealt = max(dealt - max(armor[victim] - ignored, 0), 0)
            assert int(phone.hook("damage")) == dealt
            hp[victim] = max(hp[victim] - dealt, 0)
            attacks += 1
    record_property("taps", play.taps)
    record_property("attacks", attacks)
    assert hit_points(phone) == hp
    assert hit_points(phone.reload()) == hp
    assert play.taps / attacks <= 3


@pytest.mark.parametrize("name", ["Marla", "Pirate Gunner 3"])
def test_the_outcome_and_roll_stay_in_view_with_a_cast_of_eight(phone, name):
    phone.page.set_viewport_size(SMALL)
    with_gunners(with_colonists(phone))
    play = Counting(phone)
    play.choose(name)
    play.attack("Shooting", "Odo" if name in GUNNERS else "Pirate Gunner 1")
    phone.pick("Cover", "Light").tap("Aim").roll()
    for part in ("#result .headline", "#roll", "#attack", *CHOSEN):
        expect(phone(part)).to_be_in_viewport(ratio=0.95)
    assert phone("#attack").bounding_box()["height"] < 50
    phone.says(re.compile(r"\d+ HP|HP \d+"), "#result")
