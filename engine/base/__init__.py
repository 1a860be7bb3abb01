"""What every other package builds on: arrays, errors, limits, progress, settings, notices and text."""
