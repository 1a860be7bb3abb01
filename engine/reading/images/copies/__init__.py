"""Finding copies of one picture. One on both sides of a split lets a model be tested on what it was trained on."""
