"""The benchmarks still run, on a few solutions each."""

import pytest

from benchmarks import ablation, in_flight, scaling, speed


@pytest.mark.parametrize(
    ("benchmark", "options", "heading"),
    [
        (ablation, ["--sample", "2", "--attempts", "3"], "corrections that differ"),
        (speed, ["--sample", "2"], "median ms"),
        (scaling, ["--repeats", "1", "--lengths", "4", "6"], "ms a step"),
        (in_flight, ["--solutions", "3", "--latency", "0"], "solutions a minute"),
    ],
)
def test_a_benchmark_prints_its_table(benchmark, options, heading, monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["benchmark", *options])
    benchmark.main()
    assert heading in capsys.readouterr().out
