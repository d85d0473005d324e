"""Measure the search, and the baselines of SMRC's paper, on labelled solutions."""
