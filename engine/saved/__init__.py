"""The `.rocfold` file: an analysis that reopens without its source. docs/saved-analyses.md gives the format."""
