"""Tables to datasets: the columns' roles, labels and scores."""
