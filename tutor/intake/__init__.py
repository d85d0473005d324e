"""Reading the files that teachers bring. `tables`, `rosters` and `work` need no database."""
