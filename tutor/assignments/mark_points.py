"""A problem's own mark scheme."""

import re
from dataclasses import dataclass

MOST_POINTS = 30


@dataclass(frozen=True)
class MarkPoint:
    text: str
    is_accuracy: bool
    worth: int

    @classmethod
    def written_as(cls, line: str) -> "MarkPoint | None":
        code = re.match(r"d?([MAB])([1-9])(?:ft|dep)?\b", line, re.IGNORECASE)
        return cls(line, code[1].upper() == "A", int(code[2])) if code else None
