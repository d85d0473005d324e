"""Importing work: each piece goes to its student and problem, and only what is new is added."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache

from correction import SOLUTION_CHARACTERS
from tutor.accounts.models import Teacher
from tutor.assignments.models import Assignment, Problem
from tutor.assignments.parts import Parts, put_with_its_question
from tutor.classes.models import Enrolment, Student
from tutor.intake.choices import Ask, Choices, field_name
from tutor.intake.formats.spoiling import spoiled_remark
from tutor.intake.formats.work import Piece, UploadedWork
from tutor.intake.plans import Progress
from tutor.intake.plans.authors import Author, Authors
from tutor.intake.plans.classes import Classes, Group
from tutor.intake.plans.ledger import Ledger
from tutor.intake.plans.precedence import put_earlier_first
from tutor.intake.plans.questions import placings
from tutor.intake.plans.scans import bundles_of, meet_pages, store_bundles
from tutor.intake.plans.wording import counted, were
from tutor.intake.troubles import UnreadableError
from tutor.marking import hand_in
from tutor.marking.hand_in import WrittenSolution
from tutor.marking.models import Submission
from tutor.scans.models import Scan

ROW = {"": "Import", "out": "Leave out"}
AT_ONCE = 2_000
"""How many solutions one transaction stores."""


@dataclass(frozen=True)
class Item:
    piece: Piece
    problem: Problem
    is_new: bool
    row: Ask
    """Whether the row or the file that it is in goes in."""


@dataclass(frozen=True)
class Retyping:
    """A cell that a spreadsheet spoiled. It is left out unless the teacher types it again."""

    piece: Piece
    reason: str
    name: str
    typed: str


class WorkPlan:
    template = "intake/work_preview.html"

    def __init__(
        self, work: UploadedWork, assignment: Assignment, teacher: Teacher, choices: Choices
    ) -> None:
        """The assignment and its paper may be new, and not stored yet."""
        self.assignment: Assignment | None = assignment
        self._home = assignment
        self.troubles, self.omissions = work.troubles, work.omissions
        people = [each.author for each in work.pieces] + [each.author for each in work.scripts]
        self.classes = Classes(assignment.school_class, teacher, people, choices)
        earlier = assignment.imports.order_by("pk") if assignment.pk else ()
        given = {who: student for each in earlier for who, student in each.matches.items()}
        self._authors = Authors(self.classes, people, choices, given)
        problems = list(Parts(assignment.paper).problems.values()) if assignment.pk else []
        self.placings = placings(work.pieces, problems, choices, about=assignment.pk)
        self._assignments = Assignment.objects.filter(
            paper=assignment.paper.pk or 0, school_class__teachers=teacher
        )
        self.retypings: list[Retyping] = []
        self.items: dict[Author, list[Item]] = defaultdict(list)
        self._unplaced = self.repeats = 0
        self.again = choices.ask("again", "What they are", hand_in.AGAIN, next(iter(hand_in.AGAIN)))
        attempts = hand_in.Attempts(Submission.objects.filter(assignment__in=self._assignments))
        for piece in work.pieces:
            self._place(piece, attempts, choices)
        self.items = dict(self.items)
        self.bundles = bundles_of(work.scripts, self._authors, set(self.items), self._assignments)

    @property
    def asked(self) -> list[tuple[Author, list[Item]]]:
        return [(author, items) for author, items in self.items.items() if author.reason]

    @property
    def settled(self) -> list[tuple[Author, list[Item]]]:
        return [(author, items) for author, items in self.items.items() if not author.reason]

    @property
    def changes_problems(self) -> bool:
        return any(each.problem and not each.problem.pk for each in self.placings.values())

    @property
    def outlook(self) -> str:
        known = {author: items for author, items in self.items.items() if author.is_known}
        items = [x for items in known.values() for x in items if x.piece.text and not x.row.value]
        new = sum(item.is_new for item in items)
        found = counted(
            solution=new,
            page=sum(len(each.script.pictures) for each in self.bundles if each.is_new),
            student=sum(author.is_new for author in known),
            problem=len(
                {id(p) for each in self.placings.values() if (p := each.problem) and not p.pk}
            ),
        )
        return f"This adds {found}.{f' {len(items) - new:,} already here.' * (new < len(items))}"

    def store(self, ledger: Ledger) -> Iterator[Progress]:
        wanted = {x: [i for i in items if not i.row.value] for x, items in self.items.items()}
        known = {author: items for author, items in wanted.items() if author.is_known and items}
        chosen = [bundle for bundle in self.bundles if not bundle.author.is_left_out]
        bundles = [bundle for bundle in chosen if bundle.is_new]
        meet_pages((each for each in chosen if not each.is_new), self._assignments, ledger)
        if not (known or bundles or self._home.pk):
            self.assignment = None
            yield Progress("Added nothing.")
            return
        ledger.add(self._home.paper)
        ledger.add(self._home)
        for problem in (each.problem for each in self.placings.values() if each.problem):
            problem.paper = self._home.paper
            is_new = not problem.pk
            ledger.add(problem)
            if is_new:
                put_with_its_question(problem)
        student_of = cache(lambda author: self._authors.stored(author, ledger))
        assignment_of = cache(lambda group: self._assignment_of(group, ledger))
        works: dict[Group, dict[Student, list[WrittenSolution]]] = defaultdict(dict)
        for author, items in known.items():
            if student := student_of(author):
                theirs = works[author.group].setdefault(student, [])
                theirs += [
                    WrittenSolution(
                        student, i.problem, i.piece.text, i.piece.powers_lost, i.piece.time
                    )
                    for i in items
                ]
        store_bundles(
            ((b, assignment_of(b.author.group), student_of(b.author)) for b in bundles), ledger
        )
        parts = [(assignment_of(x), part) for x in works for part in _in_parts(works[x].values())]
        is_long = sum(len(part) for _, part in parts) > AT_ONCE
        solutions = unsaved = 0
        for assignment, part in parts:
            if (unsaved := unsaved + len(part)) > AT_ONCE:
                unsaved = len(part)
                yield Progress(f"Added {_added(ledger, solutions)} of a longer list.", False)
            if is_long:
                _check_that_nothing_has_moved(assignment, part)
            ledger.meet(Submission, hand_in.already_here(assignment, part))
            new = hand_in.hand_in(assignment, part, self.again.value, is_one_of_many=is_long)
            ledger.note(*new)
            put_earlier_first(assignment, new, self.again.value, ledger)
            solutions += sum(bool(each.text) for each in new)

        written = sum(bool(item.piece.text) for items in known.values() for item in items)
        sent = sum(bool(item.piece.text) for items in self.items.values() for item in items)
        known_before = written - solutions + len(chosen) - len(bundles)
        left_out = sent - written + self._unplaced + len(self.bundles) - len(chosen)
        left_out += sum(trouble.is_left_out for trouble in self.troubles)
        groups = {*works, *(bundle.author.group for bundle in bundles)} - {self.classes.home}
        others = f" Some went to {', '.join(sorted(map(str, groups)))}." * bool(groups)
        rest = were(known_before, "already here") + were(left_out, "left out")
        yield Progress(f"Added {_added(ledger, solutions)}.{rest}{others}")

    def _place(self, piece: Piece, attempts: hand_in.Attempts, choices: Choices) -> None:
        placing = self.placings[piece.question]
        if not placing.problem:
            self._unplaced += bool(piece.text and not placing.ask.value)
            return
        if not (author := self._authors.of(piece.author, piece.where)):
            return
        if piece.is_spoiled:
            typed = choices.typed(piece)[:SOLUTION_CHARACTERS]
            self.retypings.append(
                Retyping(piece, spoiled_remark(piece.text), field_name(piece), typed)
            )
            piece = replace(piece, text=typed)
            if not typed:
                self._unplaced += 1
                return
        student, problem = author.student.pk if author.student else author, placing.problem
        row, place = (
            choices.ask(("row", piece.where), piece.where, ROW),
            problem.pk or problem.label,
        )
        is_repeat = attempts.was_answered(student, place)
        is_new = not row.value and attempts.is_new(student, place, piece.text)
        self.repeats += is_new and is_repeat
        self.items[author].append(Item(piece, problem, is_new, row))

    def _assignment_of(self, group: Group, ledger: Ledger) -> Assignment:
        """The paper is set to any other class that the file covers."""
        if group is self.classes.home:
            return self._home
        school_class, paper = group.stored(ledger), self._home.paper
        found = school_class.assignments.filter(paper=paper).first()
        return found or ledger.add(
            Assignment(school_class=school_class, paper=paper, set_on=self._home.set_on)
        )


def _in_parts(by_student: Iterable[list[WrittenSolution]]) -> Iterator[list[WrittenSolution]]:
    """A student's work stays together, since its order says which attempt counts."""
    part: list[WrittenSolution] = []
    for theirs in by_student:
        if part and len(part) + len(theirs) > AT_ONCE:
            yield part
            part = []
        part += theirs
    yield part


def _check_that_nothing_has_moved(assignment: Assignment, part: list[WrittenSolution]) -> None:
    """Between two parts, unsharing can give the class copies of its paper and its students."""
    enrolled = set(assignment.school_class.enrolments.values_list("student", flat=True))
    is_set = Assignment.objects.filter(pk=assignment.pk, paper=assignment.paper_id).exists()
    if not (is_set and all(each.student.pk in enrolled for each in part)):
        raise UnreadableError("The class has changed.")


def _added(ledger: Ledger, solutions: int) -> str:
    return counted(
        solution=solutions,
        scan=ledger.count(Scan),
        student=ledger.count(Enrolment),
        problem=ledger.count(Problem),
    )
