"""Measurements of the engine. Run each from the repository's root: python -m benchmarks.NAME."""
