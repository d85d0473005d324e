"""The Django project: everything that a teacher does, one package a subject."""
