"""The benchmarks still run, on a few solutions each."""

import subprocess
import sys

import pytest

from benchmarks import ablation, in_flight, scaling, school, speed, transcription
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
