"""In what order the tests run, and which must share a process."""

import pytest

FIRST = (
    "tests/correction/llm/",
    "tests/correction/training/",
    "tests/system/",
    "tests/benchmarks/",
)
"""Their tests are long, so one that began last would leave the other processes idle."""
SHARED_OUT = ("tests/system/", "tests/benchmarks/", "tests/correction/test_")
"""Any process can take one of these tests. Other files stay whole, to keep their fixtures."""


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """xdist reads the groups in between, and pytest-django puts the database's tests first."""
    for item in items:
        if not (item.get_closest_marker("xdist_group") or item.nodeid.startswith(SHARED_OUT)):
            item.add_marker(pytest.mark.xdist_group(_group_of(item)))
    yield
    items.sort(key=lambda item: not item.nodeid.startswith(FIRST))


def _group_of(item):
    is_torch = item.path.parent.name == "training"
    return "training" if is_torch else f"{item.path.parent.name}.{item.path.stem}"
