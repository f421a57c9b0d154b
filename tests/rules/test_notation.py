import pickle
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tableside import Check, InputError
from tableside.rules.dice import MissingFaceError
from tableside.rules.notation import parse
from tableside.rules.plain import Dice
from tests.support.oracle import die


@pytest.mark.parametrize(
    ("typed", "same"),
    [
        ("2d10+1d4+3", "2d10+1d4+3"),
        ("9+2d6", "2d6+9"),
        ("2d6+1d6", "3d6"),
        ("d6+d8+d6", "1d6+1d8+1d6"),
        ("3d6+2 heat", "3d6+2"),
        ("3d6+2 damage", "3d6+2"),
        ("3d6 (blunt/heat)", "3d6"),
        ("(2d6+2-1)", "2d6+1"),
        ("[2d6] fire.", "2d6"),
        ("d20+4 to hit", "1d20+4"),
        ("2d4 HP", "2d4"),
        ("d100", "1d100"),
        ("D%", "1d100"),
        ("2d6 − 1", "2d6-1"),
        ("2d6+-1", "2d6-1"),
        ("２ｄ６＋１", "2d6+1"),  # noqa: RUF001
        ("2d10 1d4 3", "2d10+1d4+3"),
        ("9 2d6", "2d6+9"),
        ("2 d6\u00a0+ 1", "2d6+1"),
        ("d20-d4", "1d20-1d4"),
        ("-1d6", "-1d6"),
        ("7", "7"),
    ],
)
def test_dice_are_read_as_people_write_them(typed, same):
    assert str(parse(typed)) == same
    assert parse(typed) == parse(same)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "such as 2d6+3"),
        ("2d", "“d” is not part"),
        ("2d6+", "“+” is not part"),
        ("2d6+STR", "“+str” is not part"),
        ("4d6kh3", "“kh3” is not part"),
        ("4d6 drop lowest", "“drop” is not part"),
        ("1d20+3 dis", "“dis” is not part"),
        ("4d6 dl", "“dl” is not part"),
        ("4d6 rr", "“rr” is not part"),
        ("2d20 take higher", "“take” is not part"),
        ("2d20 (lower)", "“lower” is not part"),
        ("d20 with disadvantage", "“disadvantage” is not part"),
        ("2d6 x2", "“x2” is not part"),
        ("2d6 or 3d6", "“or 3d6” is not part"),
        ("10 (4d6)", "“(4d6)” is not part"),
        ("2d6+1.5", "“.5” is not part"),
        ("2d6+1 0", "missing before “0”"),
        ("2d6d6", "missing before “d6”"),
        ("2d6 3 d4", "3d4 or 3+d4"),
        ("60d6+41d4", "100 dice at most"),
        ("d1", "2 to 1000 sides"),
        ("d1001", "2 to 1000 sides"),
        ("d6+1001", "-1000 to 1000"),
        ("d6" + "+1" * 50, "100 characters at most"),
    ],
)
def test_a_refusal_names_its_cause(typed, cause):
    with pytest.raises(InputError, match=f"^Damage: .*{re.escape(cause)}"):
        parse(typed, "Damage")


@settings(derandomize=True, max_examples=300)
@given(st.text("0123d%+- ()x", max_size=12))
def test_any_text_is_refused_or_survives_a_link(text):
    try:
        dice = Dice(notation=text)
    except InputError:
        return
    assert Dice(notation=str(dice.notation).replace("+", " ")) == dice


def test_plain_dice_show_their_working():
    dice = Dice(notation="2d10-1d4+3")
    assert str(dice.read("10,1,4")) == "10 on 2d10-1d4+3 (10 + 1 − 4, +3)"
    assert str(dice.read_total(7)) == "10 on 2d10-1d4+3 (7 on the dice, +3)"
    assert [each.die.sides for each in dice.roll().dice] == [10, 10, 4]
    assert (dice.title, dice.but(label="Loot").title) == ("2d10-1d4+3", "Loot")


def test_the_range_and_mean_agree_with_icepool():
    dice, theirs = Dice(notation="2d10-1d4+3"), 2 @ die(10) - die(4) + 3
    assert (dice.lowest, dice.highest) == (theirs.min_outcome(), theirs.max_outcome())
    assert dice.mean == theirs.mean()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Dice(notation="7"), "at least one die"),
        (lambda: Dice(notation="0d6"), "at least one die"),
        (lambda: Dice(notation="d10+d4").read([4, 10]), "the d4 must be"),
        (lambda: Dice(notation="2d4+9").read_total(9), "from 2 to 8"),
    ],
)
def test_impossible_plain_dice_are_refused(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_a_missing_face_survives_pickling():
    with pytest.raises(MissingFaceError) as caught:
        Check().read([4])
    copy = pickle.loads(pickle.dumps(caught.value))
    assert str(copy) == "Dice: 1 given, but the Story Die is still missing."
    assert copy.die == caught.value.die


@pytest.mark.parametrize("source", [42, 0, [6, 7]])
def test_a_source_that_is_not_one_is_named(source):
    with pytest.raises(TypeError, match="A source of dice is"):
        Check().roll(source)
