"""Image folders: listing, decoding, the cache and copies."""
