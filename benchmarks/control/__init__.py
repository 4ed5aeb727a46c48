"""Measures the control: the stock JAX that runs a backend's failing cases, to tell whose fault they are."""
