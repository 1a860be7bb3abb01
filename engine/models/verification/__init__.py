"""Same-or-different pairs, from images or embeddings with an identity for each."""
