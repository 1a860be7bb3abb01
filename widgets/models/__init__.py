"""Choosing and training models."""
