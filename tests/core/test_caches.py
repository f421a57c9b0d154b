"""An answer is remembered only for the very same objects."""

from tableside.core.model.caches import cache_last


def test_the_same_objects_get_the_same_answer_and_equal_ones_a_new_one():
    joined, first, second = cache_last(lambda a, b: [*a, *b]), [1], [2]
    answer = joined(first, second)
    assert joined(first, second) is answer
    assert joined(first, [2]) is not answer
    assert joined([3], second) == [3, 2]
