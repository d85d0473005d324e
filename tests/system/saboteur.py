"""`manage.py`, with an engine that obeys three words. Its workers import this file too.

POISON kills the worker. PAUSE turns the file `armed` into `gate`, which names the worker, and holds
the search until that is deleted. CRASH raises an error that quotes the work.
"""

import os
import signal
import time
from pathlib import Path

import correction
from tutor.cli import main

real = correction.correct


def correct(problem, steps, **evidence):
    if "POISON" in steps:
        os.kill(os.getpid(), signal.SIGKILL)
    if "CRASH" in steps:
        raise ValueError(steps)
    if "PAUSE" in steps and Path("armed").exists():
        Path("armed").write_text(str(os.getpid()))
        gate = Path("armed").rename("gate")
        while gate.exists():
            time.sleep(0.05)
    return real(problem, steps, **evidence)


correction.correct = correct

if __name__ == "__main__":
    main()
