"""YAML to validated, immutable op specs, backend records and config."""
