from io import BytesIO

import pytest
from PIL import Image

from tests.helpers import FILES
from tests.tutor.intake.making import (
    NAMESPACES,
    copier_pdf,
    pdf,
    photo,
    pieces,
    reading,
    run,
    word,
    zipped,
)
from tutor.intake.files.uploads import MB
from tutor.intake.troubles import UnreadableError


def text_of(name, data):
    [(_, _, text)] = pieces({name: data})
    return text


def m(text):
    return f"<m:r><m:t>{text}</m:t></m:r>"


@pytest.mark.parametrize(
    ("equation", "text"),
    [
        (f"{m('𝑥=')}<m:f><m:num>{m(14)}</m:num><m:den>{m(3)}</m:den></m:f>", r"x=\frac{14}{3}"),
        (f"<m:sSup><m:e>{m('x')}</m:e><m:sup>{m('n+1')}</m:sup></m:sSup>", "x^{n+1}"),
        (
            f"<m:sSup><m:e><m:d><m:e>{m('x+1')}</m:e></m:d></m:e><m:sup>{m(2)}</m:sup></m:sSup>",
            "(x+1)^{2}",
        ),
        (f"<m:rad><m:deg/><m:e>{m(8)}</m:e></m:rad>", r"\sqrt{8}"),
        (f"<m:rad><m:deg>{m(3)}</m:deg><m:e>{m(8)}</m:e></m:rad>", r"\sqrt[3]{8}"),
        (
            f'<m:d><m:dPr><m:begChr m:val="|"/><m:endChr m:val="|"/></m:dPr>'
            f"<m:e>{m('x')}</m:e></m:d>",
            "|x|",
        ),
        (f"<m:sSup><m:e>{m('f')}</m:e><m:sup>{m('′')}</m:sup></m:sSup>", "f'"),
        (
            '<m:d><m:e><m:f><m:fPr><m:type m:val="noBar"/></m:fPr>'
            f"<m:num>{m(5)}</m:num><m:den>{m(2)}</m:den></m:f></m:e></m:d>",
            r"\binom{5}{2}",
        ),
        (f"<m:func><m:fName>{m('sin')}</m:fName><m:e>{m('x')}</m:e></m:func>", "sin x"),
        (f"<m:eqArr><m:e>{m('2x&amp;=6')}</m:e><m:e>{m('x&amp;=3')}</m:e></m:eqArr>", "2x=6\nx=3"),
    ],
)
def test_words_equation_editor_is_read(equation, text):
    assert text_of("a.docx", word(f"{run('So ')}<m:oMath>{equation}</m:oMath>")) == f"So {text}"


def test_raised_and_crossed_out_writing_in_word():
    raised = '<w:vertAlign w:val="superscript"/>'
    times = '<w:r><w:sym w:font="Symbol" w:char="F0B4"/></w:r>'
    line = (
        run("2") + run("1", raised) + run("0", raised) + times + run("4", "<w:strike/>") + run("3")
    )
    assert text_of("a.docx", word(line)) == "2^{10}×3"


