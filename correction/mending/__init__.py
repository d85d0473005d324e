"""Rewrite one line so that it is true, changing as little of it as possible."""
