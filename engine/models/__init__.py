"""Whatever makes scores."""
