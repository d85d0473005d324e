"""Taking in what teachers bring: bytes (`files`) -> rows (`formats`) -> records (`plans`).

Only `plans` needs a database.
"""
