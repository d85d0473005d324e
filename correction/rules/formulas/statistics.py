"""Probability and statistics."""

from correction.rules.formula import Formula

ENTRIES = (
    Formula("weighted-mean", "The mean of two groups together", "m = (p*a + q*b)/(p + q)", cue=r"mean|average", slips=("(a + b)/2", "(p*a + q*b)/2"), because="Groups of different sizes count in proportion to their sizes", words=(("halfway between them", "weighted by the sizes"),)),
    Formula("standard-deviation", "The standard deviation", "s = sqrt(v)", cue=r"standard deviation", slips=("v/2",)),
    Formula("population-variance", "The variance of a population", "v = t/n", cue=r"variance|standard deviation", slips=("t/(n - 1)",)),
    Formula("binomial-probability", "A binomial probability", "P = C(n, k) * p^k * (1 - p)^(n - k)", cue=r"probabilit|chance & exactly", slips=("p^k * (1 - p)^(n - k)", "C(n, k) * p^k")),
    Formula("without-replacement", "The chance on the second draw", "P = a/(n - 1)", cue=r"without replac|not replac|eats|at once|together|keeps", slips=("a/n",), because="The first one is not put back, so there is one fewer in all"),
    Formula("second-of-a-kind", "The chance of a second of the same kind", "P = (a - 1)/(n - 1)", cue=r"without replac|not replac|eats|at once|together|keeps", slips=("a/n", "a/(n - 1)"), because="The first one is not put back, so there is one fewer of its kind and one fewer in all"),
    Formula("independent-events", "The chance that both happen", "P = a*b", cue=r"probabilit|chance & both|\band\b", slips=("a + b",), because="The chances of independent events multiply", words=(("add", "multiply"),)),
    Formula("either-event", "The chance that either happens", "P = a + b - c", cue=r"probabilit|chance & \bor\b|∪|cup", slips=("a + b",), because="Outcomes that are in both events are counted twice, and must be taken off once"),
    Formula("at-least-one", "The chance of at least one", "P = 1 - (1 - p)^n", cue=r"probabilit|chance & at least", slips=("n*p", "(1 - p)^n", "1 - p^n"), because="\"At least one\" is everything except \"none\""),
    Formula("either-order", "The chance of one of each", "P = 2*a*b", cue=r"probabilit|chance & one of each|exactly one|different", slips=("a*b",), because="It can happen in either order"),
    Formula("combinations", "The number of selections", "c = C(n, k)", cue=r"ways|choose|select|committee", slips=("n!/(n - k)!", "n*k"), because="The order of a selection does not matter"),
)
