"""What students do to a line: valid operations, and misconceptions."""
