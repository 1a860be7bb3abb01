"""Counts, rates, curves and confusion matrices."""
