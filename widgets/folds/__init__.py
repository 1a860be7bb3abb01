"""The classes in each fold, and the controls that make the folds."""
