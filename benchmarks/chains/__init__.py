"""Measures chains: on planted fusion faults, and on stock JAX."""
