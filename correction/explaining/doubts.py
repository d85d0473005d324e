"""Results that cannot be proofs, since the text may not be what the student meant."""

from dataclasses import replace

from correction.checking.solution import Checked
from correction.records.result import Basis, Result

MEANT_OTHERWISE = (
    "The student was shown this reading. The line would not be wrong if it was meant another way."
)


def unproved_if_meant_otherwise(result: Result, freely: Checked) -> Result:
    """A student can confirm a reading without looking. `freely` is checked under every reading."""
    blamed = result.first_wrong
    if blamed is None or any(fact.step <= blamed for fact in freely.derivation.mistakes):
        return result
    steps = list(result.steps)
    grounds = " ".join(filter(None, (steps[blamed].grounds, MEANT_OTHERWISE)))
    steps[blamed] = replace(steps[blamed], basis=Basis.LIKELY, grounds=grounds)
    return replace(result, steps=tuple(steps), basis=Basis.LIKELY)


def unproved_as_a_transcript(result: Result) -> Result:
    """A model can mend a line as it reads it, or spoil one."""
    steps = tuple(replace(step, basis=step.basis and Basis.LIKELY) for step in result.steps)
    return replace(result, steps=steps, basis=result.basis and Basis.LIKELY)
