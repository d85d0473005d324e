import pytest

from correction import MISCONCEPTIONS, Problem, correct
from correction.evidence.causes import CAUSES
from correction.reading.digits import digits_in


@pytest.mark.parametrize("cause", CAUSES, ids=lambda cause: cause.id)
def test_its_example_is_named_and_the_hint_keeps_the_answer_back(cause):
    text, key, lines = cause.example
    found = correct(Problem(text, answer=key), lines.split("|"))
    assert (found.misconception, found.error_type) == (cause.id, cause.error_type)
    assert (found.hint, MISCONCEPTIONS[cause.id]) == (cause.hint, cause.name)
    assert not set(digits_in(found.hint)) & set(digits_in(key)) - {"0"}
