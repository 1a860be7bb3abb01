"""Confusion matrices, pooled and by fold."""
