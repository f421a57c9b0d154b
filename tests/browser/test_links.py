import pytest
from playwright.sync_api import expect

from tests.support.cases import CASES

pytestmark = pytest.mark.repeat_visit


def test_every_worked_example_through_the_page(phone):
    for case in (each.values[0] for each in CASES):
        phone.open(case["link"])
        if "dice" in case:
            assert phone("#pool-size").get_attribute("data-dice") == str(case["dice"]), case
            assert phone.hook("total") is None
            continue
        assert (phone.hook("total"), phone.hook("outcome")) == (
            str(case["total"]),
            case["outcome"],
        ), case
        assert (phone.hook("story"), bool(phone.hook("panic"))) == (
            case.get("story"),
            "panic" in case,
        )
        phone.says(case.get("shows", ""), "#result").says("not rolled here", "#result")
    assert (phone.alert, phone.log()) == ("", [])


def test_the_odds_hooks(phone):
    phone.open("#check?attribute=3&edges=2")
    assert [phone.chance(each) for each in ("struggle", "success", "triumph")] == [0, 0.28, 0.72]
    assert phone.open("#pool?attribute=15&target=16").chance("success") == 5403 / 7776
    assert phone.open("#opposed?pool=1d6&against=1").chance("tie") == 1 / 6
    assert phone.open("#extended?pool=1&target=4").chance("success") == 0.5
    phone.open("#countdown?pool=2&speed=fast")
    assert float(phone("#odds").get_attribute("data-mean-turns")) == pytest.approx(8 / 3)


def test_a_bad_link_then_a_good_one(phone):
    phone.open("#check?attribute=2&points=99&dice=6,7")
    assert "Skill points must be a whole number from 0 to 30" in phone.alert
    assert (phone.hook("total"), phone.field("Attribute").input_value()) == (None, "2")
    assert (phone.open("#check?dice=6,7").hook("total"), phone.alert) == ("13", "")


def test_a_label_is_text(phone):
    label = "<img src=x onerror=alert(1)>"
    phone.open(f"#check?label={label}").roll().says(label, "#result")
    assert phone("img").count() == 0
    assert phone.open("#log").says(label, "#log")("img").count() == 0


def test_a_reload_keeps_the_form_the_result_and_its_push(phone):
    total = phone.open("#check?skill=mining&edges=1").roll().tap("Banes: more").hook("total")
    assert "dice" not in phone.page.url
    assert (phone.reload().hook("total"), phone.field("Banes").input_value()) == (total, "1")
    assert int(phone.tap("Push").hook("total")) > int(total)


def test_back_steps_over_screens_and_links_but_not_fields(phone):
    phone.open("#check?attribute=3").open("#pool?attribute=6").tap("Extra: more").tap("Extra: more")
    phone.tap("Menu").page.go_back()
    assert phone.idle()("#pool-size").get_attribute("data-dice") == "5"
    phone.page.go_back()
    assert phone.idle().field("Attribute").input_value() == "3"


def test_back_keeps_the_character_in_use(phone):
    phone.open("#pool").open("#characters").tap("Try a sample").open("#characters")
    phone.tap("New monster").type("Name", "Ogre").tap("Done").tap("Ogre")
    phone.page.evaluate("history.go(-3)")
    phone.idle().roll()
    expect(phone("#cast [aria-pressed=true]")).to_have_text("Ogre")
    assert phone.hook("who") == "Ogre"


def test_a_shared_result_comes_back_after_the_menu(phone):
    phone.open("#characters").tap("Try a sample").open("#check?attribute=3&dice=3,3&who=Bo")
    phone.tap("Menu").page.go_back()
    assert (phone.idle().hook("total"), phone.hook("who")) == ("9", "Bo")
    assert (phone.roll().hook("who"), len(phone.log())) == (None, 1)


def test_back_steps_out_of_a_call(phone):
    phone.open("#call?skill=cooking&banes=2").page.go_back()
    assert phone.idle().field("Banes").input_value() == "0"


def test_a_link_borrows_no_seat(phone):
    phone.open("#characters").tap("Try a sample").tap("Mining")
    phone.open("#check?skill=shooting&attribute=-1").says("Shooting −1", "#forecast").roll()
    assert phone.tap("Viper").says("Mining +3", "#forecast").hook("total") is None


def test_the_apps_own_address_in_a_new_tab_is_ones_own_form(phone, new_phone):
    phone.open("#characters").tap("Try a sample").tap("Shooting").tap("Stress").tap("Gain an Edge")
    other = new_phone(beside=phone).start(phone.page.url.removeprefix(phone.url))
    assert other.roll().says("+2 Edge", "#result").hook("who") == "Viper"
