"""The standard formulas."""

from correction.rules.formulas import (
    algebra,
    coordinates,
    geometry,
    physics,
    proportion,
    statistics,
    trigonometry,
)

TOPICS = (algebra, coordinates, geometry, physics, proportion, statistics, trigonometry)
FORMULAS = tuple(entry for topic in TOPICS for entry in topic.ENTRIES)
