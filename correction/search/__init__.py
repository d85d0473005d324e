"""The tree search, the moves that it makes, and the reward that guides it."""
