"""Decides whether a failure is new, known or intended."""
