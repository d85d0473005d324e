"""Reading a table of work: one row a solution, or one column a problem."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from tutor.intake.formats.cells import read_cell
from tutor.intake.formats.people import PERSON_ROLES, Person, person_in
from tutor.intake.formats.spoiling import is_spoiled
from tutor.intake.formats.tables import NOBODY, QUESTION, Layout, Role, Table, question_in
from tutor.intake.formats.times import in_order
from tutor.intake.formats.work import MOST_PIECES, Piece, Question, UploadedWork
from tutor.intake.troubles import Omission, Trouble, UnreadableError, placed

WHO = {"name", "given", "email", "student_id", "canvas_id"}
LAYOUT = Layout(
    roles={
        **PERSON_ROLES,
        "time": Role(
            "Time handed in",
            "timestamp zeitstempel horodateur marcatemporal completiontime submitted submittedat "
            "completed beendet date",
        ),
        "problem": Role(
            "Which problem",
            "label problemnumber questionnumber problemno questionno problem question "
            "exercise task",
        ),
        "text": Role("The solution", "solution working workings work steps response text answer"),
        QUESTION: Role("Solutions to this heading"),
    },
    asides=(
        "score totalscore total totalpoints points punktzahl puntuacion mark marks grade status "
        "state attempt feedback quizfeedback comment comments notes username starttime "
        "lastmodifiedtime gradepostedtime"
    ),
    is_header=lambda roles: bool(roles & WHO) and len(roles) > 1,
    max_rows=MOST_PIECES,
)
UNKNOWN_ORDER = "Its date does not say which attempt is the latest, so the rows are taken in order."
FLATTENED = (
    "{} flattens raised powers, so that 3² + 4² arrives as 32 + 42. Stepmend will try putting them "
    "back, and will call no mistake in this work proved."
)
CUT_HEADINGS = (
    "Canvas cuts powers, pictures and the sign < out of its questions. Compare each problem's "
    "wording with the quiz, and edit it after importing."
)


def read_work_table(table: Table, labels: Collection[str] | None = ()) -> UploadedWork:
    _check_roles(set(table.roles))
    work, questions, system = UploadedWork(), _questions(table), table.system
    work.omissions += table.omissions
    if system.flattens_powers:
        cautions = [FLATTENED.format(system.name.split()[0])]
        cautions += [CUT_HEADINGS] * system.name.startswith("Canvas")
        work.troubles += (Trouble("This export", each, is_left_out=False) for each in cautions)
    rows: dict[Person, list[tuple[str, str, list[Piece]]]] = defaultdict(list)

    def read(where: str, fields: Mapping[str, str], cells: Sequence[str]) -> None:
        answers = [(question, cells[index]) for index, question in questions.items()]
        if "text" in fields:
            answers.append((Question.written_as(fields.get("problem", "")), fields["text"]))
        if (author := person_in(fields)) is None:
            written = (fields.get(role) for role in ("name", "family", "given", "problem"))
            said = " ".join(filter(None, (*written, *(text for _, text in answers))))
            work.omissions.append(Omission(said, NOBODY, where))
            return
        if not str(author):
            raise UnreadableError("It names no student.")
        if fields.get("problem") == "":
            raise UnreadableError(
                "It names no problem. A solution of several lines needs quotation marks around it."
            )
        time = fields.get("time", "")[:60]
        pieces = [Piece(where, author, q, x, is_spoiled(x), time=time) for q, x in answers]
        rows[author].append((where, time, pieces))

    work.troubles += table.each_row(read)
    for attempts in rows.values():
        order = in_order([time for _, time, _ in attempts])
        if order is None and "problem" not in table.roles:
            work.troubles.append(Trouble(attempts[-1][0], UNKNOWN_ORDER, is_left_out=False))
        for n in order or range(len(attempts)):
            for piece in attempts[n][2]:
                _add(work, piece, table, labels)
        work.check_size()
    return work


def _add(work: UploadedWork, piece: Piece, table: Table, labels: Collection[str] | None) -> None:
    cell = read_cell(piece.text, table.system)
    piece = replace(piece, text=cell.text, powers_lost=table.system.flattens_powers)
    work.omissions += placed(cell.omissions, piece.where)
    if cell.caution:
        where = f"{piece.where}, {piece.author}, {piece.question.written[:40]}".rstrip(", ")
        work.troubles.append(Trouble(where, cell.caution, is_left_out=not cell.text))
        if not cell.text:  # It was answered, so it must not go in as a blank.
            return
    if piece.question != Question():
        work.add(piece)
    elif piece.text:
        work.add_by_problem(piece, labels)


def _check_roles(roles: set[str]) -> None:
    advice = (
        "The first row should be Student, Problem, Solution, or else Student and then a heading "
        "for each problem."
    )
    if not roles & WHO:
        raise UnreadableError(f"No header row says which column holds the students. {advice}")
    if "text" not in roles and ("problem" in roles or QUESTION not in roles):
        raise UnreadableError(f"No header row says which column holds the solutions. {advice}")
    if {"text", QUESTION} <= roles:
        raise UnreadableError(
            f"One column is “The solution”, but others seem to hold solutions too. {advice}"
        )


def _questions(table: Table) -> dict[int, Question]:
    def beside(heading: str) -> str:
        """Moodle can add each question and its key. Drawn at random, they differ by row."""
        names = [cell.casefold() for cell in table.header]
        cells = set(table.column(names.index(heading))) if heading in names else set()
        return cells.pop() if len(cells) == 1 else ""

    found = {}
    columns = (index for index, role in enumerate(table.roles) if role == QUESTION)
    for place, index in enumerate(columns, start=1):
        heading = table.header[index]
        asked = question_in(heading, table.system) or heading
        question = Question.written_as(read_cell(asked, table.system).text or asked)
        if re.fullmatch(rf"\D+ {re.escape(question.written)}", heading):
            wording, key = (
                read_cell(beside(f"{x} {question.label}"), table.system).text
                for x in ("question", "right answer")
            )
            question = replace(question, written=heading, wording=wording, key=key)
        found[index] = replace(question, column=place)
    return found
