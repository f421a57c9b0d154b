"""A pool fight on a phone, from pasted text to a death countdown."""

import re

from playwright.sync_api import expect

from tests.games.woin.texts import ROOK
from tests.support.chromium import SMALL

# Each attack has the dice to hit for sure, so that the fight takes the same course on any throws.
HERO = """{name}
STR 10 (4d6) END 21 (6d6) INT 6 (3d6)
HEALTH {health}; SOAK 2
MELEE DEFENSE 6; RANGED DEFENSE 6
INITIATIVE {initiative}d6
{weapon} 6d6 (2d6+4 damage)
"""
GHOUL = """Ghoul
Medium semi-sentient undead (6d6)
HEALTH 150; SOAK 3
MELEE DEFENSE 5; RANGED DEFENSE 5
INITIATIVE 4d6
Claws 7d6 (1d6+20 slashing damage)
"""
BONUS = {"Ash": 4, "Birch": 4, "Ghoul": 20}
SOAK = {"Ash": 2, "Birch": 2, "Ghoul": 3}
VICTIMS = {
    "Ash": "Ghoul 1",
    "Birch": "Ghoul 2",
    "Ghoul 1": "Ash",
    "Ghoul 2": "Birch",
    "Ghoul 3": "Birch",
}
COUNT_INPUT = """globalThis.used = {taps: 0, keys: 0};
    addEventListener("pointerup", () => used.taps++, true);
    addEventListener("keydown", () => used.keys++, true);"""
IS_IN_VIEW = """(element) => {
    // Tumbling dice pass over their neighbours.
    document.getAnimations().forEach((each) => each.finish());
    const {left, right, top, bottom} = element.getBoundingClientRect();
    const middle = (top + bottom) / 2;
    const points = [[left + 8, middle], [right - 8, middle], [left + 12, top + 3],
        [left + 12, bottom - 3]];
    return points.every(([x, y]) => element.contains(document.elementFromPoint(x, y)));
}"""
CHOICE_FITS = """(list) => {
    const style = getComputedStyle(list), pen = document.createElement("canvas").getContext("2d");
    pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    pen.letterSpacing = style.letterSpacing;
    const room = list.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
    return pen.measureText(list.selectedOptions[0].text).width <= room;
}"""


def taps(phone):
    return phone.page.evaluate("used.taps")


def paste(phone, text):
    """From the list of characters, and back to it."""
    phone.tap("Paste a character").tap(phone("textarea"))
    phone("textarea").fill(text)
    return phone.tap("Open what I pasted").tap("Import")


def add_copies(phone, name, count):
    return phone.tap(f"Edit {name}").pick("Add copies", f"× {count}")


def strip(phone):
    members = phone("#cast button").evaluate_all(
        "(all) => all.map((each) => [each.querySelector('.name').textContent, each.dataset.hp])"
    )
    return {name: int(health) for name, health in members}


def in_use(phone):
    return phone("#cast [aria-pressed=true] .name").text_content()


def use(phone, name):
    """A tap on the name in use would open its sheet."""
    chip = phone("#cast button").filter(has_text=name)
    return phone if chip.get_attribute("aria-pressed") == "true" else phone.tap(chip)


def aim_at(phone, victim):
    foe = phone.control(f"Attack {victim}")
    return phone if foe.get_attribute("aria-pressed") == "true" else phone.tap(foe)


def thrown_damage(phone):
    """The sum of the faces that the result lists."""
    faces = re.search(r"\((\d(?: \+ \d)*),", phone("#result").text_content())[1]
    return sum(map(int, faces.split(" + ")))


