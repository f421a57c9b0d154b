"""The roles and names that scripts drive the page by, as the browser itself computes them."""

import re

import pytest

from tableside.rules.colonist import Skill
from tests.support.colonies import shooter
from tests.support.tables import archer, colonist, monster, playing
from tests.support.tour import status

KEYS = (*"0123456789", "Take damage", "Heal")


def lacking(phone, role, *names):
    """Those that are not on screen just once. A name that ends in + may go on with more words."""

    def count(name):
        pattern = rf"^{re.escape(name[:-1])}\b" if name.endswith("+") else f"^{re.escape(name)}$"
        return phone.page.get_by_role(role, name=re.compile(pattern)).count()

    return {name: found for name in names if (found := count(name)) != 1}


@pytest.mark.repeat_visit
def test_the_colonist_game(phone):
    player = playing(shooter("Ada", 2), colonist("Bo"), colonist("Raider", enemy=True))
    text = player.tap("Shooting").pick("Victim", "Bo").backup()
    phone.open("#import")
    assert (phone("textarea").count(), phone("[type=file]").count()) == (1, 1)
    assert not lacking(phone, "button", "Download a backup", "Open what I pasted")
    assert not lacking(phone.choose_file(text.encode()), "button", "Import")
    phone.tap("Import").says("Imported").open("#check")
    assert phone("#foes").get_by_role("button", name="Raider").count() == 1
    skills = (f"{each.title()}+" for each in Skill)
    assert not lacking(phone.tap("Other skill"), "radio", *skills)
    phone.tap("Shooting")
    assert not lacking(phone, "checkbox", "Real dice")
    assert not lacking(phone.tap("Real dice").roll(), "button", *map(str, range(1, 11)))
    phone.faces(9, 9).says("15 → 11", "#result")
    names = ("Roll", "Push+", "Injury+", "Fix", "Edges: more", "Share, undo, more")
    assert not lacking(phone, "button", *names)
    assert not lacking(phone.tap("Fix"), "button", "Apply fix")
    assert not lacking(phone, "combobox", "Victim")
    assert not lacking(phone.tap("Cancel").tap("Share, undo, more"), "button", "Undo")

    assert not lacking(phone.open("#board"), "button", "Hit points of Bo+", "End the round+")
    assert not lacking(phone.tap("Hit points of Bo"), "button", *KEYS)
    assert not lacking(phone, "checkbox", "Triumph+")
    assert not lacking(phone.open("#characters"), "button", "Clear the enemies+")
    assert not lacking(phone.open("#check").tap("Ada"), "button", "Edit")
    assert not lacking(phone.tap("Edit"), "textbox", "Name", "Notes")
    assert not lacking(phone, "spinbutton", "HP+", "Stress", "Vigor")
    assert not lacking(phone.open("#colony"), "button", "Keep a colony")
    assert not lacking(phone.tap("Keep a colony"), "button", "Mining: Triumph")
    assert not lacking(phone, "spinbutton", "Food")
    assert not lacking(phone.open("#scan"), "button", "Scan a code")


@pytest.mark.repeat_visit
def test_the_pool_game(phone):
    player = playing(archer("Kara"), monster("Ogre", health=19, defenses={"ranged": 5}))
    phone.import_file(player.pick("Target", "Ogre").roll().backup().encode()).open("#pool")
    assert not lacking(phone, "combobox", "Target", "Trade for damage")
    assert not lacking(phone, "button", "Roll", "Damage+", "Fix", "Share, undo, more")
    assert not lacking(phone.open("#board"), "button", "Hit points of Kara+", "Hit points of Ogre+")
    assert not lacking(phone.tap("Hit points of Ogre"), "button", *KEYS)
    assert not lacking(phone.tap("Close"), "button", "Initiative+")
    assert not lacking(phone.tap("Initiative").open("#board"), "button", "Next+", "Turn order+")
    phone.tap("Next").open("#board").tap("Turn order")
    assert not lacking(phone, "button", "Back one turn", "End the fight+")


@pytest.mark.repeat_visit
def test_a_phone_that_runs_no_fight(phone):
    phone.import_file(playing(colonist("Bo", Bleeding=1, Stunned=1)).backup().encode())
    assert not lacking(phone.open("#check"), "button", "End the round+", "Lose my turn+")
    assert not lacking(phone, "button", "Hit points of Bo+")
    kara = status(playing(archer("Kara"))).hand_in("Burning", "Add").pick("Damage each", 3)
    phone.import_file(kara.backup().encode())
    assert not lacking(phone.open("#pool"), "button", "My turn+", "Hit points of Kara+")


@pytest.mark.repeat_visit
def test_the_hooks_of_the_cast_and_the_board(phone):
    ada = colonist("Ada", Bleeding=2, Lung=1)
    player = playing(ada, colonist("Bo", harm=15), colonist("Cy", dead=1))
    phone.import_file(player.backup().encode())
    read = "(all) => all.map(({dataset: it}) => [it.hp, it.state, it.conditions])"
    expected = [["15", None, "bleeding,lung"], ["0", "down", None], ["15", "dead", None]]
    assert phone.open("#check")("#cast button").evaluate_all(read) == expected
    assert phone("#cast button[aria-pressed=true]").text_content().startswith("Ada")
    assert phone.open("#board")("#board li").evaluate_all(read) == expected
