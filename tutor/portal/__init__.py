"""The students' pages, and the teacher's controls for them.

Students' routes are a URLconf of their own (`student_urls.py`). Their views find records only
through `visits.py`, and show feedback only through `work.py`.
"""
