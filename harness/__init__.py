"""Differential conformance testing of array libraries against NumPy."""

__version__ = "0.2.0"
