import json

import pytest

from correction.rows import correct_rows

GOOD = {"id": "good", "problem": "Solve 2x = 6", "steps": ["x = 3"]}
KEYS = {
    "id", "status", "first_wrong", "error_type", "misconception", "explanation", "steps",
    "correction", "answer",
}  # fmt: skip


def row(**fields):
    return json.dumps(GOOD | fields).encode()


def test_a_row_comes_back_in_the_documented_shape():
    steps = ["3(x - 2) = 12", "3x - 2 = 12", "3x = 14", "so x = 14/3"]
    line = row(id="7", problem="Solve 3(x - 2) = 12", answer="x = 6", reference=None, steps=steps)
    (result,) = correct_rows([line])
    assert json.loads(json.dumps(result)) == result
    assert (result["id"], result["status"], result["first_wrong"]) == ("7", "corrected", 1)
    assert (result["error_type"], result["answer"]) == ("formula_misuse", "6")
    assert result["misconception"] == "partial-distribution"
    assert [step["verdict"] for step in result["steps"]] == ["right", "wrong", "carried", "carried"]
    assert [(new["text"], new["change"], new["source"]) for new in result["correction"]] == [
        ("3(x - 2) = 12", "kept", 0),
        ("3x - 6 = 12", "fixed", 1),
        ("3x = 18", "recomputed", 2),
        ("so x = 6", "recomputed", 3),
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (b"{not json", "not valid JSON"),
        (b'{"problem": "\xff"}', "not valid JSON"),
        pytest.param(b"[" * 100_000, "not valid JSON", id="deeply nested"),
        (b"[1, 2]", "must be a JSON object"),
        (row(problem=None), '"problem" must be text'),
        (row(steps="x = 3"), '"steps" must be a list of texts'),
        (row(steps=["x = 3", 4]), '"steps" must be a list of texts'),
        (row(answer=True), '"answer" must be text, a number or null'),
        (row(answer=[3]), '"answer" must be text, a number or null'),
        (row(reference="x = 3"), '"reference" must be a list of texts'),
        pytest.param(row(steps=["x = 3"] * 201), "the limit is 200", id="too many steps"),
    ],
)
def test_a_bad_row_is_refused_and_the_next_goes_on(line, message):
    refused, following = correct_rows([line, row()])
    assert refused["status"] == "refused"
    assert message in refused["message"]
    assert set(refused) == set(following) >= KEYS
    assert (following["id"], following["status"]) == ("good", "correct")


def test_ids_keep_their_order_and_blank_lines_are_passed_over():
    results = correct_rows([row(id=2), b"\n", row(id="a", steps=None), b" \r\n", row(id=None)])
    assert [result["id"] for result in results] == [2, "a", None]


@pytest.mark.parametrize("answer", [120, 120.0, "120"])
def test_a_key_may_be_a_number(answer):
    line = row(problem="What do 3 pens at 40p cost?", answer=answer, steps=["3 × 40 = 120"])
    assert [result["status"] for result in correct_rows([line])] == ["correct"]


def test_a_failure_in_the_engine_costs_only_its_own_row(monkeypatch, caplog):
    monkeypatch.setattr("correction.rows.correct", lambda *_, **__: 1 / 0)
    assert [result["status"] for result in correct_rows([row(), row()])] == ["unsure", "unsure"]
    assert "ZeroDivisionError" in caplog.text
