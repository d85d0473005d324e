"""The marking desk: the engine drafts, and the teacher decides."""
