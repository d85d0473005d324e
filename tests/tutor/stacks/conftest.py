import pytest

from tests.tutor.stacks.copier import Copier


@pytest.fixture
def copier(client, assignment):
    return Copier(client, assignment)


@pytest.fixture
def scanned(copier):
    """Amara, José and Zoë have each answered both problems, but for Zoë's second."""
    pages = copier.booklets()
    copier.write(pages[0], {"1": "6", "2": "x > -3"})
    copier.write(pages[1], {"1": "14/3", "2": "x < -3"})
    copier.write(pages[2], {"1": "14/3"})
    copier.scan(pages)
    return copier
