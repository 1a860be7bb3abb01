"""Views. Each draws a result and emits what the user asked for."""
