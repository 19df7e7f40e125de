"""Usage: lazy_columns.py known|inferred FILE [COLUMN...]

Collects the COLUMNs of FILE, or else all, through lazy(), and prints its rows and the seconds that this took.
With `known`, the types are inferred before the clock starts, as they are for each query but the first.
"""

# mypy: disable-error-code="import-not-found, import-untyped, unused-ignore"

import sys

import polars
from timed_peer import timed

import recut


def main(types: str, file: str, *columns: str) -> None:
    table = recut.read(file)
    if types == "known":
        table.lazy().collect_schema()
    frame, seconds = timed(lambda: table.lazy().select(columns or polars.all()).collect())
    print(len(frame), seconds)


if __name__ == "__main__":
    main(*sys.argv[1:])
