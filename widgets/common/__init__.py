"""What several parts of the window are made from."""
