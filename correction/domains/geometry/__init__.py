"""Mensuration, trigonometry, and angles with their reasons."""

from correction.domains.domain import Domain
from correction.domains.geometry import causes, formulas, reasons, trigonometry

DOMAIN = Domain(
    examiners=[reasons.examine],
    formulas=(*formulas.ENTRIES, *trigonometry.ENTRIES),
    causes=(*causes.ENTRIES, *reasons.CAUSES),
)
