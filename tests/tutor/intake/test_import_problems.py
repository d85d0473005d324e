import pytest
from django.urls import reverse

from tests.helpers import run_jobs
from tests.tutor.intake.importing import Preview, undo_last
from tests.tutor.intake.making import reading, workbook
from tutor.assignments.models import Problem, Stem
from tutor.marking.models import Job

LIST = """Homework 4
3. A floor is 12 m long and 7 m wide.
(a) Find its area. [2 marks]
Answer: 84
Solution: 12 × 7
= 84
(b) Give the answer: tiles cost £3 each. Key: 252
4) Solve 2x = 6
"""


@pytest.fixture
def send(client, assignment):
    return lambda content: Preview(client, "import-problems", assignment, content)


def test_a_numbered_list_makes_problems_and_parts(send):
    assert send({"list.txt": LIST}).confirm() == "Added 3 problems."
    a, b, last = Problem.objects.all()[2:]
    assert (a.label, a.text, a.answer, a.reference, a.marks) == (
        "3a",
        "Find its area.",
        "84",
        "12 × 7\n= 84",
        2,
    )
    assert (b.text, b.answer, b.uses.get()) == ("Give the answer: tiles cost £3 each.", "252", a)
    assert a.stem == b.stem == Stem.objects.get(text="A floor is 12 m long and 7 m wide.")
    assert (last.statement, send({"list.txt": LIST}).confirm()) == (
        "Solve 2x = 6",
        "Added nothing.",
    )


def test_a_list_of_keys_changes_only_the_keys_and_has_work_checked_again(send, submit):
    submit("x = 6")
    run_jobs()
    summary = send({"keys.txt": "1. x = 5\n2. x > -3"}).confirm()
    assert summary == "Changed 1 problem."
    assert Problem.objects.values_list("text", "answer")[0] == ("Solve 3(x - 2) = 12", "x = 5")
    assert Job.objects.count() == 1


@pytest.mark.parametrize(
    "content",
    [
        "Label,Problem,Key\n5,Solve 2x = 6,3",
        "Question;Problem;Answer\n5;Solve 2x = 6;3",
        "Problem,Question,Answer\n5,Solve 2x = 6,3",
        "Question,Answer\n5. Solve 2x = 6,3",
        {
            "a.xlsx": workbook(
                Sheet=[["Paper 2"], ["No.", "Question", "Answer"], [5, "Solve 2x = 6", 3]]
            )
        },
    ],
)
def test_a_table_makes_problems(send, content):
    send(content).confirm()
    assert Problem.objects.values_list("label", "text", "answer").last() == (
        "5",
        "Solve 2x = 6",
        "3",
    )


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("6,Add,14-Mar,", "into a date"),
        ("6,Add,1,lots", "Its marks cannot be used"),
        ("Q5,Add,1,", "in the list already"),
        pytest.param(f"6,{'x' * 10_001},1,", "10,000", id="long"),
    ],
)
def test_a_bad_row_is_named_and_the_rest_go_in(send, row, reason):
    preview = send(f"Label,Problem,Key,Marks\n5,Solve 2x = 6,3,2\n{row}")
    assert reason in preview.text
    assert preview.confirm() == "Added 1 problem. 1 was left out."


def test_an_import_of_problems_can_be_undone(send, client, school_class):
    before = list(Problem.objects.values())
    send({"list.txt": f"1. Solve 5x = 5\nAnswer: 1\n{LIST}"}).confirm()
    undo_last(client, school_class)
    assert (list(Problem.objects.values()), Stem.objects.count()) == (before, 0)


