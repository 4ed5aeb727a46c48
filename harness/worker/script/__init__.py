"""Runs a user's script in the backend's interpreter, and records its array calls."""
