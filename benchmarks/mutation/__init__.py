"""Measures the detector: faults planted in NumPy that it should find, and differences that it should not."""
