"""Giving out all that is held on a student, and deleting what a school should not keep."""
