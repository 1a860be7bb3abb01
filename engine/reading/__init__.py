"""From a path to a dataset."""
