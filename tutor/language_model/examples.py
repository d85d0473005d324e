"""What Test gives a model: invented solutions that the exact checks alone do not mend."""

from correction import Problem

EXAMPLES = (
    (
        Problem(
            "Share £45 between Amy and Ben in the ratio 2:3. How much does Ben get?",
            answer="27",
            reference=("2 + 3 = 5 parts", "45 ÷ 5 = 9", "3 × 9 = 27"),
        ),
        ("Amy: 45 ÷ 2 = 22.50", "Ben: 45 ÷ 3 = 15", "Ben gets £15"),
    ),
    (
        Problem(
            "An isosceles triangle has an angle of 40° between its two equal sides. "
            "Find one of the other angles.",
            answer="70",
            reference=("180 - 40 = 140", "140 ÷ 2 = 70"),
        ),
        ("Two angles are equal, so there is another 40°", "40 + 40 = 80", "180 - 80 = 100°"),
    ),
    (
        Problem(
            "A film starts at 19:45 and lasts 110 minutes. When does it end?",
            answer="21:35",
            reference=(
                "110 minutes is 1 hour and 50 minutes",
                "19:45 + 1 hour = 20:45",
                "20:45 + 50 minutes = 21:35",
            ),
        ),
        ("An hour later it is 20:45", "45 and 50 make 95 minutes", "So it ends at 20:95"),
    ),
)
