"""Wrong numbers from percentages, bounds and units."""

from collections.abc import Collection, Iterator

from correction.evidence.causes import Cause, scaled
from correction.records.result import ErrorType


def _as_a_percentage(x: float, givens: Collection[float]) -> Iterator[float]:
    for rate in givens:
        slips = {
            rate / 10: rate / 100,
            1 + rate / 10: 1 + rate / 100,
            1 - rate / 10: 1 - rate / 100,
        }
        yield from (true for slip, true in slips.items() if rate < 10 and abs(slip - x) < 1e-9)


def _other_bound(x: float, givens: Collection[float]) -> list[float]:
    return [2 * y - x for y in givens if f"{abs(x - y):.0e}"[0] == "5" and abs(x - y) <= y / 8]


def _as_hours(x: float, givens: Collection[float]) -> list[float]:
    minutes = round(x % 1 * 100, 6)
    return [x // 1 + minutes / 60] if 0 < minutes < 60 and minutes in givens else []


ENTRIES = (
    Cause(
        "percentage-as-a-decimal",
        "Writing a small percentage as tenths",
        truth="A percentage is a number of hundredths",
        hint="How many hundredths is the percentage? Write that as a decimal.",
        error_type=ErrorType.COMPUTATIONAL,
        cue=r"%|per ?cent",
        should=_as_a_percentage,
        example=("A coat costs £60. It goes up by 5%. Find the new price.", "£63", "60 × 1.5 = 90"),
    ),
    Cause(
        "change-the-wrong-way",
        "Increasing for a decrease, or the reverse",
        truth="A multiplier is above 1 for an increase and below 1 for a decrease",
        hint="Does the amount go up or down? Does your multiplier do that?",
        error_type=ErrorType.MISREAD,
        cue=r"%|per ?cent",
        should=lambda x, givens: [2 - x] * (x < 2 and round(abs(x - 1) * 100, 6) in givens),
        example=("A £60 coat is reduced by 15%. Find the new price.", "£51", "60 × 1.15 = 69"),
    ),
    Cause(
        "wrong-bound",
        "Using the wrong bound",
        truth="To make a difference or a quotient as large as it can be, take away or "
        "divide by a lower bound, and the reverse to make it small",
        hint="Would a larger value here make your result larger or smaller?",
        error_type=ErrorType.BOUNDING,
        cue=r"bound|greatest|least|m(?:ax|in)imum|largest|smallest & nearest|correct to"
        r"|round",
        should=_other_bound,
        example=(
            "Jo runs 200 m, to the nearest 10 m, in 32 s, to the nearest second. Find "
            "the upper bound of her speed.",
            "6.51 m/s",
            "205 ÷ 32.5 = 6.31",
        ),
    ),
    Cause(
        "bound-not-used",
        "Using the rounded value in place of its bound",
        truth="A rounded measurement can be out by half of the unit that it was rounded to",
        hint="How far from the given value could the true one be?",
        error_type=ErrorType.BOUNDING,
        cue=r"bound|greatest possible|least possible & nearest|correct to|round",
        should=lambda x, givens: [
            x + d * way for d in (0.05, 0.5, 5) for way in (1, -1) if x in givens and d < x / 8
        ],
        is_easily_met=True,
        example=(
            "A square has sides of 8 cm, to the nearest cm. Find the upper bound of its perimeter.",
            "34 cm",
            "4 × 8 = 32",
        ),
    ),
    Cause(
        "minutes-as-a-decimal",
        "Writing minutes as hundredths of an hour",
        truth="An hour has 60 minutes, not 100",
        hint="What fraction of an hour are those minutes?",
        error_type=ErrorType.UNITS,
        cue=r"\bmin",
        should=_as_hours,
        example=(
            "A train goes 135 km in 1 hour 15 minutes. Find its speed in km/h.",
            "108",
            "135 ÷ 1.15 = 117.4",
        ),
    ),
    Cause(
        "time-not-converted",
        "Mixing units of time",
        truth="The times must be in the same unit as the rate",
        hint="Write the unit beside each time and each rate. Do they match?",
        error_type=ErrorType.UNITS,
        cue=r"\b(?:min|hour|month|rpm) & \b(?:s|sec\w*|h|hours?|years?|annu\w+|W|kW|A|Hz"
        r"|mph)\b",
        should=scaled(60, 3600, 12),
        is_easily_met=True,
        example=(
            "A tap gives 3 litres a second. How much does it give in 5 minutes?",
            "900 litres",
            "3 × 5 = 15",
        ),
    ),
    Cause(
        "speed-not-converted",
        "Mixing km/h with m/s",
        truth="1 m/s is 3.6 km/h",
        hint="Which unit of speed do your other numbers need?",
        error_type=ErrorType.UNITS,
        cue=r"km ?/ ?h|km ?h|kph|kilomet\w+ (?:per|an) hour",
        should=scaled(3.6),
        example=(
            "A car goes at 72 km/h for 15 s. How many metres is that?",
            "300",
            "72 × 15 = 1080",
        ),
    ),
    Cause(
        "area-units-as-lengths",
        "Converting an area or a volume as if it were a length",
        truth="The factor between two units is squared for an area and cubed for a volume",
        hint="Draw one square or cube of the larger unit. How many of the smaller fit in it?",
        error_type=ErrorType.UNITS,
        cue=r"[²³]|\^[23]|square|cubic|area|volume",
        should=lambda x, givens: [x**2, x**3] * (x in (10, 12, 100, 1000) and x not in givens),
        is_easily_met=True,
        example=("A rug is 2 m by 3 m. Find its area in cm².", "60000", "2 × 3 = 6|6 × 100 = 600"),
    ),
    Cause(
        "metric-unit-not-converted",
        "Mixing metric units",
        truth="The measurements must be converted to matching units",
        hint="Write the unit beside every number. Do they match?",
        error_type=ErrorType.UNITS,
        cue=r"\d ?(?:[kcmnμµM](?:m|g|[lL]|J|W|N|A|V|Ω|Hz|Pa|F|C|s)|g|p)\b|\b(?:kilo|centi"
        r"|milli|gram|lit[er]|cents|pence|tonne)",
        should=scaled(10, 100, 1e3, 1e4, 1e6, 1e9),
        is_easily_met=True,
        example=(
            "A ribbon of 3 m is cut into 25 cm pieces. How many are there?",
            "12",
            "3 ÷ 25 = 0.12",
        ),
    ),
    Cause(
        "imperial-unit-not-converted",
        "Mixing inches, feet and yards",
        truth="The measurements must be converted to matching units",
        hint="Write the unit beside every number. Do they match?",
        error_type=ErrorType.UNITS,
        cue=r"\b(?:feet|foot|ft)\b & \b(?:inch|yard|yd|mile)",
        should=scaled(12, 3, 9, 27, 144, 5280),
        example=(
            "A 6 foot board is cut into 9 inch pieces. How many are there?",
            "8",
            "6 ÷ 9 = 0.67",
        ),
    ),
)