def test_words_automatic_numbers_split_a_file():
    levels = "".join(
        f'<w:lvl><w:numFmt w:val="{kind}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for kind, text in (("decimal", "%1."), ("lowerLetter", "(%2)"))
    )
    numbering = (
        f'<w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    )
    items = (
        f'<w:pPr><w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="1"/></w:numPr></w:pPr>'
        + run(text)
        for depth, text in ((0, "x = 6"), (0, ""), (1, "84"), (1, "252"))
    )
    found = pieces({"Al.docx": word(*items, numbering=numbering)})
    assert found == [("Al", "1", "x = 6"), ("Al", "2a", "84"), ("Al", "2b", "252")]


def test_a_photo_in_a_word_file_is_kept_as_a_page():
    file = word(run("See:") + "<w:r><w:drawing/></w:r>", **{"word/media/image1.jpeg": photo()})
    [script] = reading({"a.docx": file}).work().scripts
    assert (len(script.pictures), script.draft) == (1, "See:")


@pytest.mark.parametrize(
    ("name", "content", "text"),
    [
        (
            "a.html",
            "<p>x<sup>2</sup>&nbsp;&lt; 9<br>x < 3</p><script>a = 1</script>",
            "x^{2} < 9\nx < 3",
        ),
        ("a.html", "<div>2x\n= <s>5</s> 6</div><pre>x = 3\ny = 1</pre>", "2x = 6\nx = 3\ny = 1"),
        (
            "a.html",
            r'<p>x = <img class="equation_image" data-equation-content="\frac{14}{3}">'
            '<span class="hidden-readable"><math><mn>14</mn></math></span></p>',
            r"x = \frac{14}{3}",
        ),
        (
            "a.html",
            "<p><math><msup><mi>x</mi><mn>2</mn></msup><mo>=</mo>"
            "<mfrac><mn>1</mn><mn>4</mn></mfrac></math></p>",
            r"x^{2}=\frac{1}{4}",
        ),
        (
            "a.html",
            '<p><math><mrow><mo>(</mo><mfrac linethickness="0"><mn>5</mn><mn>2</mn></mfrac>'
            '<mo>)</mo></mrow></math> = <span style="text-decoration: line-through">9</span>10</p>',
            r"\binom{5}{2} = 10",
        ),
        (
            "a.md",
            "# Working\n\n- 2*3*4 = **24**\n- `x**2 + y**2`\n\n---\n- 2x < 6",
            "Working\n2*3*4 = 24\nx**2 + y**2\n- 2x < 6",
        ),
        (
            "a.tex",
            "\\documentclass{article}\n\\begin{document}\\maketitle % a note\n"
            "\\noindent $50\\% \\times 8 = 4$\n\\end{document}",
            r"$50\% \times 8 = 4$",
        ),
        ("a.TXT", "3 × 4 = 12\r\n\r\n12 ÷ 2 = 6".encode("cp1252"), "3 × 4 = 12\n12 ÷ 2 = 6"),
    ],
)
def test_layout_is_taken_off_and_mathematics_is_kept(name, content, text):
    assert text_of(name, content) == text


@pytest.mark.parametrize(
    "file",
    [
        {
            "Al.tex": r"\begin{enumerate}\item $x=6$ \item "
            r"\begin{enumerate}\item 84\item 252\end{enumerate}\end{enumerate}"
        },
        {"Al.html": "<ol><li><p>$x=6$</p></li><li><ol><li>84</li><li>252</li></ol></li></ol>"},
        {"Al.md": "## Question 1\n$x=6$\n\n**Question 2**\n(a) 84\n(b) 252"},
        {"work.txt": "Name: Al\nHomework 3\nQ1: $x=6$\nQ2(a) 84\nQ2 b) 252"},
        {"Al.txt": "1) $x=6$\n2a) 84\n2b. 252"},
    ],
)
def test_a_file_is_split_by_problem_and_part(file):
    assert pieces(file) == [("Al", "1", "$x=6$"), ("Al", "2a", "84"), ("Al", "2b", "252")]


@pytest.mark.parametrize(
    "text",
    [
        "1. 3x = 18\n2. x = 6",
        "1.5x = 3\n2.5x = 5",
        "Q1 = 12\nQ3 = 20\nQ3 - Q1 = 8",
        "(1) 2x + y = 5\n(2) x - y = 1",
        "3a + 2 = 5\n2(a) + 1 = 3",
        "1) 2x = 6\nx = 3\n1) check\n6 = 6",
    ],
)
def test_numbers_of_steps_and_mathematics_split_nothing(text):
    assert pieces({"Al.txt": text}) == [("Al", "", text)]


def test_the_assignments_labels_settle_what_a_number_is():
    file = {"Al.txt": "1. x = 6\n2. y = 7"}
    assert [label for _, label, _ in pieces(file, ["1", "2"])] == ["1", "2"]
    assert [label for _, label, _ in pieces(file, ["1"])] == [""]
    parts = {"Al.txt": "Q1\n1. 2x = 6\n2. x = 3\nQ2\n(a) 84\n(b) 252"}
    assert pieces(parts, ["1", "2"]) == [
        ("Al", "1", "1. 2x = 6\n2. x = 3"),
        ("Al", "2", "(a) 84\n(b) 252"),
    ]


def test_a_files_name_can_say_which_problem_it_answers():
    assert pieces({"Al Ng Q3b.txt": "x = 6"}) == [("Al Ng Q3b", "3b", "x = 6")]


def test_a_power_in_a_pdf_stays_a_power():
    page = "BT /F 12 Tf 50 800 Td (x) Tj /F 8 Tf 6 5 Td (2) Tj /F 12 Tf 5 -5 Td ( = 9) Tj "
    page += "-11 -20 Td (x = 3) Tj ET"
    assert text_of("a.pdf", pdf(page)) == "x^{2} = 9\nx = 3"


@pytest.mark.parametrize(
    "page",
    [
        "BT /F 12 Tf 50 800 Td (x = 6) Tj 0 -14 Td (y = 2) Tj ET 50 797 28 0.5 re f",
        "BT /F 12 Tf 50 800 Td (x = 5) Tj 0 -14 Td (x = 6) Tj ET 50 804 28 0.5 re f",
        "BT /F 12 Tf 57 814 Td (345) Tj -4 -14 Td (-127) Tj 4 -14 Td (218) Tj ET 53 797 25 .5 re f",
        "BT /F 12 Tf 50 800 Td (C = ) Tj 30 7 Td (5) Tj 0 -14 Td (2) Tj ET",
        r"BT /F 12 Tf 50 800 Td (x = 0.3) Tj 30 2 Td (\307) Tj ET",
    ],
    ids=["underlined", "struck through", "in columns", "stacked", "recurring"],
)
def test_a_pdf_whose_layout_is_not_certain_is_left_for_the_teacher_to_confirm(page):
    work = reading({"a.pdf": pdf(page)}).work()
    assert (work.pieces, len(work.scripts)) == ([], 1)


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("12 Tf 50 100 Td (3 - 2) Tj 0 -26 Td (1)", "3 - 2\n1"),
        ("12 Tf 50 700 Td (3 x 4) Tj 0 -640 Td (Answer: 12 pounds)", "3 x 4\nAnswer: 12 pounds"),
        ("9 Tf 50 800 Td (3x = 12) Tj /F 12 Tf 0 -40 Td (x = 4)", "3x = 12\nx = 4"),
        (
            f"12 Tf 50 700 Td ({'1 + ' * 16}1 = 17) Tj 0 -14 Td (so it is odd)",
            f"{'1 + ' * 16}1 = 17\nso it is odd",
        ),
        ("12 Tf 50 700 Td (e) Tj /F 8 Tf 7 5 Td (x) Tj /F 6 Tf 4 3 Td (2)", "e^{x^{2}}"),
    ],
    ids=["not a page number", "not a footer", "not a header", "not wrapped", "a power's power"],
)
def test_a_pdfs_work_is_told_from_its_layout(page, text):
    assert text_of("a.pdf", pdf(f"BT /F {page} Tj ET")) == text


