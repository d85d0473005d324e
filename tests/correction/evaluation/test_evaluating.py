from dataclasses import replace

import pytest

from correction import Assistant, ModelError, Problem
from correction.evaluation.cases import Case
from correction.evaluation.figures import summaries
from correction.evaluation.scoring import Output, marks
from correction.evaluation.trials import METHODS, Evaluation, Trial
from correction.llm.consultation import Consultation
from correction.llm.prompts import JUDGING
from tests.correction.assisted.scripted import (
    ASTRAY,
    BAKERY,
    MENDED,
    RIGHT,
    SOLVED,
    Scripted,
    told,
)
from tests.correction.helpers import lines

CASE = Case(Problem(BAKERY, answer="800"), tuple(lines(ASTRAY)), blamed=(1,))


def capable(request):
    if request.shape:
        return RIGHT
    if request.messages[0] == JUDGING:
        return "WRONG" if "180 + 20" in told(request).rpartition("The step:")[2] else "RIGHT"
    return "\n".join(["", *lines(MENDED)[1:]]) if request.opening else SOLVED


def run(method, model, given="key", log=None):
    (trial,) = Evaluation(given, Assistant(model)).run([method], [CASE], log)
    return trial


@pytest.mark.parametrize("given", ["nothing", "key"])
@pytest.mark.parametrize("method", METHODS)
def test_each_method_that_has_a_capable_model_reaches_the_key_untold(method, given):
    model = Scripted(capable)
    trial = run(method, model, given)
    assert trial.marks["acc"] == bool(trial.completion_tokens) == (method != "exact")
    if method != "self-refine":  # Its later rounds quote its own right answer.
        assert not any("800" in told(request) for request in model.requests)


def test_the_search_keeps_steps_that_a_rewriting_loses():
    kept = {m: run(m, Scripted(capable)).marks["csrr"] for m in ("search", "self-check", "direct")}
    assert kept == {"search": 1, "self-check": 1, "direct": 0}


def test_best_of_n_finds_the_one_good_sample():
    model = Scripted(lambda request: SOLVED if request.seed == 2 else "2 + 2 = 4")
    assert [run(m, model).marks["acc"] for m in ("direct", "best-of-n")] == [False, True]


def test_csrr_covers_a_solution_that_was_given_up_on():
    assert marks(CASE, Output(True, 1, ())) == {"acc": 0, "acc_mended": 0, "step": 1, "csrr": 0}


def test_a_right_answer_after_the_wrong_line_is_not_mended():
    found = marks(CASE, Output(True, 2, (*CASE.steps[:2], "200 × 4 = 800")))
    assert (found["acc"], found["acc_mended"], found["step"]) == (True, False, False)


@pytest.mark.parametrize(("verdict", "kept"), [("Yes.", 1), ("NO", 0)])
def test_a_model_can_judge_that_a_reworded_step_remains(verdict, kept):
    judge = Consultation(Assistant(Scripted(verdict)))
    found = marks(CASE, Output(True, 1, tuple(SOLVED.splitlines())), judge)
    assert (found["csrr"], found["csrr_judged"]) == (0, kept)


def test_a_run_resumes_from_its_log_even_after_a_kill(tmp_path):
    log, model = tmp_path / "log", Scripted(capable)
    first = run("direct", model, log=log)
    log.write_text(log.read_text() + '\n{"key": "cut sh')
    run("direct", model, "nothing", log)
    assert run("direct", model, log=log).marks == first.marks
    run("direct", model, "nothing", log)
    assert len(model.requests) == 2


def test_a_trial_that_lost_the_model_is_run_again(tmp_path):
    def down(request):
        raise ModelError("It is down.")

    assert run("search", Scripted(down), log=tmp_path / "log").trouble == "It is down."
    assert run("search", Scripted(capable), log=tmp_path / "log").marks["acc"]


def test_the_interval_of_a_difference_is_paired():
    blank = Trial("", "", "", (), None, (), {}, 10, 20, 1, None)
    base = [replace(blank, marks={"acc": n < 20, "csrr": 1}) for n in range(40)]
    better = [replace(blank, marks={"acc": n < 26, "csrr": 1}) for n in range(40)]
    first, second = summaries({"base": base, "better": better})
    assert (first["acc"]["value"], first["hm"]["value"], first["over_first_method"]) == (
        50,
        66.7,
        None,
    )
    assert first["acc"]["high"] > second["acc"]["low"]
    gain = second["over_first_method"]["acc"]
    assert 0 < gain["low"] < gain["value"] == 15 < gain["high"]
