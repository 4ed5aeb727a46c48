"""SQLite, the record of a run; loads as pandas frames."""
