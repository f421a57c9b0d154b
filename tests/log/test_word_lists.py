import random
import re

import pytest

from tableside.core.state import Log
from tableside.core.surveys import Search
from tableside.games import GAMES
from tableside.storage import saved
from tableside.storage.word_lists import (
    RUN_ROLLS,
    WHOLE_LOG,
    Span,
    WordList,
    first_run,
    outside,
    to_read,
)
from tests.support.campaign import many_rolls

NAMES = {0: "Åsa O'Neil-Berg", 499: "鬼門", 500: "a+b (2.5%)", 1200: "0" * 19 + "7", 1699: "Newest"}


@pytest.fixture(scope="module")
def log():
    rolls = many_rolls(1700, version=1)[:600] + many_rolls(1700)[600:]
    for at, name in NAMES.items():
        rolls[at]["who"] = name
    return {each["id"]: saved.encode(each) for each in reversed(rolls)}


@pytest.fixture(scope="module")
def lists(log):
    return listed(log)


def listed(log):
    made, end = [], WHOLE_LOG.end
    while run := first_run(
        Span(WHOLE_LOG.start, end),
        dict([each for each in log.items() if each[0] < end][:RUN_ROLLS]),
    ):
        made.append(run)
        if (end := run.span.start) == WHOLE_LOG.start:
            break
    return made


def sweep(query="", who=""):
    return Search(GAMES, Log(query, who)).sweeps[0]


def read(log, lists, hints):
    spans = [span for _, span in to_read(lists, hints) if span]
    return [key for span in spans for key in log if span.has_any([key])]


@pytest.mark.parametrize(
    ("query", "at"),
    [
        *(("åSA", 0), ("o'neil-b", 0), ("berg, åsa", 0), ("門", 499)),
        *((NAMES[1200], 1200), ("newest", 1699)),
    ],
)
def test_a_rare_word_is_found_by_reading_one_run(log, lists, query, at):
    keys = read(log, lists, sweep(query).hints)
    assert sorted(log)[at] in keys
    assert len(keys) <= RUN_ROLLS + 1


@pytest.mark.parametrize("asked", [{"query": "zebra"}, {"who": "0" * 19 + "9"}])
def test_what_no_run_has_leaves_only_the_newest_roll_to_read(log, lists, asked):
    assert read(log, lists, sweep(**asked).hints) == [max(log)]
    assert sum(passed for passed, _ in to_read(lists, sweep(**asked).hints)) == len(log) - 1


@pytest.mark.parametrize("query", ["(", "A+B", "2.5%", "+b"])
def test_punctuation_in_a_query_hides_no_match(log, lists, query):
    assert sorted(log)[500] in read(log, lists, sweep(query).hints)


def test_missing_and_overlapping_lists_hide_no_match(log, lists):
    shifted = listed(dict([*log.items()][130:]))
    chance = random.Random(1)
    for query in ["åsa", "門", "a+b", "fuse", "climb success", "chase", "zebra"] * 3:
        some, asked = chance.sample(lists + shifted, chance.randrange(8)), sweep(query)
        keys = read(log, some, asked.hints)
        assert keys == sorted(set(keys), reverse=True)
        for key in log.keys() - keys:
            assert not all(re.search(clue, log[key], re.IGNORECASE) for clue in asked.clues)


def test_every_stored_roll_but_the_newest_is_in_one_list_and_a_new_roll_in_none(log, lists):
    for key in [WHOLE_LOG.start, *log][::7]:
        assert sum(each.span.has_any([key]) for each in lists) == (key != max(log))
    assert [span for _, span in outside(lists) if span] == [Span(max(log), WHOLE_LOG.end)]


def test_a_short_log_has_no_list(log):
    assert listed(dict([*log.items()][: RUN_ROLLS - 1])) == []


def test_a_list_does_not_grow_with_ids_and_times(lists):
    assert all(len(each.words) < 4000 for each in lists)


def test_a_damaged_or_misplaced_list_is_not_believed(lists):
    first, second = lists[:2]
    assert WordList.restore(first.name, first.text) == first
    for text in (first.text[:-5], first.text.replace("Fuse", "Fuze"), second.text, "", None, 7):
        assert WordList.restore(first.name, text) is None
    assert WordList.restore("junk", first.text) is None


def test_damaged_rolls_do_not_stop_a_run_being_listed(log):
    rolls = dict([*log.items()][: RUN_ROLLS - 2]) | {"junk": "{", min(log): 7}
    assert first_run(WHOLE_LOG, rolls).span == Span(min(log), max(log))
