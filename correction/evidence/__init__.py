"""Compare a solution in words with the worked solution and with classmates who got it right."""
