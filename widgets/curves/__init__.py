"""The plots on which a threshold is picked."""
