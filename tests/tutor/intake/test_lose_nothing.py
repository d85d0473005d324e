"""Every reader's rule: what is written is imported, or is listed in the preview with the reason.

Each input is made at random from words that occur once, so that every character can be traced.
"""

import json
import re
from collections import Counter
from itertools import count
from random import Random

import pytest
import typst

from tests.tutor.intake.making import NAMESPACES, reading, run, table, word, workbook, zipped

each_seed = pytest.mark.parametrize("seed", range(4))
MARKERS = ("", "", "", "1. ", "2) ", "Q3 ", "3.", "(a) ", "(b) ", "(i) ", "4a ", "A. ", "- ")
WORD = re.compile(r"zq[a-z]{3}")


class Writer(Random):
    def __init__(self, seed):
        super().__init__(seed)
        self.words, self.numbers = [], count(100)

    def word(self):
        self.words.append("zq" + "".join("abcdefghij"[int(x)] for x in str(next(self.numbers))))
        return self.words[-1]

    def lines(self, *wrappings, most=8):
        """Each wrapping has a {} for a word."""
        shapes = ("{}", "{} = 3", "2 + {}", *wrappings)
        return [
            self.choice(MARKERS) + self.choice(shapes).format(self.word())
            for _ in range(self.randint(1, most))
        ]

    def assert_nothing_is_lost(self, imported, read, rows=None):
        """`rows` has the text of each row or file, for those that are named as left out."""
        listed = [each.text for each in read.omissions]
        listed += [(rows or {}).get(x.where, x.where) for x in read.troubles if x.is_left_out]
        assert all(each.reason for each in (*read.omissions, *read.troubles))
        assert (
            Counter(self.words) - Counter(WORD.findall(" ".join([*imported, *listed]))) == Counter()
        )


def plain(writer):
    return "\n".join(writer.lines("Name: {}", "{}\n8."))


def markdown(writer):
    return "\n".join(writer.lines("~~{}~~", "**{}**", "`{}`", "\n# {}", "\n```\n{}\n```"))


def latex(writer):
    body = writer.lines(r"\sout{{{}}}", "x % {}", r"\section{{{}}}", r"\textbf{{{}}}", r"\item {}")
    title = rf"\title{{{writer.word()}}}\author{{{writer.word()}}}\date{{{writer.word()}}}"
    return "\n".join([title, r"\begin{document}", *body, r"\end{document}", writer.word()])


def web_page(writer):
    heading = f"{writer.word()}: {writer.word()}"
    lines = writer.lines(
        "<s>{}</s>", "x<sup>{}</sup>", "<ol><li>{}</li></ol>", "<math><mi>{}</mi></math>"
    )
    return f"<title>{heading}</title><h1>{heading}</h1>" + "".join(f"<div>{x}</div>" for x in lines)


def word_file(writer):
    styles = (
        "",
        "",
        "<w:strike/>",
        "<w:dstrike/>",
        "<w:vanish/>",
        '<w:vertAlign w:val="superscript"/>',
    )
    paragraphs = [run(line, writer.choice(styles)) for line in writer.lines()]
    paragraphs += [
        f"<w:del><w:r><w:delText>{writer.word()}</w:delText></w:r></w:del>",
        f"<m:oMath><m:r><w:rPr>{writer.choice(styles)}</w:rPr><m:t>{writer.word()}</m:t></m:r></m:oMath>",
    ]
    beside = {
        f"word/{name}.xml": f"<w:hdr {NAMESPACES}><w:p>{run(writer.word())}</w:p></w:hdr>"
        for name in ("header1", "footer2", "footnotes", "comments")
    }
    return word(*paragraphs, **beside)


def typeset_pdf(writer):
    source = """#let (head, foot, ..lines) = json(bytes(sys.inputs.lines))
    #set page(height: 9cm, header: head, footer: [#foot #h(1fr) #context counter(page).display()])
    #for line in lines [#line $1/2$ #parbreak()]"""
    lines = json.dumps([writer.word(), writer.word(), *writer.lines(most=14)])
    return typst.compile(source.encode(), sys_inputs={"lines": lines}, ignore_system_fonts=True)