@pytest.mark.parametrize("file", sorted((FILES / "typeset").iterdir()), ids=lambda x: x.name)
def test_one_solution_reads_the_same_from_every_program(file):
    """Each was made by the program that it is named after, some with headers and page numbers."""
    found = [
        (label, text.replace(" ", "").replace("′", "'").replace("−", "-").splitlines())
        for _, label, text in pieces({"Al" + file.suffix: file.read_bytes()})
    ]
    prose = (
        "First I find the hypotenuse of the triangle by using the characteristically "
        "straightforward and uncomplicated Pythagorean relationship between the "
        "perpendicular sides."
    )
    assert found == [
        ("1", ["x^{2}+3x=10", "(x+5)(x-2)=0", "x=-5orx=2"]),
        ("2", ["3x+1=15", r"x=\frac{15-1}{3}=\frac{14}{3}"]),
        ("3", [prose.replace(" ", ""), r"h=\sqrt{9+16}=5", r"sohalfofitis\frac{5}{2}"]),
        ("4", ["f'(x)=2x_{1}×10^{-3}"]),
    ]


@pytest.mark.parametrize(
    ("rows", "labels"),
    [
        ([("Question", "Working"), ("1. Solve 3x = 18", "x = 6"), ("2", "y = 4")], ("1", "2")),
        ([("Question", "Working"), ("2 + 3 x 4", "x = 6"), ("3 (x + 1) = 9", "y = 4")], ("1", "2")),
        ([("Q", "Working"), ("1a", "x = 6"), ("b", "y = 4")], ("1a", "1b")),
        ([("Q", "Working"), ("1.2", "x = 6"), ("2(a)(i)", "y = 4")], ("1.2", "2a(i)")),
        (
            [
                ("No.", "Question", "Working", "Marks"),
                ("4", "Solve 3x = 18", "x = 6", "2"),
                ("5", "Solve 2y = 8", "y = 4", "3"),
            ],
            ("4", "5"),
        ),
    ],
)
def test_a_word_table_of_questions_and_working_is_split_by_its_rows(rows, labels):
    cells = ("".join(f"<w:tc><w:p>{run(x)}</w:p></w:tc>" for x in row) for row in rows)
    table = "".join(f"<w:tr>{row}</w:tr>" for row in cells)
    file = zipped(
        {"word/document.xml": f"<w:document {NAMESPACES}><w:tbl>{table}</w:tbl></w:document>"}
    )
    assert pieces({"Al.docx": file}) == [("Al", labels[0], "x = 6"), ("Al", labels[1], "y = 4")]


