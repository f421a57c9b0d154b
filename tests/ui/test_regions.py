"""Patches turn one screen into the next, and touch nothing else."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tableside.ui.drawing import html as h
from tableside.ui.drawing.regions import Patch, group, part, patches
from tableside.ui.screens import render
from tests.support import markup
from tests.support.document import Document
from tests.support.tables import ada_and_bo

PAGE = h.main("#page")


def line(key, text=""):
    return part(h.p(id=key)[text])


def test_an_unchanged_screen_needs_no_patch():
    assert patches(group(PAGE, line("a")), group(PAGE, line("a"))) == []


def test_only_the_changed_region_is_patched():
    old, new = (group(PAGE, line("a"), line("b", text)) for text in ("1", "2"))
    assert patches(old, new) == [Patch("replace", "b", '<p id="b">2</p>')]


def test_a_region_with_a_control_is_morphed_so_that_it_keeps_the_focus():
    old, new = (part(h.button("#go", data_do="go")[text]) for text in ("1", "2"))
    assert [each.action for each in patches(old, new)] == ["morph"]


def test_a_field_that_waits_for_its_button_is_morphed_so_that_it_keeps_its_text():
    old, new = (part(h.p("#a")[text, h.input(data_wait=True)]) for text in ("1", "2"))
    assert [each.action for each in patches(old, new)] == ["morph"]


def test_a_list_that_changes_throughout_is_morphed_as_one():
    old, new = (group(PAGE, *(line(key, text) for key in "abcdefgh")) for text in ("1", "2"))
    assert patches(old, new) == [Patch("morph", "page", new.html)]


def test_a_region_that_is_gone_is_removed():
    old, new = group(PAGE, line("a"), line("b")), group(PAGE, line("b"))
    assert patches(old, new) == [Patch("remove", "a")]


def test_a_new_region_goes_in_its_place():
    old, new = group(PAGE, line("b")), group(PAGE, line("a"), line("b"), line("c"))
    assert [each[:2] for each in patches(old, new)] == [("afterbegin", "page"), ("afterend", "b")]


def test_a_region_needs_an_id():
    with pytest.raises(ValueError, match="needs an id"):
        part(h.p["No id"])


@st.composite
def trees(draw, key="page", depth=2):
    text = draw(st.sampled_from(["one", "two"]))
    if not depth or (key != "page" and draw(st.booleans())):
        return line(key, text)
    names = draw(st.lists(st.sampled_from("abcd"), unique=True))
    if draw(st.integers(0, 3)):
        names.sort()
    regions = [draw(trees(f"{key}-{name}", depth - 1)) for name in names]
    return group(h.div(id=key, class_=draw(st.sampled_from(["x", "x", "x", "y"]))), *regions)


@given(trees(), trees())
def test_patches_turn_any_screen_into_any_other(old, new):
    document = Document(old.html)
    for patch in patches(old, new):
        document.apply(patch)
    assert document.shows(markup.parse(new.html))


def test_an_edge_repaints_only_its_field_and_the_odds():
    player = ada_and_bo().tap("Mining").roll()
    before = render(player.app)
    patched = {each.id for each in patches(before, render(player.type("Edges", 1).app))}
    assert {"next", "odds"} <= patched
    assert patched.isdisjoint({"app", "bar", "result", "skills", "inputs", "log", "dock"})


def test_a_region_can_move_to_an_earlier_group():
    first, second = h.div("#first"), h.div("#second")
    old = group(PAGE, group(first), group(second, line("a")))
    new = group(PAGE, group(first, line("a")), group(second))
    document = Document(old.html)
    for patch in patches(old, new):
        document.apply(patch)
    assert document.shows(markup.parse(new.html))
