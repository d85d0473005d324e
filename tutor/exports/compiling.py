"""Run a Typst template. It gets all of its text as JSON, and so runs none of it."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typst

from tutor.exports.lettering import fonts

FORMULAS = Path(__file__).with_name("formulas.typ")


def compiled(template: Path, data: Mapping[str, Any], files: Mapping[str, bytes]) -> bytes:
    with _compiler(template, data, files) as compiler:
        pdf = compiler.compile()
    assert isinstance(pdf, bytes)
    return pdf


def queried(
    template: Path, data: Mapping[str, Any], files: Mapping[str, bytes], label: str
) -> list[Any]:
    """The values of the metadata that have this label."""
    with _compiler(template, data, files) as compiler:
        return list(json.loads(compiler.query(label, field="value")))


@contextmanager
def _compiler(
    template: Path, data: Mapping[str, Any], files: Mapping[str, bytes]
) -> Iterator[typst.Compiler]:
    """Typst can read nothing outside the folder that it is given, so `files` are put there."""
    sources = {each.name: each.read_bytes() for each in (template, FORMULAS)}
    with TemporaryDirectory() as folder:
        for name, content in {**sources, **files}.items():
            Path(folder, name).write_bytes(content)
        inputs = {"data": json.dumps(data)}
        yield typst.Compiler(Path(folder, template.name), font_paths=fonts(), sys_inputs=inputs)
