"""A word problem with a key and no worked solution, where right solutions are the evidence."""

from itertools import permutations

import pytest
from django.urls import reverse
from django.utils import timezone

import correction
from correction import Basis, Status
from tests.helpers import run_jobs, standing, store
from tutor.classes.models import Student
from tutor.leases import MAX_TRIES
from tutor.marking import jobs
from tutor.marking.hand_in import WrittenSolution, hand_in
from tutor.marking.markbook import markbook_for
from tutor.marking.models import Decision, Job, Result, Submission
from tutor.marking.outcomes import Standing
from tutor.marking.planning import enqueue

TICKETS = (
    "Adult tickets cost £12 and child tickets cost £7. A family buys 3 adult tickets and 4 child "
    "tickets, and pays with £80. How much change do they get?"
)
RIGHT = "3 × 12 = 36\n4 × 7 = 28\n36 + 28 = 64\n80 - 64 = 16"
ALSO_RIGHT = "3 × 12 = 36\n80 - 36 = 44\n4 × 7 = 28\n44 - 28 = 16"
STOPS_SHORT = "3 × 12 = 36\n4 × 7 = 28\n36 + 28 = 64"
SLIP = "3 × 12 = 35\n4 × 7 = 28\n35 + 28 = 63\n80 - 63 = 17"


@pytest.fixture(autouse=True)
def problem(assignment):
    assignment.paper.problems.filter(label="1").update(text=TICKETS, answer="£16")
    return assignment.paper.problems.get(label="1")


@pytest.fixture
def searches(monkeypatch):
    """Each call of the real engine, as the solution and how many classmates came with it."""
    calls, correct = [], correction.correct

    def counted(problem, steps, *, classmates, **others):
        calls.append(("\n".join(steps), len(classmates)))
        return correct(problem, steps, classmates=classmates, **others)

    monkeypatch.setattr(correction, "correct", counted)
    return calls


@pytest.fixture
def taught(submit):
    """José's solution, mended from Zoë's."""
    wrong, right = submit(STOPS_SHORT), submit(RIGHT, "Zoë")
    run_jobs()
    assert standing(wrong) is Standing.CORRECTED
    return wrong, right


def test_a_right_solution_that_arrives_later_mends_a_wrong_one(submit):
    wrong = submit(STOPS_SHORT)
    run_jobs()
    before = Result.objects.get(submission=wrong)
    submit(RIGHT, "Zoë")
    run_jobs()
    after = Result.objects.get(submission=wrong)
    assert (before.status, after.status) == (Status.FLAGGED, Status.CORRECTED)
    assert before.evidence_hash != after.evidence_hash


def test_deleting_the_right_solution_takes_its_evidence_away(taught, client):
    wrong, right = taught
    client.post(reverse("delete-solution", args=[right.pk]))
    run_jobs()
    assert standing(wrong) is Standing.FLAGGED


def test_so_does_deleting_its_student(taught, client):
    wrong, right = taught
    client.post(reverse("delete-student", args=[right.student.enrolments.get().pk]))
    run_jobs()
    assert standing(wrong) is Standing.FLAGGED


def test_so_does_a_wrong_second_attempt(taught, submit):
    submit(SLIP, "Zoë")
    run_jobs()
    assert standing(taught[0]) is Standing.FLAGGED


def test_so_does_the_teacher_marking_it_wrong(taught, assignment):
    wrong, right = taught
    Decision.objects.create(submission=right, status=Status.FLAGGED)
    enqueue(assignment.paper)
    run_jobs()
    assert standing(wrong) is Standing.FLAGGED


def test_no_order_of_arriving_or_finishing_changes_a_result(submit):
    def results(works, *, between, order="pk"):
        Submission.objects.all().delete()
        for work in works:
            submit(*work)
            if between:
                run_jobs()
        run_jobs(order)
        return set(Result.objects.values_list("submission__text", "evidence_hash", "status"))

    works = [(STOPS_SHORT, "José"), (RIGHT, "Zoë"), (SLIP, "Amara")]
    expected = results(works, between=False, order="-pk")
    for each in permutations(works):
        assert results(each, between=True) == results(each, between=False) == expected