def test_a_word_list_can_start_again_at_another_number():
    level = '<w:lvl><w:numFmt w:val="decimal"/><w:lvlText w:val="Q%1"/></w:lvl>'
    again = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride>'
    numbering = f'<w:abstractNum w:abstractNumId="0">{level}</w:abstractNum>' + "".join(
        f'<w:num w:numId="{n}"><w:abstractNumId w:val="0"/>{again * (n == 3)}</w:num>'
        for n in (1, 2, 3)
    )
    items = (
        f'<w:pPr><w:numPr><w:numId w:val="{n}"/></w:numPr></w:pPr>{run("x = 1")}' for n in "1233"
    )
    found = pieces({"Al.docx": word(*items, numbering=numbering)})
    assert [label for _, label, _ in found] == ["1", "2", "7", "8"]


@pytest.mark.parametrize(
    ("text", "labels", "found"),
    [
        (
            "1. x = 6\ny = 1\n2a 12 x 7\n2b 84 × 3",
            [],
            {"1": "x = 6\ny = 1", "2a": "12 x 7", "2b": "84 × 3"},
        ),
        ("4. 2x = 6\nx = 3\n5.1/2+1/3\n= 5/6", [], {"4": "2x = 6\nx = 3", "5": "1/2+1/3\n= 5/6"}),
        ("Q1 x = 6\nQ2 5 + 3\n8.", [], {"1": "x = 6", "2": "5 + 3\n8."}),
        ("1. x = 6\ny = 1\n2. 5 + 3 =\n3.", [], {"1": "x = 6\ny = 1", "2": "5 + 3 =\n3."}),
        ("Q4 10.2 ÷ 2\n5.1 × 2 = 10.2", ["3", "4"], {"4": "10.2 ÷ 2\n5.1 × 2 = 10.2"}),
        ("Q1 a + a\n2a - 3 = 5", ["1", "2a"], {"1": "a + a\n2a - 3 = 5"}),
        ("1. 5a - 3a\n2a\n2. 4b", ["1", "2"], {"1": "5a - 3a\n2a", "2": "4b"}),
        ("Q1 5a - 3a\n2a", [], {"1": "5a - 3a\n2a"}),
        ("Q1 10 ÷ 4\n2.5\nQ3 7", ["1", "2", "3"], {"1": "10 ÷ 4\n2.5", "3": "7"}),
        *(
            (f"2{x} 3.2y + 1 = 7.4\n3.2y = 6.4", ["2", "3"], {"2": "3.2y + 1 = 7.4\n3.2y = 6.4"})
            for x in ".)"
        ),
        ("1.x=5\n2.x=12\n3.x=7", ["1", "2", "3"], {"1": "x=5", "2": "x=12", "3": "x=7"}),
        (
            "1. Quartiles\nQ1: 4\nQ3: 9\n2. 5",
            ["1", "2"],
            {"1": "Quartiles\nQ1: 4\nQ3: 9", "2": "5"},
        ),
    ],
)
def test_a_number_begins_a_problem_only_where_one_is_due(text, labels, found):
    assert {label: own for _, label, own in pieces({"Al.txt": text}, labels)} == found


