"""Mechanics and circuits."""

from correction.rules.formula import Formula

ENTRIES = (
    Formula("speed", "Speed", "v = d/t", cue=r"speed|velocity"),
    Formula(
        "acceleration",
        "Acceleration",
        "a = (v - u)/t",
        cue=r"accelerat\w*|decelerat\w* & s|sec|second|minute",
    ),
    Formula(
        "final-velocity", "The final velocity", "v = u + a*t", cue=r"accelerat\w* & speed|velocity"
    ),
    Formula(
        "displacement",
        "The distance travelled under constant acceleration",
        "s = u*t + 1/2*a*t^2",
        cue=r"accelerat\w* & distance|far",
        slips=("u*t + 1/2*(a*t)^2",),
    ),
    Formula(
        "distance-from-rest",
        "The distance travelled from rest",
        "s = 1/2*a*t^2",
        cue=r"rest|dropped|falls & distance|far|height|deep",
    ),
    Formula(
        "velocity-squared",
        "The square of the final velocity",
        "v^2 = u^2 + 2*a*s",
        cue=r"accelerat\w*|dropped|thrown|brak(e|ing)",
    ),
    Formula(
        "distance-at-mean-speed",
        "The distance travelled at a steadily changing speed",
        "s = (u + v)/2*t",
        cue=r"uniform|steady|steadily & distance|far",
        slips=("v*t",),
    ),
    Formula("newtons-second-law", "Force", "F = m*a", cue=r"force & mass|kg", slips=("m/a",)),
    Formula("acceleration-from-force", "Acceleration", "a = F/m", cue=r"force & mass|kg"),
    Formula(
        "resultant-force",
        "The resultant force",
        "R = F - f",
        cue=r"friction|resist\w*|drag|oppos\w*",
        slips=("F + f",),
        because="Friction and resistance act against the motion, so they are subtracted",
    ),
    Formula("weight", "Weight", "W = m*g", cue=r"weigh|weight|lift & kg", slips=("m/g",)),
    Formula(
        "kinetic-energy",
        "Kinetic energy",
        "KE = 1/2*m*v^2",
        cue=r"kinetic",
        slips=("1/2*(m*v)^2", "m*v"),
    ),
    Formula(
        "potential-energy",
        "Gravitational potential energy",
        "PE = m*g*h",
        cue=r"potential|lift|raised",
        slips=("m*h", "1/2*m*g*h"),
    ),
    Formula("momentum", "Momentum", "p = m*v", cue=r"momentum", slips=("1/2*m*v^2", "m/v")),
    Formula("work-done", "Work done", "W = F*d", cue=r"work (is )?done|much work", slips=("F/d",)),
    Formula("power", "Power", "P = E/t", cue=r"power"),
    Formula("density", "Density", "d = m/V", cue=r"density"),
    Formula("pressure", "Pressure", "p = F/A", cue=r"pressure"),
    Formula("wave-speed", "The speed of a wave", "v = f*l", cue=r"wave", slips=("f/l",)),
    Formula("ohms-law", "Voltage", "V = I*R", cue=r"resist\w*|ohm|Ω|circuit", slips=("I/R", "R/I")),
    Formula("current", "Current", "I = V/R", cue=r"resist\w*|ohm|Ω|circuit"),
    Formula(
        "electrical-power", "Electrical power", "P = I^2*R", cue=r"resist\w*|ohm|Ω|circuit & power"
    ),
    Formula(
        "resistors-in-parallel",
        "The resistance of two resistors in parallel",
        "R = a*b/(a + b)",
        cue=r"parallel & resist\w*|ohm|Ω|circuit",
        slips=("a + b",),
    ),
    Formula(
        "parallel-reciprocal",
        "The parallel resistance",
        "R = 1/t",
        cue=r"parallel & resist\w*|ohm|Ω|circuit",
        slips=("t",),
        because="The reciprocals add up to the reciprocal of the resistance",
    ),
    Formula(
        "tension-lifting",
        "The force that lifts a mass",
        "T = m*g + m*a",
        cue=r"lift|upward|rope|cable & accelerat\w*",
        slips=("m*a", "m*g", "m*g - m*a"),
        because="The force has to balance the weight as well as give the acceleration",
    ),
    Formula(
        "resistors-in-series",
        "The resistance of two resistors in series",
        "R = a + b",
        cue=r"series & resist\w*|ohm|Ω|circuit",
        slips=("a*b/(a + b)",),
    ),
)
