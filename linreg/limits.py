"""The limits on input. Input past one is refused at once, with the limit named."""

MAX_FILE_BYTES = 200 * 1024 * 1024
MAX_COLUMNS = 2_000
MAX_TERMS = 500
MAX_DEGREE = 10
MAX_ITERATIONS = 100_000
MAX_PATH_VALUES = 5_100_000  # terms x steps in one run: 41 MB
MAX_RIDGE = 1e12
MAX_SHEET_CELLS = 20_000_000  # the reader holds a sheet's whole rectangle, empty cells too
MAX_BATCH_VALUES = 100_000_000  # batch size x iterations x terms: a few seconds
MAX_SWEEP_WORK = 500_000_000  # settings x iterations x values that a step works on
MAX_RUNS = 8
MAX_SEED = 2**32 - 1

# Sums of squares of anything within these sizes (or their reciprocals) fit in a float.
MAX_MAGNITUDE = 1e100
MAX_UNSCALED_MAGNITUDE = 1e50
