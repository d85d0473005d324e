"""Train the process reward from worked problems alone, by SMRC's recipe (arXiv 2511.14684)."""
