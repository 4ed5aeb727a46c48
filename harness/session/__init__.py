"""Turns typed options into a stored run; the command line, the API and pytest are thin over it."""
