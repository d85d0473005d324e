"""A log of who changed which result, and of what administrators did."""
