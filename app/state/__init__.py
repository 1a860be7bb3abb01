"""What a window has open, and the threads that work on it."""
