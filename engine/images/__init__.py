"""Image folders: listing, decoding, copies and the quick model."""
