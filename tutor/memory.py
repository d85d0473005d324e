"""How often a process looks for garbage."""

import gc


def collect_seldom() -> None:
    """Importing Django and SymPy makes very many objects that last, and each look walks them."""
    gc.set_threshold(50_000)
