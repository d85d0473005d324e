"""Name a mistake, and say in one sentence what went wrong."""
