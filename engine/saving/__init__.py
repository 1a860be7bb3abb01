"""The `.rocfold` file: an analysis that reopens without its source. docs/saving.md gives the format."""
