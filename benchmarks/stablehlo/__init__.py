"""Measures how well and how cheaply a broken StableHLO op is found."""
