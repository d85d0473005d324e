from tutor.marking import jobs
from tutor.marking.broker import CORRECT_TASK, app


@app.task(name=CORRECT_TASK)
def correct(job_id: int) -> None:
    jobs.run(job_id)
