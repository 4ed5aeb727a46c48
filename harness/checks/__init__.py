"""Runs one case on a backend and gives its verdict."""
