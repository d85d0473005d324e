"""Classes, students and who is in which."""
