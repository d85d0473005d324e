"""Work on paper: its pages, and their typing or transcription."""
