"""Submissions, the jobs that correct them, and the pages that show what was found."""
