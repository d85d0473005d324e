"""Add trials up, with 95% intervals by the bootstrap."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from statistics import fmean, harmonic_mean, quantiles
from typing import Any

from correction.evaluation.trials import Trial

RESAMPLES = 1000
COMBINED = {"hm": ("acc", "csrr"), "hm_judged": ("acc", "csrr_judged"), "f1": ("step", "cleared")}
Marks = Mapping[str, float]
"""What one case earned, each out of 1."""
Figures = dict[str, float]
Intervals = dict[str, dict[str, float]]


def summaries(trials: Mapping[str, Sequence[Trial]]) -> Iterator[dict[str, Any]]:
    found = paired([[trial.marks for trial in own] for own in trials.values()])
    for (method, own), (figures, gains) in zip(trials.items(), found, strict=True):
        yield {
            "method": method,
            "solutions": len(own),
            **figures,
            "over_first_method": gains or None,
            "prompt_tokens": round(fmean(trial.prompt_tokens for trial in own)),
            "completion_tokens": round(fmean(trial.completion_tokens for trial in own)),
            "seconds": round(fmean(trial.seconds for trial in own), 2),
            "model_troubles": sum(bool(trial.trouble) for trial in own),
        }


def paired(methods: Sequence[Sequence[Marks]]) -> Iterator[tuple[Intervals, Intervals]]:
    """Each method's figures, and its gains over the first. All have the same order of cases, and
    every resample takes the same cases for all, so a gain has a paired interval."""
    size, chance = len(methods[0]), Random(0)
    draws = [range(size), *(chance.choices(range(size), k=size) for _ in range(RESAMPLES))]
    base: list[Figures] = []
    for own in methods:
        figures = [_figures([own[n] for n in draw]) for draw in draws]
        gains = [
            {name: ours[name] - theirs[name] for name in ours if name in theirs}
            for ours, theirs in zip(figures, base, strict=False)
        ]
        yield _intervals(figures), _intervals(gains) if gains else {}
        base = base or figures


def _figures(cases: Sequence[Marks]) -> Figures:
    names = {name for marks in cases for name in marks}
    found = {n: 100 * fmean(marks[n] for marks in cases if n in marks) for n in sorted(names)}
    pairs = {name: pair for name, pair in COMBINED.items() if all(part in found for part in pair)}
    return found | {name: harmonic_mean([found[a], found[b]]) for name, (a, b) in pairs.items()}


def _intervals(figures: Sequence[Figures]) -> Intervals:
    """The first is the figure itself, and the rest are its resamples."""
    found = {}
    for name, value in figures[0].items():
        low, *_, high = quantiles([each[name] for each in figures if name in each], n=40)
        found[name] = {"value": round(value, 1), "low": round(low, 1), "high": round(high, 1)}
    return found
