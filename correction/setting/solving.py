"""A key and a worked solution, by the engine where it can, and otherwise by a model."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace

from correction.assisted.solving import proposal_from, standing
from correction.brief import check, tasks_of
from correction.explaining.report import report
from correction.expressions.writing import show
from correction.llm import prompts
from correction.llm.assistant import Assistant
from correction.llm.consultation import Consultation
from correction.llm.protocol import ModelError, Reply, Request
from correction.records.budget import StoppedError, budget
from correction.records.limits import refusal
from correction.records.problem import Problem
from correction.search.review import review
from correction.variants.formal import solved

TRIES = 2
MOST_TOKENS = 700
NO_SOLUTION = "The model did not write a solution that could be used."
UNCHECKED = "Stepmend could not check it."
OTHER_ANSWER = "Its answer is not the same as your key."


@dataclass(frozen=True)
class DraftSolution:
    answer: str
    steps: tuple[str, ...]
    is_models_own: bool = False
    """Whether a language model wrote it. Even if its sums hold, its set-up may be wrong."""
    doubt: str | None = None
    """What the checks found against a model's solution, as a sentence for a teacher."""


def draft_solution(problem: Problem, model: Assistant | None = None) -> DraftSolution | None:
    """From the wording alone. None if neither can be had. Raises ModelError."""
    if refusal(problem, ()) or not problem.text.strip():
        return None
    bare = Problem(problem.text, form=problem.form, has_figure=problem.has_figure)
    with suppress(StoppedError), budget():
        if found := _by_the_engine(bare):
            return found
    if model is None:
        return None
    drafted = _by_a_model(bare, model)
    with suppress(StoppedError), budget():
        if problem.answer and not check(replace(problem, reference=()), [drafted.answer]).is_sound:
            return replace(drafted, doubt=drafted.doubt or OTHER_ANSWER)
    return drafted


def _by_the_engine(problem: Problem) -> DraftSolution | None:
    """It copies out the question, as a student might, and has the search finish that."""
    task = tasks_of(problem)[0]
    if not (task.plain and (keyed := solved(problem)) and keyed.answer):
        return None
    start = [show(each) for each in ([task.subject] if task.subject else task.givens)]
    finished = [line.text for line in report(review(check(keyed, start))).correction]
    plainly = [*start, f"= {keyed.answer}" if task.subject else keyed.answer]
    # An equation that is only copied out would earn a mark in a scheme drafted from this.
    worked = [] if task.subject else [line for line in finished if line not in start]
    steps = next((x for x in (worked, finished, plainly) if x and check(keyed, x).is_sound), None)
    return DraftSolution(keyed.answer, tuple(steps or [keyed.answer]))


def _by_a_model(problem: Problem, model: Assistant) -> DraftSolution:
    consultation, rounds, best = Consultation(model), list[tuple[str, str]](), None
    for _ in range(TRIES):
        messages = prompts.solving(problem.text, rounds=rounds)
        (reply,) = consultation.ask([Request(messages, min(MOST_TOKENS, model.tokens))])
        if reply is None:
            break
        best = _checked(problem, reply) or best
        if best and best.doubt in (None, UNCHECKED):
            break
        rounds.append((reply.text, prompts.rejection((best and best.doubt) or "Be brief.")))
    if best is None:
        raise ModelError(consultation.trouble or NO_SOLUTION)
    return best


def _checked(problem: Problem, reply: Reply) -> DraftSolution | None:
    """With any slips in its arithmetic put right."""
    written = tuple(standing(reply.text))
    if not written or reply.is_cut_short or refusal(problem, written):
        return None
    with suppress(StoppedError), budget():
        proposal = proposal_from(tasks_of(problem)[0], reply)
        if not proposal.lines:
            return None
        derivation, answer = proposal.checked.derivation, proposal.checked.outcome.answer
        doubt = None if answer and not proposal.objection else UNCHECKED
        doubt = proposal.objection if derivation.mistakes else doubt
        key = show(answer) if answer else proposal.lines[-1]
        return DraftSolution(key, tuple(proposal.lines), True, doubt)
    return DraftSolution(written[-1], written, True, UNCHECKED)
