"""Class dashboards. They read what `tutor` stores, and change nothing."""
