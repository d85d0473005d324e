from functools import cache

from django import db

from tutor import language_model
from tutor.marking import jobs
from tutor.marking.broker import CORRECT_TASK, REFER_TASK, TRANSCRIBE_TASK, app
from tutor.marking.referrals import Desk
from tutor.scans import transcribing


@app.task(name=CORRECT_TASK)
def correct(job_id: int) -> None:
    jobs.run(job_id)


@cache
def desk() -> Desk:
    """This process's, with the model that its settings name."""
    assistant = language_model.assistant()
    assert assistant, "Only a worker that has a model serves the model queue."
    return Desk(assistant)


@app.task(name=REFER_TASK)
def refer(referral_id: int) -> None:
    try:
        desk().run(referral_id)
    finally:
        db.close_old_connections()


@app.task(name=TRANSCRIBE_TASK)
def transcribe(scan_id: int) -> None:
    try:
        transcribing.run(scan_id, desk().assistant)
    finally:
        db.close_old_connections()
