"""Papers, their problems, and setting them to a class."""
