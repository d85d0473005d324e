"""`stepmend train` from end to end. A random model solves nothing, so its rollouts are scripted."""

import io
import json

import pytest
from django.core.management import CommandError, call_command
from safetensors.torch import load_file

from correction import connect
from correction.training.exercises import exercises
from correction.training.policy import Policy
from correction.training.run import Run
from tests.correction.assisted.scripted import Scripted

EXAMPLES = exercises(20)
SMALL = ("--steps=4", "--rounds=2", "--batch=2", "--samples=4", "--tokens=3", "--rank=2")
WRONG = "OOPS " * 12 + "so 2 + 2 = 999"
"""Plain enough for so small a model to learn."""


def right_or_wrong(request):
    (example,) = (x for x in EXAMPLES if x.problem.text == request.messages[3].content)
    first, second, answer = example.worked
    if request.opening.endswith(WRONG):
        return "\nThe answer is 999."
    steps = (first, second, answer) if request.seed % 2 else (first, WRONG)
    return "\n".join(steps).removeprefix(request.opening)


@pytest.fixture
def train(tiny, tmp_path, monkeypatch):
    monkeypatch.setattr(Policy, "writer", lambda _: Scripted(right_or_wrong))
    file = tmp_path / "problems.jsonl"
    rows = (vars(x.problem) | {"problem": x.problem.text} for x in EXAMPLES)
    file.write_text("\n".join(map(json.dumps, rows)))

    def run(recipe, *options, output="tuned"):
        printed, said, folder = io.StringIO(), io.StringIO(), tmp_path / output
        arguments = (recipe, file, "--model", tiny, "--output", folder, *SMALL, *options)
        call_command("train", *map(str, arguments), stdout=printed, stderr=said)
        return json.loads(printed.getvalue()), said.getvalue()

    return run


def weights(folder):
    return {x: y.tolist() for x, y in load_file(f"{folder}/model.safetensors").items()}


@pytest.mark.parametrize("recipe", ["s3c", "score", "refine"])
def test_a_recipe_saves_a_changed_model_and_admits_that_it_is_no_better(recipe, train, tmp_path):
    report, said = train(recipe)
    assert (report["problems"], report["tuned"]["right"]["value"]) == (2, 0)
    assert "NO BETTER" in said.splitlines()[-1]
    assert connect(f"hf:{tmp_path}/tuned").check()
    train(recipe, "--rate=0", output="untuned")
    assert weights(tmp_path / "tuned") != weights(tmp_path / "untuned")


def test_a_tuned_scorer_learns_which_step_is_wrong(train, tiny, tmp_path):
    train("reward", "--steps=60", "--batch=4", "--rate=0.01", "--rank=8")
    scorer = connect(f"hf:{tiny}", scorer=f"tuned:hf:{tmp_path}/tuned").scorer
    problem, (first, second, _) = EXAMPLES[0].problem.text, EXAMPLES[0].worked
    right, wrong = (scorer.scores(problem, [first, x], 60) for x in (second, WRONG))
    assert right[1] > 0.5 > wrong[1]


@pytest.mark.parametrize(("recipe", "step"), [("s3c", 4), ("refine", 6)])
def test_a_run_that_is_stopped_ends_as_if_it_had_not_been(
    recipe, step, train, tmp_path, monkeypatch
):
    train(recipe, output="whole")
    save = Run.save

    def save_and_stop(run):
        save(run)
        if run._done == step:
            raise KeyboardInterrupt

    monkeypatch.setattr("correction.training.run.SAVE_SECONDS", 0)
    monkeypatch.setattr(Run, "save", save_and_stop)
    with pytest.raises(CommandError, match="resumes"):
        train(recipe)
    monkeypatch.setattr(Run, "save", save)
    assert f"Resuming after step {step}." in train(recipe)[1]
    assert weights(tmp_path / "tuned") == weights(tmp_path / "whole")

    with pytest.raises(CommandError, match="differs in: seed"):
        train(recipe, "--seed=1")
    train(recipe, "--seed=1", output="other")
    assert weights(tmp_path / "other") != weights(tmp_path / "whole")


def test_what_cannot_work_is_named_and_overwrites_nothing(train, tiny, tmp_path):
    before = weights(tiny)
    for options, cause in (
        (["--output", tiny], "is not empty"),
        (["--model", tmp_path], "cannot be loaded"),
        (["--batch=0"], "--batch must be at least 1"),
        (["--rate=nan"], "--rate must be"),
        (["--model="], "Give the --model"),
    ):
        with pytest.raises(CommandError, match=cause):
            train("refine", *options)
    assert weights(tiny) == before
    assert not (tmp_path / "tuned").exists()
