import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from correction.evidence.regrouping import Regrouper, same_meaning
from correction.rules.patterns import pattern


def passes_through(whole, part, givens):
    regrouper = Regrouper(frozenset(givens))
    value = regrouper.value(pattern(part))
    return any(same_meaning(value, other) for other in regrouper.waypoints(pattern(whole)))


@pytest.mark.parametrize(
    ("part", "expected"),
    [
        ("12 × 7", True),
        ("20 × 7", True),
        ("7 × 12 × 15", True),
        ("15 × 12 - 20", True),
        ("15 + 12", False),
        # It is 140, as 20 × 7 is, but made from other numbers.
        ("15 × 12 - 20 - 20", False),
    ],
)
def test_a_value_counts_only_if_it_is_made_from_the_same_numbers(part, expected):
    assert passes_through("(15 × 12 - 20) × 7", part, {15, 12, 20}) is expected


@settings(derandomize=True, database=None, deadline=None, max_examples=50)
@given(st.lists(st.integers(3, 999), min_size=3, max_size=6, unique=True), st.randoms())
def test_any_partial_sum_may_be_scaled_before_the_rest_is_added(numbers, random):
    scale, *terms = numbers
    chosen = random.sample(terms, random.randint(1, len(terms)))
    whole = f"{scale} × ({' + '.join(map(str, terms))})"
    assert passes_through(whole, " + ".join(f"{term} × {scale}" for term in chosen), numbers)
