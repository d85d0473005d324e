"""The ways in which a calculation can end without a value."""


class NoValueError(Exception):
    """Either of the two below."""


class UndefinedError(NoValueError):
    """Mathematics gives this no value: 1/0, √-1."""


class UndecidedError(NoValueError):
    """This may well have a value, but it is too large, or of a kind that is not worked out here."""
