"""One module for each of a teacher's questions. Each turns `Records` into a template's context."""
