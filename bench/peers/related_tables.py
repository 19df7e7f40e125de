"""Usage: related_tables.py FILE OUTPUT OURS

Has Flatterer write FILE as related Parquet tables, and prints its records and the seconds that this took,
without the imports. OURS is the directory that recut has just written.
"""

# mypy: disable-error-code="import-not-found, import-untyped, unused-ignore"

import os
import sys
from pathlib import Path

import flatterer
import pyarrow.parquet
from timed_peer import COMPARES, timed


def row_counts(folder: Path) -> dict[str, int]:
    return {path.stem: pyarrow.parquet.read_metadata(path).num_rows for path in folder.glob("*.parquet")}


def main(file: str, output: str, ours: str) -> None:
    threads = len(os.sched_getaffinity(0))
    _, seconds = timed(lambda: flatterer.flatten(file, output, csv=False, parquet=True, threads=threads))
    theirs = row_counts(Path(output, "parquet"))
    if COMPARES and row_counts(Path(ours)) != theirs:
        sys.exit(f"recut has the rows {row_counts(Path(ours))}, and its peer {theirs}")
    print(theirs["main"], seconds)


if __name__ == "__main__":
    main(*sys.argv[1:])
