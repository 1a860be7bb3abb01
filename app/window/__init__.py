"""The main window, its menus, and the wiring between views and state."""
