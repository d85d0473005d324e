"""What was found, as a Result: verdicts, sentences, grounds and highlights."""
