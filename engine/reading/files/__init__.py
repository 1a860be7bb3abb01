"""From the files that the user names to one dataset: stacked, joined or lined up."""
