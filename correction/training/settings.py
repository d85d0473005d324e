"""What a run can be told. Each field is an option of `stepmend train`."""

from dataclasses import dataclass, field
from typing import Any


def _setting(default: float, meaning: str, least: float = 1) -> Any:
    return field(default=default, metadata={"help": meaning, "least": least})


@dataclass(frozen=True)
class Settings:
    steps: int = _setting(100, "supervised updates", least=0)
    rounds: int = _setting(20, "rounds of rollouts, in each stage that has them", least=0)
    batch: int = _setting(8, "problems in an update or a round")
    samples: int = _setting(4, "rollouts from each start", least=2)
    rate: float = _setting(5e-4, "the supervised learning rate; reinforcement has a fifth", least=0)
    rank: int = _setting(16, "of the LoRA adapters")
    tokens: int = _setting(0, "the longest reply; 0 fits it to the worked solutions", least=0)
    micro_batch: int = _setting(8, "texts in one backward pass; fewer need less memory")
    held_out: int = _setting(200, "the most problems to measure on")
    seed: int = 0
