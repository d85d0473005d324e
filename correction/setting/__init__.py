"""Help with setting a problem, before any work arrives."""
