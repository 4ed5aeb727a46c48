"""Measures `blame` and `--like` on whole models and on large modules."""
