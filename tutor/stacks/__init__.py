"""A stack of paper: printing booklets, and turning their scans into each student's boxes.

Layout, with its Boxes -> Booklet -> (the copier) -> Stack -> Page -> Cutout -> Submission
                                                          +-> Leftover
"""
