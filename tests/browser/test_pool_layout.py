"""What the pool game's own style sheet does."""

import pytest

pytestmark = pytest.mark.repeat_visit

FOE = "Ghoul\nMedium undead (6d6)\nHEALTH 15\nMELEE DEFENSE 5\nClaws 6d6 (1d6 slashing damage)"
CUT_SHORT = """(labels) => labels
    .filter((each) => each.scrollWidth > each.clientWidth)
    .map((each) => each.textContent)"""


def test_a_hand_built_attack_on_a_victim_has_whole_labels(phone):
    phone.open("#pool").open("#characters").tap("Try a sample").open("#paste")
    phone.type("A sheet or a stat block, as text", FOE).tap("Open what I pasted").tap("Import")
    phone.says("Ghoul is in play").open("#pool")
    phone.tap(phone("#checks button").last).tap("More").tap("Attack").tap("Close")
    labels = phone.pick("Target", "Ghoul (5)")("#target .field > span")
    assert labels.all_text_contents() == ["Target", "Trade for damage", "Defense"]
    for width in (320, 360, 390, 412):
        phone.page.set_viewport_size({"width": width, "height": 568})
        assert labels.evaluate_all(CUT_SHORT) == [], width
