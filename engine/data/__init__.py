"""What every source becomes: a dataset, its models' scores and a split."""
