"""What each recipe makes of rollouts that a test has written."""

from dataclasses import replace
from math import log
from random import Random

import pytest

from correction import Problem
from correction.llm import prompts
from correction.llm.protocol import Reply
from correction.training.exam import Watched, comparison
from correction.training.examples import Example, split
from correction.training.exercises import exercises
from correction.training.recipes import refine, reward, s3c, score
from correction.training.rollouts import Solver, Start
from correction.training.verifier import Rollout, is_right
from tests.correction.assisted.scripted import Scripted, told

BOXES, LEFT = "The boxes hold 6 * 5 = 30 pens.", "There are 30 - 9 = 21 pens left."
PENS = Problem(
    "Mia has 6 boxes of 5 pens, and loses 9. How many are left?",
    answer="21",
    reference=(BOXES, LEFT),
)
ADDED = "There are 30 + 9 = 39 pens left."
RIGHT, LATE = Rollout(PENS, f"{BOXES}\n{LEFT}"), Rollout(PENS, f"{BOXES}\n{ADDED}")
EARLY = Rollout(PENS, "The boxes hold 6 * 5 = 35 pens.\nThere are 35 - 9 = 26 pens left.")
VAGUE = Rollout(PENS, "Let me think about the pens.")
ENERGY = Problem(
    "A 4 kg ball moves at 3 m/s. Find its kinetic energy.",
    answer="18 J",
    reference=("KE = 1/2 * 4 * 3^2 = 18 J",),
)


@pytest.mark.parametrize(
    ("rollout", "verdict"),
    [
        (RIGHT, True),
        (LATE, False),
        (VAGUE, None),
        (Rollout(PENS, "The answer is 21."), None),
        (Rollout(PENS, "6 * 5 = 35\n35 - 9 = 21"), False),
        (replace(RIGHT, is_cut_short=True), False),
        (Rollout(PENS, f"{LATE.text}\n{prompts.RETRACTION} It is not 30 + 9 = 3.\n{LEFT}"), True),
        (Rollout(ENERGY, "KE = 1/2 * 4 * 3^2 = 18 J"), True),
        (Rollout(ENERGY, "KE = 1/2 * 4 * 3^2 = 18 N"), False),
    ],
)
def test_the_verifier_wants_the_answer_by_sound_working(rollout, verdict):
    assert is_right(rollout) is verdict


def test_generated_problems_check_as_right():
    examples = exercises(90)
    assert all(is_right(Rollout(x.problem, "\n".join(x.worked))) for x in examples)
    assert {x.topic for x in examples} == {"mathematics", "physics"}


def test_no_held_out_problem_is_trained_on_in_any_spelling_or_order():
    examples = exercises(40)
    copies = [Example(replace(x.problem, text=f" {x.problem.text.upper()}")) for x in examples]
    seen, held_out = split([*copies, *examples])
    assert (len(seen), len(held_out)) == (72, 4)
    assert not {x.problem.reference for x in seen} & {x.problem.reference for x in held_out}
    assert set(split(examples[::-1])[1]) == set(held_out)


def test_reward_forks_from_each_level_and_skips_what_is_undecided():
    first_steps = iter([RIGHT, EARLY, VAGUE, VAGUE])
    endings = {BOXES: f"\n{ADDED}", EARLY.steps[0]: f"\n{EARLY.steps[1]}"}
    model = Scripted(lambda x: endings[x.opening] if x.opening else next(first_steps).text)
    [(_, leaves)] = reward.grow([PENS], Solver(model, 80, Random(0)), samples=4)
    assert dict(leaves) == {(*RIGHT.steps,): 1, (*EARLY.steps,): -1, (*LATE.steps,): -1}


def test_reward_shares_each_leafs_score_evenly():
    leaves = [(("a", "x", "y"), -1), (("a", "b"), 1), (("c", "d"), -1)]
    values = {"a": 0.5, "ab": 1, "ax": -0.25, "axy": -1, "c": -0.5, "cd": -1}
    assert {x.prompt: 2 * x.value - 1 for x in reward.lessons("?", leaves)} == pytest.approx(
        {prompts.valuing("?", path): value for path, value in values.items()}
    )


def test_reward_is_measured_by_the_pairs_that_it_orders():
    chances = {"good": 0.6, "bad": 0.1, "tied": 0.6, "sly": 0.9, "worse": 0.2}

    class Valuer(Scripted):
        def reply(self, request):
            (chance,) = (x for word, x in chances.items() if f"> {word}" in told(request))
            return Reply("", 1, 1, openers=(("No", -1), ("Yes", log(chance))))

    leaves = [((word,), 1 if word == "good" else -1) for word in chances]
    assert reward.exam([("?", leaves)], Valuer("")) == [{"ordered": 2.5 / 4}]


def s3c_texts(example, afterwards):
    def say(request):
        if request.opening.endswith(ADDED):
            return afterwards[request.seed % len(afterwards)]
        return (RIGHT if example.attempt else LATE).text.removeprefix(request.opening)

    return list(s3c.texts_for([example], Solver(Scripted(say), 80, Random(0)), 4, Random(0)))


