"""The rows are invented, in the shapes that the two public sets document."""

import json

import pytest

from correction.evaluation.cases import read_cases, with_answers
from correction.records.json_file import UnreadableError

PROBLEM = "Ann has 3 bags of 4 nuts. How many nuts?"
STEPS = ["She has 3 bags.", "3 + 4 = 7"]
OURS = {"problem": PROBLEM, "answer": "12", "steps": STEPS, "is_correct": False, "first_wrong": 1}
PROCESSBENCH = {
    "id": "x-0",
    "problem": PROBLEM,
    "steps": STEPS,
    "final_answer_correct": False,
    "label": 1,
}
MR_GSM8K = {
    "question": PROBLEM,
    "ground_truth_solution": "She has 3*4=<<3*4=12>>12 nuts.\n#### 12",
    "ground_truth_answer": 12,
    "model_output_steps": STEPS,
    "model_output_solution_correctness": "wrong",
    "model_output_solution_first_error_step": 2,
    "question_type": "original",
}


def as_lines(*rows):
    return "\r\n\r\n".join(map(json.dumps, rows)).encode()


def as_list(*rows):
    return json.dumps(rows, indent=2).encode("utf-8-sig")


@pytest.mark.parametrize("saved", [as_lines, as_list])
@pytest.mark.parametrize("row", [OURS, PROCESSBENCH, MR_GSM8K])
def test_each_format_gives_the_same_case(saved, row):
    (case,) = read_cases(saved(row))
    assert (case.problem.text, case.is_correct, case.sound_steps) == (PROBLEM, False, (STEPS[0],))


def test_right_solutions_are_known_by_each_sets_own_label():
    right = {
        "model_output_solution_correctness": "correct",
        "model_output_solution_first_error_step": "N/A",
    }
    for row in (PROCESSBENCH | {"label": -1}, MR_GSM8K | right):
        (case,) = read_cases(as_list(row))
        assert (case.is_correct, case.blamed) == (True, ())


def test_mr_gsm8k_gives_its_original_questions_with_their_worked_solutions():
    program = MR_GSM8K | {"question_type": "POT", "model_output_steps": ["def solve():"]}
    (case,) = read_cases(as_list(program, MR_GSM8K))
    assert (case.problem.answer, case.problem.reference) == ("12", ("She has 3*4=12 nuts.",))


@pytest.mark.parametrize(
    ("source", "key"),
    [
        ({"question": f" {PROBLEM}", "answer": "3*4=12\n#### 12"}, "12"),
        ({"problem": PROBLEM, "solution": r"So $\boxed{\frac{24}{2}}$."}, r"\frac{24}{2}"),
        ({"problem": "Another problem", "answer": "1"}, None),
    ],
)
def test_processbench_takes_its_keys_from_their_source(source, key):
    (case,) = with_answers(read_cases(as_list(PROCESSBENCH)), as_lines(source))
    assert case.problem.answer == key


def test_a_solution_that_is_labelled_twice_counts_once():
    (case,) = read_cases(as_lines(OURS, OURS | {"first_wrong": 0}))
    assert case.blamed == (0, 1)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "no solutions"),
        (b"[1]", "JSON object"),
        (as_lines(OURS) + b"\n{", "Line 2"),
        (as_lines(OURS, {"problem": "?", "steps": []}), "Line 3 has no 'is_correct'"),
        (as_lines(OURS | {"steps": "3 + 4"}), "a list of texts"),
        (as_lines(OURS | {"steps": ["1"] * 201}), "the limit is 200"),
    ],
)
def test_a_bad_file_gets_a_message(content, message):
    with pytest.raises(UnreadableError, match=message):
        read_cases(content)
