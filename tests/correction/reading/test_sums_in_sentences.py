import pytest

from correction.expressions.tree import is_statement
from correction.expressions.writing import show
from correction.reading.dialect import Dialect
from correction.reading.lines import read


@pytest.mark.parametrize(
    ("line", "sums"),
    [
        ("He earns $12/day x 5 days = $60.", ["12 × 5 = 60"]),
        ("6 bags of rice + 4 bags of red lentils = 10 bags", ["6 + 4 = 10"]),
        ("2 (for the cat) + 8 (for the dog) = 10", ["2 + 8 = 10"]),
        ("She does 3 sets * 15 sit-ups = 45 sit-ups.", ["3 × 15 = 45"]),
        ("Day 3:100+20=120", ["100 + 20 = 120"]),
        ("That is 2*6=<<2*6=12>>12 eggs.", ["2 × 6 = 12"]),
        ("42 - 28 = 14(km/h)", ["42 - 28 = 14"]),
        (r"Then: - \(4! = 24\) - \(3! = 6\)", ["4! = 24", "3! = 6"]),
    ],
)
def test_words_inside_a_sum_do_not_break_it(line, sums):
    claims = read(line, Dialect()).claims
    assert [show(claim.expr) for claim in claims if is_statement(claim.expr)] == sums
