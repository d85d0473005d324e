"""Print results as Markdown tables."""

from collections.abc import Iterable, Mapping


def ratio(value: float, base: float) -> str:
    return f"×{value / base:.2f}" if base else "-"


def table(title: str, rows: Iterable[Mapping[str, str]]) -> None:
    body = list(rows)
    widths = {name: max(len(name), *(len(row[name]) for row in body)) for name in body[0]}
    head = [{name: name for name in widths}, {name: "-" * n for name, n in widths.items()}]
    print(f"\n{title}\n")
    for row in (*head, *body):
        print("|", " | ".join(row[name].ljust(n) for name, n in widths.items()), "|", flush=True)
