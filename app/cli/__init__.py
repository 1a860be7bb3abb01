"""The `rocfold` command."""
