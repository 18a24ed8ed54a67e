"""Sizes past which bpviz refuses at once."""

TABLE_BYTES = 100_000_000
TABLE_ROWS = 500_000
TABLE_COLUMNS = 2_000
CLASSES = 200

HIDDEN_LAYERS = 8
LAYER_UNITS = 512
WINDOWED_SIDE = 32  # of the picture under windowed layers
WEIGHTS = 1_000_000

EPOCHS = 1_000_000
HISTORY_BYTES = 256_000_000
SAVED_BYTES = 1_000_000_000
PICTURE_SIDE = 16_384
PICTURE_PIXELS = 150_000_000
FILM_PIXELS = 9_000_000
FILM_SECONDS = 600

# Together these keep the error of an untrained network finite, whatever its shape.
DATA_MAGNITUDE = 1e30
WEIGHT_MAGNITUDE = 1e6
