"""Whether drawing a sample again when its entropy is high beats doing so at random."""

from __future__ import annotations

import os
from argparse import ArgumentParser
from dataclasses import replace
from itertools import permutations
from pathlib import Path
from random import Random
from statistics import fmean, quantiles

from benchmarks.tables import ratio, table
from correction import Assistant, connect
from correction.assisted.solving import Afresh, proposal_from
from correction.assisted.voting import SAMPLES
from correction.brief import check
from correction.evaluation.cases import Case, read_cases
from correction.llm.consultation import Consultation

Sample = tuple[float, bool]
"""Its entropy, and whether it passes the checks and reaches the key."""


def samples_for(case: Case, model: Assistant) -> list[Sample]:
    derivation = check(case.problem, case.steps).derivation
    requests = [
        replace(Afresh(seed).request(derivation), wants_chances=True) for seed in range(1, SAMPLES)
    ]
    return [
        (reply.entropy, proposal_from(derivation.task, reply).is_sound)
        for reply in Consultation(model).ask(requests)
        if reply and reply.entropy is not None
    ]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("file", metavar="FILE", type=Path, help="labelled solutions with keys")
    parser.add_argument("--model", default=os.environ.get("STEPMEND_MODEL", "none"))
    parser.add_argument("--sample", type=int, default=40)
    options = parser.parse_args()
    if not (model := connect(options.model)):
        parser.error("this needs a model")
    cases = [
        c for c in read_cases(options.file.read_bytes()) if c.problem.answer and not c.is_correct
    ]
    drawn = [
        samples_for(c, model) for c in Random(0).sample(cases, min(options.sample, len(cases)))
    ]
    pairs = [pair for samples in drawn for pair in permutations(samples, 2)]
    # A second sample is as good as a first, so drawing again at random changes nothing.
    plain = fmean(first[1] for first, _ in pairs)
    rows = []
    for gate in quantiles((first[0] for first, _ in pairs), n=4):
        gated = fmean((second if first[0] > gate else first)[1] for first, second in pairs)
        cost = 1 + fmean(first[0] > gate for first, _ in pairs)
        either = plain + (cost - 1) * fmean(second[1] and not first[1] for first, second in pairs)
        rows.append({
            "gate": f"{gate:.2f}",
            "samples": ratio(cost, 1),
            "% sound": f"{100 * gated:.1f} ({ratio(gated, plain)})",
            "keeping both, for the same samples": f"{100 * either:.1f} ({ratio(either, plain)})",
        })  # fmt: skip
    table(f"{sum(map(len, drawn))} samples, of which {100 * plain:.1f}% are sound", rows)


if __name__ == "__main__":
    main()
