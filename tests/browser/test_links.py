import pytest

from tests.support.cases import CASES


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
    assert (phone("#log li").count(), phone.alert) == (0, "")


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
    phone.open(f"#check?label={label}").roll().says(label, "#result").says(label, "#log")
    assert phone("img").count() == 0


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


def test_back_brings_a_forms_character_back_with_it(phone):
    phone.open("#pool").open("#characters").tap("Try a sample").tap("Longbow").tap("2d10")
    phone.open("#pool").open("#characters").tap("New monster").tap("Add a check").tap("Done")
    phone.page.evaluate("history.go(-5)")
    phone.says("Kara", "#bar").roll().says("Kara, Longbow", "#result")


def test_back_steps_out_of_a_call(phone):
    phone.open("#call?skill=cooking&banes=2").page.go_back()
    assert phone.idle().field("Banes").input_value() == "0"


def test_tapping_a_links_skill_brings_back_ones_own_numbers(phone):
    phone.open("#characters").tap("Try a sample").open(
        "#check?skill=shooting&attribute=-1&dice=3,3"
    )
    phone.tap("Shooting").says("Next: Shooting +4")
