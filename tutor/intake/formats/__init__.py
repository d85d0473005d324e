"""What the cells and files of each system mean: people, questions and pieces of work."""
