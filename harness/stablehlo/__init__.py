"""Reads and writes the text of StableHLO modules, with no MLIR library."""
