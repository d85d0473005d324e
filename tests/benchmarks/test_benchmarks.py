"""The benchmarks still run, on a few solutions each."""

import subprocess
import sys

import pytest

from benchmarks import ablation, assistance, in_flight, scaling, school, speed, transcription
from benchmarks.cases import SCHOOL, sets
from benchmarks.deployment import ROOT
from benchmarks.stand_in import stand_in

FONT = str(ROOT / "static/vendor/katex/fonts/KaTeX_Main-Regular.woff2")


@pytest.mark.parametrize(
    ("benchmark", "options", "heading"),
    [
        (ablation, ["--sample", "2", "--attempts", "3"], "corrections that differ"),
        (speed, ["--sample", "2"], "median ms"),
        (scaling, ["--repeats", "1", "--lengths", "4", "6", "--classes", "2", "4"], "classmates"),
        (in_flight, ["--solutions", "3", "--latency", "0"], "solutions a minute"),
    ],
)
def test_a_benchmark_prints_its_table(benchmark, options, heading, monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["benchmark", *options])
    benchmark.main()
    assert heading in capsys.readouterr().out


def test_a_real_models_replies_are_remembered(monkeypatch, capsys, tmp_path):
    with stand_in(lambda _: "No.") as server:
        options = [server.url, str(SCHOOL), "--sample", "6", "--replies", str(tmp_path / "kept")]
        monkeypatch.setattr("sys.argv", ["benchmark", *options])
        assistance.main()
        first, asked = capsys.readouterr().out, len(server.requests)
        assistance.main()
    assert (capsys.readouterr().out, len(server.requests)) == (first, asked)
    assert asked >= 6


@pytest.mark.parametrize(("name", "helps"), [("labels", True), ("agreeing", False)])
def test_only_a_model_that_knows_something_helps(name, helps):
    path = ROOT / "tests/correction/cases/round-38.jsonl"
    ((_, cases),) = sets([path], 14)
    model_for = assistance.models(name, None)
    exact, search = (
        assistance.row(method, [assistance.trial(method, x, model_for(x)) for x in cases])
        for method in ("exact", "search")
    )
    assert (float(search["acc_mended"]) > float(exact["acc_mended"])) == helps
    assert float(search["passed wrong"]) <= float(exact["passed wrong"])


def test_the_intake_benchmark_stores_every_solution():
    command = [sys.executable, "-m", "benchmarks.intake", "--students", "2"]
    rows = subprocess.check_output(command, cwd=ROOT, encoding="utf-8").splitlines()[-4:]
    assert [row.split("|")[2].strip() for row in rows] == ["20", "20", "20", "0"]


def test_the_transcription_benchmark_counts_what_is_copied(monkeypatch, capsys):
    with stand_in(lambda _: "Nothing like it") as server:
        monkeypatch.setattr("sys.argv", ["benchmark", server.url, FONT, "--sample", "2"])
        transcription.main()
    pages, whole, *_ = capsys.readouterr().out.splitlines()[-1].replace("|", " ").split()
    assert (pages, whole) == ("2", "0")


def test_the_dashboard_benchmark_opens_every_page():
    small = ["--students", "3", "--weeks", "1", "--repeats", "1"]
    command = [sys.executable, "-m", "benchmarks.dashboards", *small]
    assert "compare/" in subprocess.check_output(command, cwd=ROOT, encoding="utf-8")


def test_the_school_benchmark_loses_nothing(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["benchmark", "--trial", "kills", "--scale", "0.01"])
    school.main()
    names, _, values = (x.split("|") for x in capsys.readouterr().out.splitlines()[-3:])
    figures = {name.strip(): value.strip() for name, value in zip(names, values, strict=True)}
    assert (figures["solutions"], figures["lost"]) == ("40", "0")
