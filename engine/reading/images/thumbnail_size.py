"""On its own, so that it is known without importing Pillow."""

SIDE = 48  # of the thumbnails by which copies are found and the quick model sees
