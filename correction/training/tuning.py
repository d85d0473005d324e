"""One whole run: its folder, its recipe, the saved model and the comparison."""

from __future__ import annotations

import gc
import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import torch
import transformers

from correction.llm.local import LocalModel
from correction.training.exam import Exam, Watched, comparison
from correction.training.examples import Example, UnusableError, split
from correction.training.policy import Policy, load
from correction.training.recipes import refine, reward, s3c, score
from correction.training.run import Run
from correction.training.settings import Settings
from correction.training.verifier import Rollout, is_right

RECIPES: dict[str, Callable[[Run], Exam]] = {
    "reward": reward.train,
    "s3c": s3c.train,
    "score": score.train,
    "refine": refine.train,
}
PLAN, CHECKPOINT, REPORT = "stepmend-run.json", "stepmend.checkpoint", "stepmend-report.json"


def tune(
    recipe: str,
    base: str,
    examples: Sequence[Example],
    folder: Path,
    settings: Settings,
    say: Callable[[str], None],
) -> dict[str, Any]:
    """The folder becomes the tuned model. Asking for the same run again resumes it."""
    transformers.utils.logging.disable_progress_bar()
    sound = [each for each in examples if is_right(Rollout(each.problem, "\n".join(each.worked)))]
    seen, held_out = split(sound)
    held_out = held_out[: settings.held_out]
    say(
        f"Training on {len(seen):,} solutions, with {len(held_out):,} problems held out. "
        f"{len(examples) - len(sound):,} did not check as right, and are left out."
    )
    longest = max(len("\n".join(each.worked)) for each in sound)
    settings = replace(settings, tokens=settings.tokens or min(max(80, longest // 2), 1500))
    digest = hashlib.sha256(json.dumps(list(map(asdict, examples))).encode()).hexdigest()
    plan = {"recipe": recipe, "model": base, "problems": digest, **asdict(settings)}
    del plan["micro_batch"]  # It does not change what is learned, so a run can resume with less.
    _refuse_another_run(folder, plan)
    policy = _policy(base, settings)
    folder.mkdir(exist_ok=True)
    (folder / PLAN).write_text(json.dumps(plan, indent=2), encoding="utf-8")

    say(f"Running on {policy.network.device}, in {policy.network.dtype}.")
    run = Run(policy, settings, seen, held_out, folder / CHECKPOINT, say)
    try:
        exam = RECIPES[recipe](run)
    except torch.OutOfMemoryError:
        raise UnusableError("The GPU ran out of memory. Lower --micro-batch.") from None
    run.save()
    policy.save(folder)
    del run, policy

    marks = []
    for name in (base, str(folder)):
        gc.collect()  # A GPU may hold only one model at a time.
        say(f"Measuring {name}.")
        marks.append(exam(Watched(LocalModel(name, load(name)), say)))
    report = comparison(*marks)
    (folder / REPORT).write_text(json.dumps(report, indent=2), encoding="utf-8")
    return report


def _policy(base: str, settings: Settings) -> Policy:
    try:
        policy = Policy(base, settings.rank, settings.seed)
    except (OSError, ValueError) as error:
        raise UnusableError(f"The model {base} cannot be loaded.") from error
    if not policy.tokenizer.chat_template:
        raise UnusableError(
            f"{base} is not a chat model. Choose one that is tuned to instructions."
        )
    return policy


def _refuse_another_run(folder: Path, plan: dict[str, Any]) -> None:
    if (folder / PLAN).exists():
        old = json.loads((folder / PLAN).read_bytes())
        if changed := [name for name in old if old[name] != plan.get(name)]:
            raise UnusableError(
                f"{folder} holds a run that differs in: {', '.join(changed)}. Choose a new folder."
            )
    elif folder.exists() and any(folder.iterdir()):
        raise UnusableError(f"{folder} is not empty. Choose a new folder.")