def test_a_key_that_was_imported_twice_goes_only_when_both_are_undone(send, client, school_class):
    before = Problem.objects.first().answer
    for _ in range(2):
        send({"keys.txt": "1. x = 44"}).confirm()
    client.post(reverse("undo-import", args=[school_class.imports.last().pk]))
    assert Problem.objects.first().answer == "x = 44"
    undo_last(client, school_class)
    assert Problem.objects.first().answer == before


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (
            "2. Solve x + 1 = 2\n3.Solve 4x = 8\nAnswer: 2",
            {"2": {"text": "Solve x + 1 = 2"}, "3": {"text": "Solve 4x = 8", "answer": "2"}},
        ),
        (
            "1. Find the median.\nKey: 2|3 means 23\nShow all working: 4 lines\nAnswer: 31",
            {
                "1": {
                    "text": "Find the median.\nKey: 2|3 means 23\nShow all working: 4 lines",
                    "answer": "31",
                }
            },
        ),
        (
            "1. Which is prime?\nA. 4\nB. 5\nC. 6\nAnswer: B",
            {"1": {"text": "Which is prime?\nA. 4\nB. 5\nC. 6", "answer": "B"}},
        ),
        (
            "1g) 1 + 1\n(h) 2 + 2\n(i) 3 + 3\n(j) 4 + 4",
            {f"1{x}": {"text": f"{n} + {n}"} for n, x in enumerate("ghij", start=1)},
        ),
        (
            "1h) Find\n(i) x\n(ii) y",
            {"1h(i)": {"text": "Find\nx"}, "1h(ii)": {"text": "Find\ny"}},
        ),
        (
            "1. Find x [2]\n2. Find y (3)\n3. Find z\nMarks: 4\n"
            "4. Find f(3)\n(Total for Question 4 is 5 marks)",
            {
                str(n): {"text": f"Find {x}", "marks": str(n + 1)}
                for n, x in enumerate(("x", "y", "z", "f(3)"), start=1)
            },
        ),
        (
            "1. Solve\nx + y = 3 (1)\nx - y = 1 (2)\n2. Work out 5 × (3)",
            {
                "1": {"text": "Solve\nx + y = 3 (1)\nx - y = 1 (2)"},
                "2": {"text": "Work out 5 × (3)"},
            },
        ),
        (
            "1. Solve 2x = 6\n2. Solve 3x = 6\nAnswers\n1. x = 3  2. x = 2",
            {
                "1": {"text": "Solve 2x = 6", "answer": "x = 3"},
                "2": {"text": "Solve 3x = 6", "answer": "x = 2"},
            },
        ),
        (
            "1. Solve 2x = 6\nSolution:\n1. 2x = 6\n2. x = 3\n"
            "2. Solve 3x = 6\nSolution:\n1. 3x = 6\n2. x = 6/3\n3. x = 2",
            {
                "1": {"text": "Solve 2x = 6", "reference": "1. 2x = 6\n2. x = 3"},
                "2": {"text": "Solve 3x = 6", "reference": "1. 3x = 6\n2. x = 6/3\n3. x = 2"},
            },
        ),
        *(
            (f"1. {text}", {"1": {"text": text}})
            for text in (
                "Find the mean of these test marks: 12, 15, 18",
                "Plot these points: 2, 4 and 6",
                "The total is 60 marks. What is half of it?",
                "Evaluate sin (30)",
                "If f(x) = 2x, find f (5)",
            )
        ),
        (
            "1. Solve 2x = 4 answer: 2\n2.4x = 8\nAnswer: 2\n3.(x+1)(x+2)\n4.x + 3 = 9",
            {
                "1": {"text": "Solve 2x = 4", "answer": "2"},
                "2": {"text": "4x = 8", "answer": "2"},
                "3": {"text": "(x+1)(x+2)"},
                "4": {"text": "x + 3 = 9"},
            },
        ),
        ("1. Solve\n2.4x = 8", {"1": {"text": "Solve\n2.4x = 8"}}),
        (
            "Answers\n1. (a) 2 (b) 3\n2. x = 6/2 = 3. Check: 6\n3. 5",
            {
                "1a": {"answer": "2"},
                "1b": {"answer": "3"},
                "2": {"answer": "x = 6/2 = 3. Check: 6"},
                "3": {"answer": "5"},
            },
        ),
        (
            "2. Solve 2x = 6\nSolution:\n1. 2x = 6\n2. x = 3\n3. A bag is full.\nFind P(red).",
            {
                "2": {"text": "Solve 2x = 6", "reference": "1. 2x = 6\n2. x = 3"},
                "3": {"text": "A bag is full.\nFind P(red)."},
            },
        ),
        *(
            (
                f"1. Which is prime?\na) 4\nb) 5\n{key}",
                {"1": {"text": "Which is prime?\na) 4\nb) 5", "answer": "b"}},
            )
            for key in ("Answer: b", "Answers\n1. b")
        ),
    ],
)
def test_a_pasted_list_loses_nothing(text, found):
    assert {x.label: x.fields for x in reading({"a.txt": text}).problems().entries} == found


def test_a_late_part_joins_its_question_and_problems_can_be_moved(send, client, assignment):
    def order():
        return " ".join(x.label for x in Problem.objects.all())

    send({"a.txt": "3a) Find x\n3b) Find y\n4. Find z"}).confirm()
    send({"a.txt": "3c) Find w"}).confirm()
    client.post(reverse("new-problem", args=[assignment.pk]), {"label": "3d"})
    assert order() == "1 2 3a 3b 3c 3d 4"
    for label, way in (("1", "up"), ("1", "down"), ("4", "up")):
        problem = Problem.objects.get(label=label)
        client.post(reverse("move-problem", args=[assignment.pk, problem.pk]), {way: ""})
    assert order() == "2 1 3a 3b 3c 4 3d"
