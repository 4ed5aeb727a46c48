"""Flags in, events to the terminal."""
