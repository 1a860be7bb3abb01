"""How sure the figures are: intervals, and tests between models."""
