"""The English that the engine reads: cues, units, verdicts and reasons. It knows no layout."""
