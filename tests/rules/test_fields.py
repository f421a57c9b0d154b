import pickle
from enum import StrEnum
from fractions import Fraction
from functools import cached_property

import pytest

from tableside.rules.fields import Choice, Flag, InputError, Integer, ListOf, Model, Nullable, Text
from tableside.rules.words import percents


class Named(Model):
    name: str = Text("Name", 10).default("")


class Span(Model):
    low: int = Integer("Low", 0, 9).default(0)
    high: int = Integer("High", 0, 9).default(9)

    def __post_init__(self):
        if self.low > self.high:
            raise InputError("Low is above High.")

    @cached_property
    def width(self):
        return self.high - self.low


class NamedSpan(Span, Named):
    pass


def test_values_with_equal_fields_are_equal():
    assert {Span(low="2"), Span(low=2, high=9), Span().but(low=2)} == {Span(low=2)}
    assert Span() != Span(low=1)
    assert Span() != NamedSpan()


def test_fields_are_inherited_from_every_base():
    assert repr(NamedSpan(name=" a ", low=1)) == "NamedSpan(name='a', low=1, high=9)"


def test_a_copy_is_checked_and_forgets_what_was_cached():
    span = Span(low=4)
    assert (span.width, span.but(high=5).width) == (5, 1)
    with pytest.raises(InputError, match="Low is above High"):
        span.but(high=3)


@pytest.mark.parametrize("make", [Span, Span().but])
def test_an_unknown_field_is_refused(make):
    with pytest.raises(TypeError, match="Span has no field named 'lo'"):
        make(lo=1)


def test_a_value_cannot_be_changed():
    with pytest.raises(AttributeError):
        Span().low = 1
    with pytest.raises(AttributeError):
        del Span(low=1).low


def test_a_pickle_leaves_out_the_hash_which_differs_between_processes():
    span = NamedSpan(name="a")
    before = pickle.dumps(span)
    assert hash(pickle.loads(before)) == hash(span)
    assert pickle.dumps(span) == before


@pytest.mark.parametrize(
    ("field", "value", "text"),
    [
        (Flag("On"), True, "1"),
        (Nullable(Flag("On")), False, "0"),
        (Nullable(Integer("DC", 1, 9)), None, "none"),
        (ListOf("Dice", Integer("Die", 1, 6), 5), (1, 6), "1,6"),
        (ListOf("Dice", Integer("Die", 1, 6), 5), (), ""),
    ],
)
def test_a_spelled_value_reads_back(field, value, text):
    assert field.to_text(value) == text
    assert field.read(text) == value


class Help(StrEnum):
    AIM = "aim"
    HIGH_GROUND = "high-ground"


HELP = Choice("Help", Help, aliases={"taking aim": Help.AIM})


@pytest.mark.parametrize("typed", ["High Ground", "high_ground", "highground", "high–ground"])
def test_a_choice_ignores_case_and_separators(typed):
    assert HELP.read(typed) is Help.HIGH_GROUND


def test_a_list_keeps_the_words_of_one_choice_together():
    helps = ListOf("Helps", HELP, 5).read("aim high ground, Taking aim")
    assert helps == (Help.AIM, Help.HIGH_GROUND, Help.AIM)


def test_an_emptied_count_means_zero_only_where_that_is_its_default():
    assert Span(low=3).but(low=" ").low == 0
    with pytest.raises(InputError, match="High must be"):
        Span(high="")


@pytest.mark.parametrize(
    ("weights", "shown"),
    [
        ((3, 5), "38% 62%"),
        ((15, 6, 15), "42% 16% 42%"),
        ((1, 1, 1), "34% 33% 33%"),
        ((0, 1), "0% 100%"),
        ((1, 999), "<1% >99%"),
        ((4, 493, 503), "<1% 50% 50%"),
        ((0, 28, 72), "0% 28% 72%"),
    ],
)
def test_a_set_of_percentages_adds_up(weights, shown):
    assert percents(Fraction(weight, sum(weights)) for weight in weights) == shown.split()
