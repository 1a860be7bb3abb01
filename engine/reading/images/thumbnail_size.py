"""On their own, so that they are known without importing Pillow."""

SIDE = 48  # of the thumbnails by which whole copies are found and the quick model sees
SKETCH_SIDE = 96  # of the grey sketches by which altered copies are found
