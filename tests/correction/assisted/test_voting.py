import pytest

from tests.correction.assisted.scripted import (
    MENDED,
    SOLVED,
    mark,
    solver,
    told,
)
from tests.correction.helpers import mended

ANSWERS = {
    800: SOLVED,
    1000: "15 * 12 = 180\n180 + 20 = 200\n200 * 5 = 1000",
    900: "15 * 12 = 180\n180 * 5 = 900",
}


def voters(*answers):
    return solver(lambda request: ANSWERS[answers[request.seed % 4]])


def test_with_no_key_a_majority_of_samples_stands_in_for_it():
    result = mark(voters(800, 900, 800, 800), key=None)
    assert (mended(result), result.basis) == (MENDED, "likely")
    assert "3 of its solutions give 800" in result.message
    assert mark(voters(800, 900, 800, 800), MENDED, key=None).status == "correct"


@pytest.mark.parametrize("answers", [(800, 800, 900, 900), (800, 800, 800, 1000)])
def test_a_split_vote_or_one_that_backs_the_student_settles_nothing(answers):
    assert mark(voters(*answers), key=None).status == "unsure"


def test_the_voters_never_see_the_students_work():
    model = voters(800, 800, 800, 800)
    mark(model, key=None)
    assert not any("Baked" in told(request) for request in model.batches[0])
