"""A dataset and settings become numbers, with their intervals."""
