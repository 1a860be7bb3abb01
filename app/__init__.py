"""The window, the engine thread and the command line."""
