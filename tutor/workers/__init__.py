"""The worker processes: running them, keeping them alive, and showing how they are."""
