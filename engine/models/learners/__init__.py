"""The classifiers that rocfold trains on each fold."""
