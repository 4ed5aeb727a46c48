"""Starts, limits, watches and replaces workers, and names the cause of a death."""
