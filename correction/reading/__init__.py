"""Text to claims. No other package looks at a student's characters for their meaning."""
