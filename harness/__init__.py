"""Differential conformance testing of array libraries against NumPy."""

__version__ = "0.1.0"
