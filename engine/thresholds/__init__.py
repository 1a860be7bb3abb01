"""Choosing a threshold and writing it down."""