@pytest.mark.parametrize("attempt", [(), (BOXES, ADDED)])
def test_s3c_puts_a_confirmed_wrong_step_before_the_true_one_and_masks_it(attempt):
    [(_, text, (start, end))] = s3c_texts(Example(PENS, attempt), ["\nThe answer is 39."])
    before, wrong, remark, *after = text.splitlines()
    assert (before, wrong, after) == (BOXES, ADDED, [LEFT, "The answer is 21."])
    assert text[start:end] == ADDED
    assert remark.startswith(prompts.RETRACTION)
    assert remark.endswith("It asks: How many are left?")


def test_s3c_does_not_call_a_step_wrong_if_a_rollout_goes_on_from_it_to_the_answer():
    recovery = "\nThat is 39 - 18 = 21 pens.\nThe answer is 21."
    assert s3c_texts(Example(PENS), ["\nThe answer is 39.", recovery]) == []


PAIRS = [(EARLY, RIGHT), (RIGHT, RIGHT), (RIGHT, LATE), (LATE, LATE), (RIGHT, VAGUE)]


def test_score_stage_one_pays_the_second_attempt_and_holds_the_first():
    lessons = list(score.lessons(1, PAIRS))
    assert [(x.value, x.kl) for x in lessons[::2]] == [(0, pytest.approx(0.11))] * 4
    assert [x.value for x in lessons[1::2]] == pytest.approx([2 / 3, 2 / 3, -2 / 3, -2 / 3])
    assert {x.kl for x in lessons[1::2]} == {0.01}
    assert (lessons[1].prompt[-2].content, lessons[1].reply) == (EARLY.text, RIGHT.text)


def test_score_stage_two_pays_both_with_a_bonus_for_progress():
    """The second attempts earn 11, 1, -10 and 0."""
    lessons = list(score.lessons(2, PAIRS))
    assert [x.value for x in lessons[::2]] == pytest.approx([-2 / 3, 2 / 3, 2 / 3, -2 / 3])
    assert [x.value for x in lessons[1::2]] == pytest.approx([14, 2 / 3, -14, -2 / 3])
    assert {x.kl for x in lessons} == {0.01}


def test_score_reports_each_attempt_and_the_changes():
    replies = iter(pair[turn].text for turn in (0, 1) for pair in PAIRS)
    marks = score.exam([Example(PENS)] * 5, 80, Scripted(lambda _: next(replies)))
    assert {name: sum(each[name] for each in marks) for name in marks[0]} == {
        "right_at_first": 3, "right": 2, "second_minus_first": -1,
        "wrong_to_right": 1, "right_to_wrong": 2, "undecided": 1,
    }  # fmt: skip


def test_refine_pays_more_for_a_later_mistake_and_nothing_for_idle_talk():
    padded = Rollout(PENS, f"{VAGUE.text}\n{VAGUE.text}\n{EARLY.text}")
    rewards = [refine.reward(each) for each in (EARLY, padded, LATE, RIGHT, VAGUE)]
    assert rewards == [0, 0, pytest.approx(1 / 3), 1, None]


@pytest.mark.parametrize(
    ("rollout", "words"),
    [
        (EARLY, "step 1. 6 × 5 is 30, not 35."),
        (LATE, "step 2. It does not fit the problem. Read all of the problem again."),
        (Rollout(ENERGY, "KE = 4 * 3^2 = 36 J"), "Kinetic energy is"),
    ],
)
def test_refine_gives_the_value_the_formula_or_a_call_to_reread(rollout, words):
    numbered = Rollout(rollout.problem, "\n".join(refine.numbered(rollout.steps)))
    feedback = refine.with_feedback(numbered).prompt[-1].content
    assert words in feedback
    assert rollout.problem.answer not in feedback


@pytest.mark.parametrize(
    ("base", "tuned", "finding"),
    [
        ("0" * 20, "1" * 12 + "0" * 8, "is BETTER"),
        ("1" * 20, "1" * 8 + "0" * 12, "is WORSE"),
        ("1" * 9 + "0" * 11, "0" * 9 + "1" * 11, "is NO BETTER"),
        ("000", "111", "is NO BETTER"),
    ],
)
def test_the_verdict_says_plainly_when_there_is_no_gain(base, tuned, finding):
    report = comparison(*([{"right": int(x)} for x in each] for each in (base, tuned)))
    assert finding in report["verdict"]
    assert report["tuned"]["right"]["value"] == 100 * tuned.count("1") / len(tuned)


def test_a_long_exam_reports_its_progress_and_keeps_its_order():
    said, starts = [], [Start(each.problem) for each in exercises(100)]
    echo = Watched(Scripted(lambda request: request.messages[-1].content), said.append)
    for _ in range(2):
        assert all(each.text == each.problem.text for each in Solver(echo, 999).once(starts))
    assert [line.split()[-2] for line in said] == ["64", "164", "200"]
