"""Sizes past which input is refused. docs/inputs.md lists them for users."""

MAX_CLASSES = 5_000
MAX_FOLDS = 100_000
MAX_FOLDS_TIMES_CLASSES = 50_000_000
MAX_IMAGE_PIXELS = 250_000_000
MAX_UNPACKED_BYTES = 8 << 30
MAX_MODELS = 200
MAX_SUBGROUPS = 500
