"""Tables to predictions: column roles, labels and scores."""
