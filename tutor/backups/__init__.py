"""Backing up and restoring.

A backup is a zip of a data folder: `stepmend.sqlite3`, and the uploads in `files`. It is the same
whichever database it came from, and the usual migrations bring an old one up to date.
"""