def test_a_class_costs_two_passes_and_twins_are_searched_once(assignment, problem, searches):
    texts = [STOPS_SHORT, SLIP, RIGHT, ALSO_RIGHT, "64"] * 6
    students = Student.objects.bulk_create(Student(name=f"Pupil {n}") for n in range(30))
    hand_in(
        assignment,
        [WrittenSolution(s, problem, text) for s, text in zip(students, texts, strict=True)],
    )
    run_jobs()
    assert searches == [*((text, 0) for text in texts[:5]), (STOPS_SHORT, 2), ("64", 2)]
    assert (Result.objects.count(), enqueue(assignment.paper)) == (30, 0)


@pytest.mark.parametrize(
    ("late", "expected"),
    [
        (STOPS_SHORT, []),
        (RIGHT, []),
        (SLIP, [(SLIP, 0)]),
        (ALSO_RIGHT, [(ALSO_RIGHT, 0), (STOPS_SHORT, 2)]),
    ],
)
def test_late_work_is_searched_only_for_what_is_new(taught, submit, searches, late, expected):
    submit(late, "Amara")
    run_jobs()
    assert searches == expected
    assert not Job.objects.exists()


def test_a_proved_mistake_is_run_again_only_if_it_was_not_mended(submit, searches):
    for student, text, status in [("José", "1", Status.CORRECTED), ("Amara", "2", Status.FLAGGED)]:
        store(submit(text, student), correction.Result(status=status, basis=Basis.PROVED))
    submit(RIGHT, "Zoë")
    run_jobs()
    assert searches == [(RIGHT, 0), ("2", 1)]


def test_progress_never_goes_back_or_ends_early(submit, assignment):
    submit(STOPS_SHORT), submit(RIGHT, "Zoë"), submit(SLIP, "Amara")
    waiting = []
    while job := Job.objects.filter(state=Job.State.WAITING).first():
        jobs.run(job.pk)
        waiting.append(markbook_for(assignment).waiting)
    assert waiting == [3, 2, 1, 0]


def test_a_result_from_before_a_classmate_arrived_is_not_stored(submit):
    wrong, right = submit(STOPS_SHORT), submit(RIGHT, "Zoë")
    jobs.run(wrong.job.pk), jobs.run(right.job.pk)
    second_pass = jobs.claim(Job.objects.get().pk)
    submit(ALSO_RIGHT, "Amara")
    jobs.finish(second_pass, correction.Result(status=Status.UNSURE).as_json())
    assert standing(wrong) is Standing.WAITING


def test_a_classmate_that_cannot_be_checked_holds_nobody_up(submit):
    wrong, _, fatal = submit(STOPS_SHORT), submit(RIGHT, "Zoë"), submit(SLIP, "Amara")
    jobs.claim(fatal.job.pk)
    run_jobs()
    Job.objects.filter(submission=fatal).update(tries=MAX_TRIES, leased_until=timezone.now())
    jobs.take_back(alive=[""])
    run_jobs()
    assert (standing(wrong), standing(fatal)) == (Standing.CORRECTED, Standing.FAILED)


def test_reviewed_work_is_left_as_the_teacher_decided(submit, searches):
    wrong = submit(STOPS_SHORT)
    run_jobs()
    Decision.objects.create(submission=wrong, status=Status.UNSURE)
    submit(RIGHT, "Zoë")
    run_jobs()
    assert searches == [(STOPS_SHORT, 0), (RIGHT, 0)]
    assert standing(wrong) is Standing.UNSURE


def test_another_teachers_class_is_no_evidence(submit, problem, django_user_model):
    other = django_user_model.objects.create_user("mr-lund").classes.create(name="9C")
    same_paper = other.assignments.create(paper=problem.paper)
    hand_in(same_paper, [WrittenSolution(Student.objects.create(name="Ida"), problem, RIGHT)])
    wrong = submit(STOPS_SHORT)
    run_jobs()
    assert standing(wrong) is Standing.FLAGGED
