"""One method a file. Each `train` tunes the run's model, and returns the exam for it."""
