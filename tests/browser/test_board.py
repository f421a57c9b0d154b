"""Numbers that are called across the table: the board, and the pad that takes them."""

import pytest
from playwright.sync_api import expect

from tableside.core.model.table import Table
from tableside.core.play import cast
from tableside.storage.moving import backup
from tests.support.finger import Finger, middle
from tests.support.stores import DEAF
from tests.support.tables import colonist, monster

pytestmark = pytest.mark.repeat_visit

# A phone raises its keyboard for a text field that takes the focus.
WATCH = """() => {
    globalThis.used = {taps: 0, keyboards: 0};
    addEventListener("pointerup", () => used.taps++, true);
    addEventListener("focusin", (it) => (used.keyboards += it.target.matches("input:not([type])")));
}"""


def with_sheets(phone, *sheets):
    return phone.import_file(backup.write(cast.joined(Table(), *sheets)).encode())


def watched(phone):
    phone.page.evaluate(WATCH)
    return phone


def line(phone, name):
    return phone(f'#board li[data-who="{name}"]')


def hit_points(phone):
    rows = phone("#board li").evaluate_all("(all) => all.map(({dataset}) => ({...dataset}))")
    return {row["who"]: int(row["hp"]) for row in rows}


def test_a_called_hit_takes_four_taps_and_no_keyboard(phone):
    phone.open("#characters").pick("Add enemies", "Pirate Gunner").tap("× 3").tap("Board")
    watched(phone).tap("Hit points of Pirate Gunner 2").keys(12).says("19 → 10", "#keyed")
    phone.tap("Take damage")
    assert phone.page.evaluate("used") == {"taps": 4, "keyboards": 0}
    expect(line(phone.reload(), "Pirate Gunner 2")).to_have_attribute("data-hp", "10")


def test_a_blast_on_three_takes_seven_taps_and_has_one_undo(phone):
    enemies = colonist("Raider", enemy=True), colonist("Brute", enemy=True, armor=3)
    with_sheets(phone, colonist("Ada"), colonist("Bo"), *enemies).open("#board")
    watched(phone).tap("Hit several")
    victims = phone("#victims")
    for name in ("Raider", "Brute", "Bo"):
        phone.tap(victims.get_by_role("button", name=name))
    expect(victims.get_by_role("button", pressed=True)).to_have_text(["Raider", "Brute", "Bo"])
    phone.keys(10).tap("Take damage")
    assert phone.page.evaluate("used") == {"taps": 7, "keyboards": 0}
    assert hit_points(phone) == {"Ada": 15, "Bo": 5, "Raider": 5, "Brute": 8}
    assert set(hit_points(phone.tap("Undo").reload()).values()) == {15}


def test_called_initiative_for_four_takes_fourteen_taps_at_most(phone):
    with_sheets(phone, monster("Ogre")).open("#board?game=pool")
    phone.field("Players on other phones").fill("Ada, Bo, Cy, Di")
    watched(phone.tap("Add")).tap("Called initiative")
    for total, button in ((12, "Next"), (21, "Next"), (10, "Next"), (15, "Done")):
        phone.keys(total).tap(button)
    assert phone.page.evaluate("used") == {"taps": 13, "keyboards": 0}
    expect(phone("#board bdi")).to_have_text(["Bo", "Di", "Ada", "Cy", "Ogre"])


def test_a_refused_add_is_over_once_shown_and_initiative_keeps_its_dice(phone):
    with_sheets(phone, monster("Ogre"), monster("Imp")).open("#board?game=pool")
    assert phone.tap("Add").alert != ""
    assert phone.tap("Initiative").alert == ""
    expect(phone.reload().open("#board")("#board [aria-current]")).to_have_count(1)
    assert ["Initiative" in line for line in phone.log()] == [True]


def test_quick_taps_on_the_pad_all_count(phone):
    with_sheets(phone, monster("Ogre", health=20)).open("#pool").tap("Hit points of Ogre")
    one, two = (phone.control(name).bounding_box() for name in "12")
    y = one["y"] + one["height"] / 2
    # Nearer to each other than the two halves of a double tap may be.
    left, right = (one["x"] + one["width"] - 8, y), (two["x"] + 8, y)
    erase, finger = middle(phone.control("Backspace")), Finger(phone).slow_down(4)
    finger.taps(left, left, right, left, apart=80).says("1121 damage", "#keyed")
    finger.taps(erase, erase, erase, apart=80)
    expect(phone("#keyed")).to_have_text("1 damage: HEALTH 20 → 19.")


def test_a_double_tap_on_take_damage_neither_hits_twice_nor_rolls(phone):
    with_sheets(phone, colonist("Ada")).open("#check").tap("Hit points of Ada").keys(5)
    take = middle(phone.control("Take damage"))
    Finger(phone).taps(take, take, apart=200)
    expect(phone("#cast button")).to_have_attribute("data-hp", "10")
    assert (phone.alert, len(phone.log())) == ("", 1)


def test_damage_in_one_tab_and_a_step_in_another_both_count(phone, new_phone):
    with_sheets(phone, colonist("Ada")).open("#check")
    phone.page.evaluate(DEAF)
    other = new_phone(beside=phone, script=DEAF).start("#check").tap("Stress")
    phone.tap("Hit points of Ada").keys(5).tap("Take damage")
    expect(other.field("HP of 15")).to_have_value("15")
    expect(other.tap("HP of 15: less").field("HP of 15")).to_have_value("9")
    expect(phone.reload()("#cast button")).to_have_attribute("data-hp", "9")


def test_a_condition_is_marked_deals_its_damage_and_is_lifted(phone):
    with_sheets(phone, colonist("Ada"), colonist("Bo")).open("#check")
    phone.tap("Stress").pick("Add a condition", "Bleeding").tap("Board").tap("End the round")
    expect(line(phone, "Ada")).to_have_attribute("data-conditions", "bleeding")
    assert int(line(phone, "Ada").get_attribute("data-hp")) < 15
    phone.tap("Ada").tap("Stress").tap("Lift Bleeding")
    expect(phone("#cast [data-conditions]")).to_have_count(0)
