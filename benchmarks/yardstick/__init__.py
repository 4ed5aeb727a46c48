"""Our references and generators for the structural ops, against the calls in JAX's own tests."""