@pytest.mark.parametrize(
    ("name", "kind"), [("a.jpg", "JPEG"), ("a.jfif", "JPEG"), ("a.HEIC", "HEIF"), ("a.png", "PNG")]
)
def test_a_photo_is_stored_upright_and_without_its_details(name, kind):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "A phone"})
    [script] = reading({name: photo(kind, exif=exif.tobytes())}).work().scripts
    stored = Image.open(BytesIO(script.pictures[0].full))
    assert (stored.format, stored.size, dict(stored.getexif())) == ("JPEG", (80, 120), {})


def test_a_scan_in_sixteen_bit_grey_keeps_its_ink():
    Image.new("I;16", (8, 8), 40 * 256).save(file := BytesIO(), "PNG")
    [script] = reading({"a.png": file.getvalue()}).work().scripts
    assert Image.open(BytesIO(script.pictures[0].full)).getpixel((0, 0)) == (40, 40, 40)


def test_one_bad_file_does_not_sink_the_rest():
    bad = dict.fromkeys(["b.docx", "c.pdf", "d.jpg", "e.pages", "f.zip"], b"not so") | {
        "g.txt": b""
    }
    work = reading({"all.zip": zipped({"a.txt": "x = 6", ".DS_Store": "", **bad})}).work()
    assert [piece.text for piece in work.pieces] == ["x = 6"]
    assert {trouble.where for trouble in work.troubles} == set(bad)


def test_a_word_file_cannot_read_other_files(tmp_path):
    (secret := tmp_path / "secret").write_text("secret")
    document = (
        f'<!DOCTYPE d [<!ENTITY e SYSTEM "{secret.as_uri()}">]>'
        f"<w:document {NAMESPACES}><w:p>{run('x = &e;')}</w:p></w:document>"
    )
    assert text_of("a.docx", zipped({"word/document.xml": document})) == "x ="


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: {"a.txt": b"a" * 26 * MB, "b.txt": b"a" * 26 * MB}, "limit of 50 MB"),
        (lambda: {"a.zip": zipped({"a.txt": bytes(201 * MB)})}, "limit of 200 MB"),
        (lambda: {"a.zip": zipped({f"{n}.txt": "1" for n in range(2001)})}, "limit of 2,000"),
        (
            lambda: {
                "a.zip": zipped(dict.fromkeys((f"{n}.docx" for n in range(25)), word(" " * 9 * MB)))
            },
            "200 MB",
        ),
        (lambda: {"a.xlsx": zipped({"xl/sharedStrings.xml": bytes(51 * MB)})}, "limit of 50 MB"),
        (lambda: {"a.pdf": copier_pdf(301)}, "limit of 300"),
    ],
)
def test_an_upload_past_a_limit_is_refused(make, cause):
    with pytest.raises(UnreadableError, match=cause):
        reading(make()).work()
