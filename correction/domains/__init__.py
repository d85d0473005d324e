"""The parts of the syllabus. Each is one folder, which registers what it knows with the core."""

from correction.domains import (
    brackets,
    calculus,
    complex_numbers,
    equations,
    functions,
    geometry,
    number,
    physics,
    probability,
    proof,
    sequences,
    vectors,
)

# Where two explain a line, the earlier one names the mistake.
DOMAINS = (
    brackets.DOMAIN, number.DOMAIN, functions.DOMAIN, calculus.DOMAIN, equations.DOMAIN,
    sequences.DOMAIN, geometry.DOMAIN, probability.DOMAIN, physics.DOMAIN, proof.DOMAIN,
    complex_numbers.DOMAIN, vectors.DOMAIN,
)  # fmt: skip
