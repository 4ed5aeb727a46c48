"""Decides which jobs a run has, from its seed and flags alone."""
