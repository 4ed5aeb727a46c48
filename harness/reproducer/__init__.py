"""Writes a finding as a script that runs without the harness."""
