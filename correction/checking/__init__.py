"""Is this claim true of the problem, and does it follow from the student's own lines?"""
