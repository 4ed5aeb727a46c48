"""Specs to Hypothesis strategies, recipes to cases, and the size ladder."""
