"""From worked problems to a model, through the `train` command."""

import io
import json
from random import Random

import pytest
from django.core.management import CommandError, call_command

from correction import Problem
from correction.brief import check
from correction.search.calculations import calculations_of, story_of
from correction.search.process import ProcessModel
from correction.training.examples import read_examples
from correction.training.shipped.trees import grow


def pens(boxes, each, lost):
    return {
        "problem": f"Mia has {boxes} boxes of {each} pens. She loses {lost} pens. How many remain?",
        "answer": str(boxes * each - lost),
        "reference": [
            f"She has {boxes} * {each} = {boxes * each} pens in all.",
            f"So {boxes * each} - {lost} = {boxes * each - lost} pens remain.",
        ],
    }


ROWS = [pens(3 + n % 7, 11 + n, 2 + n % 5) for n in range(30)]
UNSEEN = pens(6, 50, 9)


def path(steps):
    return calculations_of(check(Problem(UNSEEN["problem"]), steps).derivation)


@pytest.fixture
def train(tmp_path):
    def run(rows, *options, output=tmp_path / "model.json"):
        file, printed = tmp_path / "problems.jsonl", io.StringIO()
        file.write_text("".join(json.dumps(row) + "\n\n" for row in rows))
        call_command("train", "reward", file, "--output", output, *options, stdout=printed)
        return ProcessModel.load(output), list(map(json.loads, printed.getvalue().splitlines()))

    return run


def test_a_tree_carries_each_wrong_value_forward_and_scores_its_leaves_by_their_answer():
    root = grow(story_of(UNSEEN["problem"]), path(UNSEEN["reference"]), Random(0))
    sound, *spoiled = root.children
    assert [step.result.value for step in sound.children[0].path] == [300, 291]
    assert sound.scores == [1, -1, -1, -1]
    assert spoiled
    for node in spoiled:
        first, second = node.children[0].path
        assert second.result.value == pytest.approx(first.result.value - 9, abs=0.01)
        assert set(node.scores) == {-1}


def test_a_trained_model_prefers_the_sound_path_on_a_problem_that_it_has_not_seen(train):
    model, trials = train(ROWS)
    story = story_of(UNSEEN["problem"])
    spoiled = [UNSEEN["reference"][0], "So 300 + 9 = 309 pens remain."]
    assert model.value(story, path(UNSEEN["reference"])) > model.value(story, path(spoiled))
    assert {trial["credit"] for trial in trials} == {"even-share", "mean-leaf", "best-leaf"}
    assert (trials[0]["trained_on"], trials[0]["held_out"]) == (27, 3)
    assert trials[0]["steps"] > 0.8


def test_the_seed_decides_the_model(train):
    assert train(ROWS) == train(ROWS) != train(ROWS, "--seed", "1")


def test_solutions_that_miss_their_answers_are_not_learned_from(train):
    with pytest.raises(CommandError, match="and there are 2"):
        train([*ROWS[:2], *(row | {"answer": "100000"} for row in ROWS[2:])])


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ([], "be a JSON object"),
        (UNSEEN | {"problem": " "}, '"problem"'),
        ({"problem": "?"}, '"answer"'),
        (UNSEEN | {"reference": "2 + 2 = 4"}, '"reference"'),
        (UNSEEN | {"attempt": "2 + 2 = 5"}, '"attempt"'),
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
