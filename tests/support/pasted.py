"""What the reader of pasted sheets makes of a text."""

from tableside.games.woin.pasted import reader
from tableside.rules.woin import Rating
from tableside.rules.woin.tables import dice_for


def read_all(text):
    return [sheet for _, sheet in reader.read_all(text)]


def read(text):
    (sheet,) = read_all(text)
    return sheet


def numbers(sheet):
    """The sheet without its notes."""
    return sheet._replace(noted=(), problems=())


def rated(score):
    return Rating(dice_for(score), score)
