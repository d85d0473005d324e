"""Functions, their graphs, and coordinate geometry."""

from correction.domains.domain import Domain
from correction.domains.functions import causes, formulas, misconceptions

DOMAIN = Domain(
    misconceptions=misconceptions.ENTRIES, formulas=formulas.ENTRIES, causes=causes.ENTRIES
)
