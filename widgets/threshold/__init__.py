"""The panel with the rule, the threshold and its rates."""
