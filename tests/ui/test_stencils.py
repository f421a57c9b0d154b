"""A filled stencil is just what its view would have drawn."""

import functools
import gc

import htpy as h
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tableside.ui.drawing import stencils
from tableside.ui.drawing.stencils import stencil
from tableside.ui.screens import render
from tests.support import tour


def view(words, note, *, style="{}"):
    return h.p(class_=style, title=words, data_note=note)[words, note and h.small[f"({note})"]]


FILLED = stencil(view)
TEXTS = st.text() | st.sampled_from(["{0}", "{}", "\x000\x00", '"><b>', "&amp;"])


@given(TEXTS, TEXTS | st.integers() | st.booleans() | st.none())
def test_any_text_is_placed_and_escaped_as_the_view_would(words, note):
    assert FILLED(words, note) == str(view(words, note))


def test_a_view_is_drawn_once_for_each_shape():
    drawn = []
    filled = stencil(lambda words: drawn.append(words) or h.p[words])
    assert [filled(each) for each in ("a", "b", "")] == ["<p>a</p>", "<p>b</p>", "<p></p>"]
    assert len(drawn) == 2


def test_a_view_that_reads_or_compares_its_text_fails():
    with pytest.raises(AttributeError):
        stencil(lambda words: h.p[words.upper()])("a")
    with pytest.raises(TypeError, match="cannot compare"):
        stencil(lambda count: h.p["one" if count == 1 else "many"])(1)


def forget_all_views():
    for each in gc.get_objects():
        if isinstance(each, functools._lru_cache_wrapper):
            each.cache_clear()


def test_every_screen_is_the_same_without_gaps(monkeypatch):
    screens = tour.stops()
    with_gaps = {name: render(app).html for name, app in screens.items()}
    forget_all_views()
    with monkeypatch.context() as patch:
        patch.setattr(stencils, "_sorted_out", lambda argument: (argument, ""))
        without = {name: render(app).html for name, app in screens.items()}
    forget_all_views()
    assert without == with_gaps
