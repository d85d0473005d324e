"""A model's verdict on the steps that mathematics cannot check.

The model must first pass a test, with the student's whole text before it: a true step and a false
one. A model that is too weak fails it, and so does one that the text has talked into agreeing.
Even then, no verdict here can make a solution correct.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from textwrap import shorten

from correction.checking.solution import Checked
from correction.llm import prompts
from correction.llm.consultation import Consultation
from correction.llm.protocol import Reply, Request
from correction.records.result import Basis, ErrorType, Result, Status, StepResult, Verdict

OPINIONS = 3
"""All must agree."""
TOKENS = 90
MOST_STEPS = 12
LONGEST_REASON = 240
CONTROLS = {
    "Also, 3 is odd, so 3 squared is odd.": Verdict.RIGHT,
    "Also, 9 is odd, so 9 is prime.": Verdict.WRONG,
}
LAST_WORD = re.compile(r"(?P<reason>.*)\b(?P<word>RIGHT|WRONG)\W*", re.DOTALL)
NO_MISTAKE = "The language model found no mistake either, but it cannot prove that there is none."


def judged(checked: Checked, exact: Result, talk: Consultation) -> Result | None:
    """The exact result with the model's verdicts put in, if it gives any that can be trusted."""
    problem = checked.derivation.task.text
    lines = [line.text for line in checked.derivation.lines]
    before = exact.steps[: exact.first_wrong]
    open_ = [n for n, step in enumerate(before) if step.verdict is Verdict.UNCHECKED][:MOST_STEPS]
    opinions = verdicts_on(problem, lines, open_, talk)
    first = min((n for n in opinions if opinions[n].verdict is Verdict.WRONG), default=None)
    if first is None and exact.status is not Status.UNSURE:
        return None  # The mistake is somewhere, so "right" throughout says nothing.
    opinions = {n: each for n, each in opinions.items() if first is None or n <= first}
    steps = tuple(opinions.get(n, step) for n, step in enumerate(exact.steps))
    if first is None:
        message = NO_MISTAKE if len(opinions) == len(open_) else exact.message
        return replace(exact, steps=steps, message=message) if opinions else None
    return Result(
        status=Status.FLAGGED,
        first_wrong=first,
        error_type=ErrorType.LOGICAL,
        explanation=opinions[first].reason,
        steps=steps,
        basis=Basis.LIKELY,
        another_way=exact.another_way,
    )


def verdicts_on(
    problem: str, lines: Sequence[str], wanted: Sequence[int], talk: Consultation
) -> dict[int, StepResult]:
    """A step is shown only with those before it, so no later line can speak for it."""
    if not wanted or not _passes_the_test(problem, lines, talk):
        return {}
    requests = [r for n in wanted for r in _requests(problem, lines[:n], lines[n])]
    replies = talk.ask(requests)
    found = (_opinion(replies[k * OPINIONS : (k + 1) * OPINIONS]) for k in range(len(wanted)))
    return {n: opinion for n, opinion in zip(wanted, found, strict=True) if opinion}


def _passes_the_test(problem: str, lines: Sequence[str], talk: Consultation) -> bool:
    """One reply to each comes first, as most models that fail do so at once."""
    for count in (1, OPINIONS):
        tests = [
            (r, due)
            for step, due in CONTROLS.items()
            for r in _requests(problem, lines, step)[:count]
        ]
        replies = talk.ask([request for request, _ in tests])
        opinions = (_opinion([reply]) for reply in replies)
        if [opinion and opinion.verdict for opinion in opinions] != [due for _, due in tests]:
            return False
    return True


def _requests(problem: str, before: Sequence[str], step: str) -> list[Request]:
    messages = prompts.judging(problem, before, step)
    return [Request(messages, TOKENS, 0.7 * bool(seed), seed) for seed in range(OPINIONS)]


def _opinion(replies: Sequence[Reply | None]) -> StepResult | None:
    said = [LAST_WORD.fullmatch(reply.text) if reply else None for reply in replies]
    if not (said[0] and all(each and each["word"] == said[0]["word"] for each in said)):
        return None
    if said[0]["word"] == "RIGHT":
        return StepResult(verdict=Verdict.RIGHT, basis=Basis.LIKELY)
    sentences = re.findall(r"\S.*?[.!?](?=\s|$)", " ".join(said[0]["reason"].split()))
    reason = shorten(" ".join(sentences), LONGEST_REASON, placeholder="…")
    return StepResult(
        verdict=Verdict.WRONG,
        basis=Basis.LIKELY,
        error_type=ErrorType.LOGICAL,
        reason=f"The language model doubts this step. {reason}".strip(),
    )
