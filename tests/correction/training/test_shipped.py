"""From solutions to a ranking, through the `train` command."""

import io
import json
from random import Random

import pytest
from django.core.management import CommandError, call_command

from correction import Problem, correct
from correction.search.ranking import Network, shipped
from correction.training.examples import read_examples
from correction.training.shipped.choices import choices_in
from correction.training.shipped.planting import planted
from correction.training.shipped.solutions import Solution, read_solutions


def pens(boxes, each, lost):
    return {
        "problem": f"Mia has {boxes} boxes of {each} pens. She loses {lost} pens. How many remain?",
        "answer": str(boxes * each - lost),
        "reference": [
            f"She has {boxes} * {each} = {boxes * each} pens in all.",
            f"So {boxes * each} - {lost} = {boxes * each - lost} pens remain.",
        ],
    }


ROWS = [pens(3 + n % 7, 11 + n, 2 + n % 5) for n in range(40)]
UNSEEN = pens(6, 50, 9)


def forgetful(row):
    """Labelled: the lost pens are added."""
    first, last = row["reference"]
    made, lost = (int(word) for word in last.split()[1:4:2])
    return row | {"steps": [first, f"So {made} + {lost} = {made + lost} remain."], "first_wrong": 1}


def solution(row):
    return next(read_solutions(json.dumps(row).encode()))


@pytest.fixture
def train(tmp_path):
    def run(rows, *options, output=tmp_path / "model.json"):
        file, printed = tmp_path / "problems.jsonl", io.StringIO()
        file.write_text("".join(json.dumps(row) + "\n\n" for row in rows))
        call_command("train", "reward", file, "--output", output, *options, stdout=printed)
        networks = {name: Network(**x) for name, x in json.loads(output.read_bytes()).items()}
        return networks, json.loads(printed.getvalue())

    return run


@pytest.mark.parametrize("seed", range(6))
def test_a_planted_mistake_is_carried_to_a_wrong_answer(seed):
    problem = Problem(UNSEEN["problem"], answer=UNSEEN["answer"], reference=UNSEEN["reference"])
    wrong = planted(Solution(problem, tuple(UNSEEN["reference"])), Random(seed))
    result = correct(problem, wrong.steps)
    assert result.own_answer != UNSEEN["answer"]
    assert result.first_wrong >= wrong.first_wrong


def test_a_ranking_learned_from_labels_finds_the_step_in_a_problem_that_it_has_not_seen(train):
    networks, trial = train([forgetful(row) for row in ROWS[:20]])
    choice = dict(choices_in(solution(forgetful(UNSEEN)), 0))["step"]
    sound, wrong = (networks["step"].scores(signs)[0] for signs in choice.options)
    assert wrong > sound
    assert trial == {
        "credit": "best-leaf",
        "steps": 1,
        "solutions": 1,
        "trained_on": 18,
        "held_out": 2,
    }


def test_worked_problems_alone_are_enough_and_the_seed_decides_the_ranking(train):
    first = train(ROWS)
    assert first == train(ROWS) != train(ROWS, "--seed", "1")
    assert first[0]["type"] == shipped()["type"]


def test_solutions_that_miss_their_answers_are_not_learned_from(train):
    with pytest.raises(CommandError, match="and there are 0"):
        train([row | {"answer": "100000"} for row in ROWS[:12]])


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ([], "be a JSON object"),
        (UNSEEN | {"problem": " "}, '"problem"'),
        ({"problem": "?"}, '"answer"'),
        (UNSEEN | {"reference": "2 + 2 = 4"}, '"reference"'),
        (UNSEEN | {"attempt": "2 + 2 = 5"}, '"attempt"'),
        (UNSEEN | {"steps": "2 + 2 = 5"}, '"steps"'),
        (UNSEEN | {"steps": ["2 + 2 = 5"], "first_wrong": 1}, '"first_wrong"'),
    ],
)
def test_a_malformed_line_is_named(train, row, cause):
    with pytest.raises(CommandError, match=f"Line 3 must .*{cause}"):
        train([UNSEEN, row])


def test_a_json_list_reads_like_json_lines():
    as_list = json.dumps([UNSEEN | {"topic": " Money"}], indent=2).encode("utf-8-sig")
    as_lines = json.dumps(UNSEEN | {"topic": "money"}).encode()
    assert list(read_examples(as_list)) == list(read_examples(as_lines)) != []


def test_an_output_in_no_folder_is_refused_before_training(train, tmp_path):
    with pytest.raises(CommandError, match="a folder that exists"):
        train([], output=tmp_path / "nowhere" / "model.json")