def test_three_rounds_down_to_a_death_countdown(new_phone, record_property):
    phone = new_phone(script=COUNT_INPUT).start("#pool").tap("Get a character")
    paste(phone, HERO.format(name="Ash", health=50, initiative=5, weapon="Axe"))
    to_paste = taps(phone)
    paste(phone, HERO.format(name="Birch", health=200, initiative=3, weapon="Bow"))
    add_copies(paste(phone, GHOUL), "Ghoul", 3)
    health = {"Ash": 50, "Birch": 200, "Ghoul 1": 150, "Ghoul 2": 150, "Ghoul 3": 150}
    assert strip(phone) == health

    before, attacks = taps(phone), 0
    order = list(strip(phone.tap("Initiative for all")))
    totals = [
        int(re.search(rf"{name} \((\d+)", phone("#result").inner_text())[1]) for name in order
    ]
    assert totals == sorted(totals, reverse=True)
    for round_number in (1, 2, 3):
        for name in order:
            assert in_use(phone) == name
            phone.says(f"round {round_number}", "#actions")
            if health[name] > 0:
                victim = VICTIMS[name]
                aim_at(phone, victim).roll().tap("Damage")
                dealt = thrown_damage(phone) + BONUS[name.split()[0]] - SOAK[victim.split()[0]]
                health[victim] -= dealt
                attacks += 1
                assert int(phone.hook("damage")) == dealt
                assert strip(phone) == health
            phone.tap("Next")
    to_attack = (taps(phone) - before) / attacks

    # Two hits of 19 to 24 leave Ash up, and the third fells her.
    use(phone, "Ash").tap("Death countdown 6d6")
    faces = re.search(r"((?:\d, ){5}\d):", phone("#result").text_content())[1]
    assert int(phone.hook("total")) == 6 - faces.count("6")
    assert phone.page.evaluate("used.keys") == 0
    assert strip(phone.reload()) == health

    record_property("taps to paste", to_paste)
    record_property("taps to attack", to_attack)
    assert to_paste <= 5
    assert to_attack <= 4


def test_the_outcome_and_roll_stay_in_view_with_a_cast_of_eight(new_phone):
    phone = new_phone(viewport=SMALL).start("#pool").open("#characters")
    add_copies(paste(paste(phone, ROOK), GHOUL), "Ghoul", 7)
    phone.open("#countdown").tap("Keep").open("#pool").tap("Initiative for all")
    assert len(strip(phone)) == 8
    aim_at(use(phone, "Ghoul 7"), "Rook")

    for step in ("Roll", "Damage"):
        phone.tap(step)
        shown = ("#result .headline", "#actions > *", "#roll", "#cast [aria-pressed=true]")
        for element in phone(", ".join(shown)).all():
            assert element.evaluate(IS_IN_VIEW), element.text_content()
        assert len({each.bounding_box()["y"] for each in phone("#actions > *").all()}) == 1
        assert phone.page.evaluate("document.documentElement.scrollWidth") == SMALL["width"]


def test_a_copys_number_shows_in_the_strip_and_as_the_victim(new_phone):
    phone = new_phone(viewport=SMALL).start("#characters").tap("Hunter").open("#characters")
    phone.pick("Add enemies", "Megaspider").tap("× 4").tap("Shooting")
    assert aim_at(phone, "Megaspider 2")("#foes [aria-pressed=true]").inner_text().endswith("2")
    for name in phone("#cast .name, #foes .name").all():
        assert name.evaluate("(name) => name.scrollWidth <= name.clientWidth")

    phone.open("#characters").pick("Add enemies", "Pirate Gunner").tap("× 2")
    aim_at(phone, "Pirate Gunner 2")
    assert len({each.bounding_box()["y"] for each in phone("#attack > *").all()}) == 1
    victim = phone.roll().tap("Fix").field("Victim")
    assert victim.locator(":checked").text_content().startswith("Pirate Gunner 2 · ")
    assert victim.evaluate(CHOICE_FITS)


def test_the_attack_that_is_chosen_again_after_initiative_comes_into_view(new_phone):
    attacks = "".join(f"Long weapon {name} 6d6 (2d6 damage)\n" for name in "ABCD")
    phone = new_phone(viewport=SMALL).start("#pool").open("#characters")
    paste(phone, HERO.format(name="Ash", health=50, initiative=5, weapon="Axe") + attacks)
    phone.open("#pool").tap("Axe").tap("Initiative")
    expect(phone.control("Axe")).not_to_be_in_viewport()
    expect(phone.roll()("#checks [aria-pressed=true]")).to_have_text("Axe")
    expect(phone.control("Axe")).to_be_in_viewport(ratio=0.95)
