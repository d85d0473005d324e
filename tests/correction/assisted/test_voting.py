import pytest

from tests.correction.assisted.scripted import (
    MENDED,
    NO_MISTAKE,
    RIGHT,
    SOLVED,
    Scripted,
    mark,
    told,
)
from tests.correction.helpers import mended

ANSWERS = {
    800: SOLVED,
    1000: "15 * 12 = 180\n180 + 20 = 200\n200 * 5 = 1000",
    900: "15 * 12 = 180\n180 * 5 = 900",
}


def voters(*answers, opinion=RIGHT):
    return Scripted(
        lambda request: opinion if request.shape else ANSWERS[answers[request.seed % 4]]
    )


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


def test_a_vote_alone_never_faults_right_work():
    assert mark(voters(1000, 1000, 1000, 1000, opinion=NO_MISTAKE), MENDED, None).status == "unsure"


def test_a_correction_that_rests_on_a_vote_is_the_models_own():
    assert mark(voters(800, 800, 800, 800), key=None).is_models_own


def test_a_vote_does_not_replace_a_proved_correction():
    slipped = "Baked: 15 × 12 = 170 | Sold: 170 - 20 = 150 | Five days: 150 × 5 = 750"
    result = mark(voters(900, 900, 900, 900), slipped, None)
    assert (mended(result), result.basis) == (MENDED, "proved")
    assert "give 900" in result.message
