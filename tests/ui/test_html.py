"""The HTML builder escapes all text, and leaves out what is absent."""

from hypothesis import given
from hypothesis import strategies as st

from tableside.rules.colonist import Tier
from tableside.ui.drawing import html as h
from tests.support import markup


@given(st.text("<>&\"'= /a;#"))
def test_text_and_attributes_come_back_as_they_were_typed(text):
    (element,) = markup.parse(h.render(h.p(title=text)[text]))
    assert (element.attributes, element.text) == ({"title": text}, text)


def test_none_and_false_are_left_out_and_zero_is_not():
    element = h.p(hidden=True, title=None, inert=False, data_hp=0)[None, False, [0, ""]]
    assert h.render(element) == '<p hidden data-hp="0">0</p>'


def test_an_enum_of_strings_is_text():
    element = h.b(title=Tier.SUCCESS)[Tier.SUCCESS]
    assert h.render(element) == '<b title="success">success</b>'


def test_the_id_comes_first_and_classes_add_up():
    field = h.input(".a.b", value="", class_=h.classes("", c=True, d=False), id="x")
    assert h.render(field) == '<input id="x" class="a b c" value="">'