@each_seed
@pytest.mark.parametrize(
    ("suffix", "make"),
    [
        ("txt", plain),
        ("md", markdown),
        ("tex", latex),
        ("html", web_page),
        ("docx", word_file),
        ("pdf", typeset_pdf),
    ],
)
def test_a_file_of_work(suffix, make, seed):
    for turn in range(2 if suffix == "pdf" else 20):
        writer = Writer(100 * seed + turn)
        upload = zipped({f"Al.{suffix}": make(writer), "Bo.txt": "x = 1"})
        work = reading({"all.zip": upload}).work(writer.choice([(), ["1"], ["1", "2", "3a", "4"]]))
        imported = [x.text for x in work.pieces] + [x.draft for x in work.scripts]
        writer.assert_nothing_is_lost(imported, work)


def as_a_sheet(writer, rows):
    named = {f"Row {n}": " ".join(row) for n, row in enumerate(rows, start=1)}
    if writer.random() < 0.2:
        return {"a.xlsx": workbook(Sheet=rows)}, named
    return table(*rows, delimiter=writer.choice(",;\t")), named


@each_seed
@pytest.mark.parametrize(
    "heading",
    [
        ["Name", "Solve 2x = 6", "Solve 3x = 6"],
        ["Name", "Problem", "Solution"],
        ["Name", "Response 1", "Response 2", "State"],
        ["name", "11: Solve it", "12: And this", "id", "n correct"],
    ],
)
def test_a_table_of_work(heading, seed):
    cells = (
        "'-{}",
        "_{}_",
        "Attachments: {}.jpg (1 MB)",
        "https://x.example/{}",
        "[LaTeX: {}] (/equation_images/a)",
    )
    for turn in range(10):
        writer = Writer(100 * seed + turn)
        names = ("{}", "{}", "Total: {}", "")
        rows = [[writer.word()], [], heading]
        for _ in range(5):
            name = writer.choice(names) and writer.choice(names[:3]).format(writer.word())
            answers = [
                writer.word() if column == "Problem" else "\n".join(writer.lines(*cells, most=3))
                for column in heading[1:3]
            ]
            rows.append([name, *answers, *[""] * (len(heading) - 3)])
        upload, named = as_a_sheet(writer, rows)
        work = reading(upload).work()
        imported = [f"{x.author} {x.question.written} {x.text}" for x in work.pieces]
        writer.assert_nothing_is_lost(imported, work, named)


@each_seed
def test_a_roster(seed):
    for turn in range(20):
        writer = Writer(100 * seed + turn)
        has_header = writer.random() < 0.5
        rows = [[writer.word()], [], ["Name", "Role"]] if has_header else []
        for _ in range(writer.randint(5, 9)):
            name = writer.choice(("{}", "{}", "{}", "1. {}", "Total {}: 2")).format(writer.word())
            rows += [[name, writer.choice(("Student", "Teacher"))][: 1 + has_header], []][
                : writer.choice((1, 1, 2))
            ]
        upload, named = as_a_sheet(writer, rows)
        roster = reading(upload).roster()
        writer.assert_nothing_is_lost(map(str, roster.people.values()), roster, named)


@each_seed
def test_a_list_of_problems(seed):
    shapes = (
        "Answer: {}",
        "Key: {}",
        "Solution:\n1. {}",
        "{} [2]",
        "{}\nAnswers\n1. x",
        "Working: {} Marks: 3",
    )
    for turn in range(60):
        writer = Writer(100 * seed + turn)
        lines = [*writer.lines(most=2), f"1. {writer.word()}", *writer.lines(*shapes, most=12)]
        found = reading({"a.md": "\n".join(lines)}).problems()
        writer.assert_nothing_is_lost([x for e in found.entries for x in e.fields.values()], found)
