"""Inputs, reference and result in; a judgement out."""
