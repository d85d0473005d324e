"""What Test gives a model: invented solutions that the exact checks alone do not mend."""

from correction import Problem

EXAMPLES = (
    (
        Problem(
            "Simplify (2x^3y)^4 / (4x^5).",
            answer="4x^7y^4",
            reference=("(2x^3y)^4 = 16x^12y^4", "16x^12y^4/(4x^5) = 4x^7y^4"),
        ),
        ("top is 8x^12y^4", "8/4=2", "x^12/x^5=x^7", "2x^7y^4"),
    ),
    (
        Problem(
            "Given sin θ = 5/13 with θ in Quadrant II, find the exact value of sin 2θ.",
            answer="-120/169",
            reference=("cos θ = -12/13", "sin 2θ = 2(5/13)(-12/13) = -120/169"),
        ),
        ("5-12-13 triangle", "cos theta = 12/13", "sin 2theta = 2(5/13)(12/13)", "= 120/169"),
    ),
    (
        Problem(
            "A woman of mass 60 kg stands in a lift which is moving upwards and slowing at "
            "1.5 m/s². Find the force of the floor on her. Take g = 9.8 m/s².",
            answer="498 N",
            reference=("R − 60g = 60(−1.5)", "R = 498 N"),
        ),
        ("W = 60 × 9.8 = 588", "up is +ve", "R − 588 = 60 × 1.5", "R = 588 + 90 = 678N"),
    ),
)
