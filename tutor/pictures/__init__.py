"""The diagrams that problems hold."""
