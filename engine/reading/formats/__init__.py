"""Files to tables. Nothing here knows of classifiers."""
