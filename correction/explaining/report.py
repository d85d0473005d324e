"""Put what the check and the search found into a Result."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from correction.algebra.sampling import sampled
from correction.algebra.units import is_compound
from correction.checking.answers.outcome import Arrival
from correction.checking.derivation import Derivation, Diagnosis, Fact
from correction.checking.meaning import is_label
from correction.checking.proof import (
    is_only_doubtful,
    is_proved_first,
    is_proved_right,
    is_proved_unfinished,
)
from correction.checking.solution import Checked, shows_working
from correction.diagnosis.explanation import diagnose
from correction.evidence.standing import Standing
from correction.explaining.approach import ANSWER_ALONE, method_of, reached_in
from correction.explaining.grounds import grounds_for, reading_of
from correction.explaining.highlights import changed
from correction.explaining.sharpening import sharpened, stopping_short
from correction.explaining.steps import step_results
from correction.expressions.tree import Expr, Op, is_equation, is_numeral, number
from correction.expressions.writing import LATEX, show, write
from correction.reading.task import Reach
from correction.records.budget import OutOfTimeError, StoppedError
from correction.records.result import (
    Basis,
    Change,
    CorrectedLine,
    ErrorType,
    Result,
    Status,
    StepResult,
    Verdict,
)
from correction.rules.catalogue import HINTS
from correction.search.draft import Attempt, Review
from correction.search.ranking import UNFINISHED

DISPUTE = "The key disagrees with the problem as it is written. Please check the key."
FOLLOWS_ON = "There is no new mistake: this follows on from a wrong answer to an earlier part."
OUT_OF_REACH = (
    "Stepmend could not follow the worked solution to this problem, so it checked only the answer."
)
AFTER_A_DOUBT = "It depends on what a line above was meant to say."


def report(review: Review) -> Result:
    result, checked = _findings(review), review.checked
    derivation = checked.derivation
    steps = tuple(
        replace(
            step,
            reading=reading_of(derivation.facts_of(n)),
            reached=reached_in(derivation, n),
            grounds=grounds_for(derivation, n, step, review.compared_with),
        )
        for n, step in enumerate(result.steps)
    )
    answer = _plain_answer(checked)
    return replace(
        result,
        method=_method(review, result),
        steps=steps,
        own_answer=show(answer) if answer else None,
        has_working=shows_working(derivation),
    )


def _method(review: Review, result: Result) -> str | None:
    derivation = review.checked.derivation
    if not shows_working(derivation):
        return ANSWER_ALONE if derivation.facts else None
    if review.attempt and result.correction:
        return method_of(review.attempt.draft.derivation)
    return None if result.status is Status.FLAGGED else method_of(derivation)


def _findings(review: Review) -> Result:
    checked, attempt = review.checked, review.attempt
    derivation, arrival = checked.derivation, checked.outcome.arrival
    remark = DISPUTE if derivation.task.key_disputed else None
    if derivation.task.reach is Reach.FAULTED:
        return _of_the_answer_alone(checked)
    if is_only_doubtful(checked):
        return _with_a_doubtful_line(checked)
    lines = _corrected_lines(review)
    diagnoses = {
        fact.step: _diagnosis(derivation, fact, attempt) for fact in reversed(derivation.mistakes)
    }
    diagnoses |= dict([review.wrong_words] if review.wrong_words else [])
    diagnoses |= _sharpened(review, diagnoses, lines)
    for step in sorted(diagnoses)[: bool(review.sentence)]:
        if diagnoses[step].is_vague or diagnoses[step].only_compares:
            diagnoses[step] = replace(diagnoses[step], explanation=review.sentence)
    follow_through = bool(lines) and not diagnoses and arrival is Arrival.MISSED
    steps = step_results(checked, diagnoses, lines)
    first, proved = None, False
    if diagnoses:
        first = min(diagnoses)
        diagnosis = diagnoses[first]
        false = derivation.mistakes[:1] if not review.wrong_words else []
        proved = any(is_proved_first(checked, fact) for fact in false)
    elif arrival is Arrival.UNFINISHED:
        first, proved = len(steps) - 1, is_proved_unfinished(checked)
        diagnosis = _unfinished(checked)
        diagnosis = stopping_short(review.case, diagnosis) if review.case else diagnosis
    elif follow_through:
        diagnosis = Diagnosis(None, FOLLOWS_ON)
    elif arrival is Arrival.MISSED:
        diagnosis = _unexplained(checked)
    elif arrival is Arrival.REACHED:
        basis = Basis.PROVED if is_proved_right(checked) else Basis.LIKELY
        answer = _latex(checked)
        return Result(
            status=Status.CORRECT, steps=steps, answer=answer, basis=basis, message=remark
        )
    else:
        return Result(status=Status.UNSURE, steps=steps, message=_doubt(checked))
    return Result(
        status=Status.CORRECTED if lines else Status.FLAGGED,
        first_wrong=first,
        error_type=diagnosis.error_type,
        misconception=diagnosis.misconception,
        explanation=diagnosis.explanation,
        steps=steps,
        correction=lines,
        answer=_latex(attempt.ending) if lines and attempt and attempt.ending else None,
        basis=Basis.PROVED if proved else Basis.LIKELY,
        follow_through=follow_through,
        is_models_own=bool(lines) and review.is_models_own,
        another_way=() if lines else review.another_way,
        hint=None if follow_through else _hint(diagnosis),
        message=remark,
    )


def _sharpened(
    review: Review, diagnoses: dict[int, Diagnosis], lines: Sequence[CorrectedLine]
) -> dict[int, Diagnosis]:
    """Work that seemed only unfinished may turn out to end in a mistake."""
    step = review.first_wrong
    if review.case is None or step is None:
        return {}
    if step in diagnoses and any(x.source == step and x.change is Change.KEPT for x in lines):
        return {step: stopping_short(review.case, _unfinished(review.checked))}
    if step not in diagnoses:
        is_short = review.types[ErrorType.INCOMPLETE] > UNFINISHED or is_proved_unfinished(
            review.checked
        )
        if is_short or max(review.case.standings.of_steps) <= Standing.TRUE:
            return {}
    mended = next((x.text for x in lines if x.source == step and x.change is Change.FIXED), "")
    return {step: sharpened(review.case, step, diagnoses.get(step), review.types, mended)}


def _hint(diagnosis: Diagnosis) -> str:
    return HINTS.get(diagnosis.misconception or "", (diagnosis.error_type or ErrorType.OTHER).hint)


def _of_the_answer_alone(checked: Checked) -> Result:
    """Where the engine faults the teacher's own solution, its view of a student's is worthless."""
    found = unchecked([line.text for line in checked.derivation.lines], OUT_OF_REACH)
    match checked.outcome.arrival:
        case Arrival.UNKNOWN:
            return found
        case Arrival.REACHED:
            answer = _latex(checked)
            return replace(
                found, status=Status.CORRECT, basis=Basis.LIKELY, answer=answer, message=None
            )
    explanation = f"The answer does not match the key. {OUT_OF_REACH}"
    return replace(
        found,
        status=Status.FLAGGED,
        basis=Basis.LIKELY,
        explanation=explanation,
        message=None,
        hint=ErrorType.OTHER.hint,
    )


def _with_a_doubtful_line(checked: Checked) -> Result:
    derivation = checked.derivation
    wrong = derivation.mistakes[0]
    reason = f"As it was read, it does not hold. {diagnose(derivation, wrong, None).explanation}"
    steps = list(step_results(checked, {}, ()))
    for n in {fact.step for fact in derivation.facts if fact.tainted and fact.step >= 0}:
        steps[n] = StepResult(verdict=Verdict.UNCHECKED, reason=AFTER_A_DOUBT)
    steps[wrong.step] = StepResult(
        verdict=Verdict.UNCHECKED, reason=reason, marked=(wrong.claim.span,)
    )
    is_right = checked.outcome.arrival is Arrival.REACHED
    start = "The answer is right, but" if is_right else "The answer could not be checked, and"
    message = f"{start} line {wrong.step + 1} may not hold as it is written. Please read it."
    return Result(status=Status.UNSURE, steps=tuple(steps), message=message)


def _unfinished(checked: Checked) -> Diagnosis:
    form = checked.derivation.task.form
    wanted = f", which the question asks for {form.phrase}" if form and not form.is_accuracy else ""
    start = "The working is right, but it" if is_proved_unfinished(checked) else "The working"
    return Diagnosis(ErrorType.INCOMPLETE, f"{start} stops before the answer{wanted}.")


def _unexplained(checked: Checked) -> Diagnosis:
    answer = checked.outcome.answer
    given = (
        f"The answer, {show(answer)}," if answer and not checked.outcome.in_words else "The answer"
    )
    if _is_all_checked(checked.derivation) and not checked.outcome.in_words:
        sentence = f"{given} is wrong though the sums are right, so the mistake is in the set-up."
        return Diagnosis(ErrorType.LOGICAL, sentence)
    return Diagnosis(None, f"{given} is wrong, but no step could be shown to be the cause.")


def _is_all_checked(derivation: Derivation) -> bool:
    """Whether every line was read, and every sum in it was checked and holds."""
    sums = [fact for fact in derivation.facts if not fact.is_mention or not is_numeral(fact.expr)]
    sums = [fact for fact in sums if fact.expr.args]
    unread = any(line.unread for line in derivation.lines)
    return bool(sums) and not unread and all(f.finding.verdict is Verdict.RIGHT for f in sums)


def _doubt(checked: Checked) -> str:
    derivation = checked.derivation
    if checked.outcome.doubt:
        return checked.outcome.doubt
    if not derivation.lines:
        return "There is no working to check."
    if derivation.task.is_formal or derivation.task.keys or derivation.task.subject:
        return "No mistake was found, but the conclusion could not be checked."
    return "No mistake was found, but there is no key to check the answer against."


def _latex(checked: Checked) -> str | None:
    answer = _plain_answer(checked)
    return write(answer, LATEX) if answer else None


def _plain_answer(checked: Checked) -> Expr | None:
    def without_units(node: Expr) -> Expr | None:
        return node.args[0].rewrite(without_units) if node.op is Op.QUANTITY else None

    def improper(node: Expr) -> Expr | None:
        fraction = node.op in (Op.MIXED, Op.DIV) and is_numeral(node)
        return number(value) if fraction and isinstance(value := sampled(node), Fraction) else None

    answer, fact = checked.outcome.answer, checked.outcome.fact
    keys = (key.expr for key in checked.derivation.task.keys[:1] if key.expr)
    if (
        fact
        and fact.condition
        and not is_label(fact.start)
        and any(
            is_equation(key) and len(key.args[0].symbols) > 1 and key.args[0].op in (Op.ADD, Op.SUB)
            for key in keys
        )
    ):
        return fact.condition.fresh()
    if answer and is_compound(answer):
        return answer.fresh()
    return answer and answer.rewrite(without_units).rewrite(improper).bare.fresh()


def _corrected_lines(review: Review) -> tuple[CorrectedLine, ...]:
    """Nothing, unless the correction both changes something and builds on the student's work."""
    derivation, attempt = review.checked.derivation, review.attempt
    entries = attempt.draft.entries if attempt else ()
    own = [entry for entry in entries if entry.change and entry.source is not None]
    is_built_on = any(review.is_models_own or derivation.lines[e.source or 0].claims for e in own)
    if all(entry.change is Change.KEPT for entry in entries) or not is_built_on:
        return ()
    return tuple(
        CorrectedLine(
            text=entry.text,
            change=entry.change,
            source=entry.source,
            marked=changed(derivation.lines[entry.source].text, entry.text)[1]
            if entry.source is not None
            else (),
        )
        for entry in entries
        if entry.text is not None and entry.change
    )


def _diagnosis(derivation: Derivation, fact: Fact, attempt: Attempt | None) -> Diagnosis:
    sources = [entry.source for entry in attempt.draft.entries if entry.change] if attempt else []
    mended = None
    if attempt and fact.step in sources:
        theirs, ours = (
            derivation.facts_of(fact.step),
            attempt.draft.derivation.facts_of(sources.index(fact.step)),
        )
        mended = ours[theirs.index(fact)] if len(ours) == len(theirs) else None
    return diagnose(derivation, fact, mended)


def unchecked(steps: Sequence[str], reason: str) -> Result:
    each = StepResult(verdict=Verdict.UNCHECKED, reason=reason)
    return Result(status=Status.UNSURE, steps=(each,) * len(steps), message=reason)


def stopped(steps: Sequence[str], error: StoppedError) -> Result:
    if isinstance(error, OutOfTimeError):
        return replace(unchecked(steps, "Checking this solution took too long."), timed_out=True)
    return unchecked(steps, "This solution needs more working out than Stepmend allows itself.")
