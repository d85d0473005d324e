"""The gate: no correction is offered until its text has been read again, and found fit.

It is given the two solutions as text, and so shares nothing with whatever wrote the correction.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum

from correction.algebra.bounds import NoValueError
from correction.mending.gate import forcing, form, leftovers, repeats, truth, words, working
from correction.mending.gate.rereading import Reread


class Objection(StrEnum):
    UNCHANGED = "It keeps the wrong line."
    UNSOUND = "It has a mistake, or does not reach the answer."
    UNREAD = "A changed line cannot be read."
    FALSE = "A calculation is false."
    FORCED = "A number was chosen only to make a line true."
    REPEATS = "It says the same thing twice."
    WORDS = "Its words no longer fit its mathematics."
    FORM = "Its answer is not in the form or to the accuracy that was asked for."
    STALE = "It keeps something that came of the mistake."
    FROM_NOWHERE = "It has a number that is not worked out."


TESTS: tuple[tuple[Objection, Callable[[Reread], object]], ...] = (
    (Objection.UNCHANGED, truth.keeps_the_wrong_line),
    (Objection.UNSOUND, truth.is_not_shown_sound),
    (Objection.UNREAD, truth.has_an_unread_line),
    (Objection.UNREAD, truth.ends_ambiguously),
    (Objection.FALSE, truth.has_a_false_sum),
    (Objection.FALSE, truth.goes_on_falsely),
    (Objection.FALSE, truth.follows_a_missing_line),
    (Objection.FALSE, truth.bends_a_formula),
    (Objection.FALSE, truth.rounds_to_fit),
    (Objection.FALSE, truth.only_comes_near),
    (Objection.FALSE, truth.has_a_contrary_line),
    (Objection.FALSE, truth.contradicts_itself),
    (Objection.FORCED, forcing.has_a_forced_line),
    (Objection.REPEATS, repeats.says_something_twice),
    (Objection.WORDS, words.has_stale_words),
    (Objection.WORDS, words.rejects_what_is_gone),
    (Objection.WORDS, words.misnames_its_rounding),
    (Objection.FORM, form.approximations),
    (Objection.FORM, form.lacks_the_form),
    (Objection.FORM, form.is_left_unsimplified),
    (Objection.FORM, form.loses_the_unit),
    (Objection.STALE, leftovers.left_over),
    (Objection.STALE, leftovers.says_a_void_value),
    (Objection.STALE, leftovers.ends_in_the_middle),
    (Objection.STALE, leftovers.ends_on_another_value),
    (Objection.STALE, leftovers.uses_a_void_value),
    (Objection.STALE, leftovers.has_a_short_list),
    (Objection.FROM_NOWHERE, leftovers.no_longer_repeats),
    (Objection.FROM_NOWHERE, working.has_a_number_from_nowhere),
)
FOR_A_MODEL: dict[Callable[[Reread], object], Callable[[Reread], object]] = {
    truth.is_not_shown_sound: truth.is_shown_unsound,
    truth.has_a_false_sum: truth.writes_a_false_sum,
    leftovers.left_over: leftovers.kept_in_vain,
    working.has_a_number_from_nowhere: working.is_unearned,
}
"""What stands in for each test that refuses whatever it cannot follow, or that trusts a replay."""


def objection_to(read: Reread) -> Objection | None:
    try:
        return next((objection for objection, test in TESTS if test(read)), None)
    except NoValueError:
        return Objection.UNREAD


def objection_to_a_models(read: Reread) -> Objection | None:
    """Only what is shown to be false or unearned. What cannot be read is left to the teacher."""
    for objection, test in TESTS:
        with suppress(NoValueError):
            if objection is not Objection.UNREAD and FOR_A_MODEL.get(test, test)(read):
                return objection
    return None


def idle_steps(read: Reread, objection: Objection | None) -> set[int]:
    """The student's steps that are objected to, and that the correction may be sound without."""
    if objection is Objection.STALE:
        return leftovers.kept_in_vain(read)
    if objection is Objection.FORM:
        return form.approximations(read)
    return repeats.said_above(read) if objection is Objection.REPEATS else set()
