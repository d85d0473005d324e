"""The tree of an expression, and how it is written out again."""
