"""S³c-Math: teach a model to take back a wrong step, and go on rightly."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

from correction.evaluation.figures import Marks
from correction.llm import prompts
from correction.llm.protocol import Model
from correction.records.result import Span
from correction.training.exam import Exam, solved
from correction.training.examples import Example, shares
from correction.training.losses import imitation
from correction.training.policy import Lesson
from correction.training.rollouts import Solver, Start
from correction.training.run import Run
from correction.training.verifier import Mistake, Rollout, first_mistake, is_right

FOLDS = 2
Text = tuple[str, str, Span]
"""A problem, its solution with a wrong step taken back, and where that step is."""


def train(run: Run) -> Exam:
    folds, texts = shares(run.examples, FOLDS), list[Text]()
    for n, fold in enumerate(folds, start=1):
        others = [each for other in folds if other is not fold for each in other]
        plain = partial(_lessons, run, others, [])
        run.learn(f"Sampler {n}", run.settings.steps // 4, plain, imitation)
        texts += run.gather(f"Wrong steps {n}", run.settings.rounds, partial(_texts, run, fold))
        run.forget()
    run.learn("Tuning", run.settings.steps, partial(_lessons, run, run.examples, texts), imitation)
    return partial(exam, run.held_out, run.settings.tokens)


def _lessons(
    run: Run, examples: Sequence[Example], texts: Sequence[Text], chance: Random
) -> Iterator[Lesson]:
    """Half are plain solutions, or the model would learn always to retract."""
    drawn = run.draw(texts, chance)[: run.settings.batch // 2]
    yield from (Lesson(prompts.solving(x), text, masked=wrong) for x, text, wrong in drawn)
    for each in run.draw(examples, chance)[len(drawn) :]:
        yield Start(each.problem).to_imitate(each.worked)


def _texts(run: Run, fold: Sequence[Example], _: int, chance: Random) -> Iterator[Text]:
    return texts_for(run.draw(fold, chance), run.solver(chance), run.settings.samples, chance)


def texts_for(
    examples: Sequence[Example], solver: Solver, samples: int, chance: Random
) -> Iterator[Text]:
    """A student's own wrong step is used in place of a sampled one."""
    starts = [
        Start(x.problem, x.worked[: chance.randrange(len(x.problem.reference))]) for x in examples
    ]
    suspects = []
    for example, sampled in zip(examples, solver.once(starts), strict=True):
        rollout = Rollout(example.problem, "\n".join(example.attempt) or sampled.text)
        if (mistake := first_mistake(rollout)) and mistake.step < len(example.worked):
            *before, wrong = rollout.steps[: mistake.step + 1]
            if before == [*example.worked[: mistake.step]] and wrong not in example.worked:
                suspects.append((example, wrong, mistake))
    onward = [Start(x.problem, (*x.worked[: m.step], wrong)) for x, wrong, m in suspects]
    for suspect, rollouts in zip(suspects, solver.often(onward, samples), strict=True):
        if set(map(is_right, rollouts)) - {None} == {False}:
            yield retracting(*suspect)


def retracting(example: Example, wrong: str, mistake: Mistake) -> Text:
    before = prompts.plain("".join(f"{step}\n" for step in example.worked[: mistake.step]))
    wrong = prompts.plain(wrong)
    remark = " ".join(f"{prompts.RETRACTION} {mistake.reflection} {mistake.advice}".split())
    after = prompts.plain("\n".join(("", remark, *example.worked[mistake.step :])))
    return example.problem.text, before + wrong + after, (len(before), len(before + wrong))


def exam(examples: Sequence[Example], tokens: int, model: Model) -> list[Marks]:
    """A retraction and a second try need room."""
    rollouts = Solver(model, 2 * tokens).once([Start(each.problem) for each in examples])
    return [
        {**solved(example, rollout), "retracts": prompts.RETRACTION in rollout.text}
        for example, rollout in zip(examples, rollouts, strict=True)
    ]
