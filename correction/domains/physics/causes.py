"""Wrong quantities and impossible formulas in physics."""

import math

from correction.domains.physics.dimensions import inconsistent
from correction.evidence.causes import Cause, saying
from correction.records.result import ErrorType

ENTRIES = (
    Cause(
        "celsius-for-kelvin",
        "Using °C where kelvin are needed",
        truth="This law needs the temperature in kelvin, which is 273 more than in °C",
        hint="Which scale of temperature does this law need?",
        error_type=ErrorType.UNITS,
        cue=r"° ?C|celsius",
        should=lambda x, givens: [x + 273] * (x in givens),
        example=(
            "A gas at 27 °C and 100 kPa is heated to 400 K in a rigid can. Find its "
            "pressure in kPa.",
            "133",
            "100 × 400 ÷ 27 = 1481",
        ),
    ),
    Cause(
        "mass-for-weight",
        "Using a mass as a force",
        truth="A weight is the mass times g",
        hint="Is that number in kilograms or in newtons?",
        error_type=ErrorType.FORMULA_MISUSE,
        cue=r"\bkg\b & force|weight|tension|friction|pressure|work|energy|power|moment\b",
        should=lambda x, givens: [
            x * g for g in (9.8, 9.81, 10) if x in givens and (g in givens or g == 9.8)
        ],
        unless=r"9\.8|\bm?g\b",
        is_easily_met=True,
        example=(
            "A 20 kg child sits 3 m from a pivot. Find the moment of the weight in N m.",
            "588",
            "F = 20|20 × 3 = 60",
        ),
    ),
    Cause(
        "direction-ignored",
        "Leaving out the sign of a direction",
        truth="Quantities in opposite directions have opposite signs",
        hint="Choose a positive direction. Which of your quantities point the other way?",
        error_type=ErrorType.LOGICAL,
        cue=r"opposite|rebound|bounc|towards each other|head-on|upwards? & m/s|m ?s",
        should=lambda x, givens: [-x] * (x in givens),
        example=(
            "A 2 kg ball hits a wall at 5 m/s and rebounds at 3 m/s. Find the size of "
            "its change in momentum.",
            "16",
            "2 × 5 - 2 × 3 = 4",
        ),
    ),
    Cause(
        "force-not-resolved",
        "Using a whole force or velocity for its component",
        truth="Only the component in that direction counts",
        hint="Draw the triangle. How much of it acts in the direction that you need?",
        error_type=ErrorType.LOGICAL,
        cue=r"°|degree & inclin|slope|horizontal|vertical|ramp & \bN\b|kg|m/s",
        should=lambda x, givens: [
            x * f(math.radians(a))
            for a in sorted(givens)
            for f in (math.cos, math.sin)
            if 5 <= a < 90 and a != x
        ],
        unless=r"sin|cos",
        is_easily_met=True,
        example=(
            "A rope at 60° to the horizontal pulls with 50 N for 4 m. Find the work done.",
            "100 J",
            "50 × 4 = 200",
        ),
    ),
    Cause(
        "steady-speed-assumed",
        "Multiplying the final speed by the time",
        truth="Distance is speed times time only at a steady speed, and here the speed changes",
        hint="Was it going that fast for the whole of the time?",
        error_type=ErrorType.FORMULA_MISUSE,
        cue=r"^(?!.*(?:then|constant (?:speed|velocity)|steady|horizontal|react))"
        r".*(?:accelerates|decelerates)",
        steps=saying(r"\b[sd] ?= ?v ?[×x*]? ?t\b(?! ?[-+−/÷])|distance ?= ?speed ?[×x*] ?time"),
        is_decisive=True,
        example=(
            "A bus accelerates from rest at 2 m/s² for 6 s. How far does it go?",
            "36 m",
            "it gets to 12 m/s|distance = speed × time|so it goes 72 m",
        ),
    ),
    Cause(
        "dimensions-do-not-match",
        "A formula whose two sides have different units",
        truth="The two sides of this formula have different units, so it cannot be right",
        hint="Put units in place of the letters. Do the two sides agree?",
        error_type=ErrorType.FORMULA_MISUSE,
        cue=r"\d ?(?:N|J|W|V|A|Ω|Hz|kg|m/s|m ?s)\b",
        steps=inconsistent,
        is_decisive=True,
        example=(
            "A 4 kg mass moves at 3 m/s on a circle of radius 2 m. Find the force on it.",
            "18 N",
            "F = mv/r|F = 4 × 3/2 = 6 N",
        ),
    ),
)
