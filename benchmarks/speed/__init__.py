"""Measures speed against the compile floor and against array-api-tests."""
