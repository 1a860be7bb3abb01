"""Dividing rows into folds, and judging the division."""
