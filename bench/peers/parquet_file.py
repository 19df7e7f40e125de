"""Usage: parquet_file.py WRITER FILE OUTPUT OURS

Writes FILE as Parquet at zstd's level 1, and prints its rows and the seconds that this took, without the
imports. OURS is the file that recut has just written.
"""

# mypy: disable-error-code="import-not-found, import-untyped, unused-ignore"

import importlib
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pyarrow.parquet
from timed_peer import COMPARES, check_tables, clickhouse_session, timed


def by_polars(file: str, output: str) -> Callable[[], Any]:
    scan = importlib.import_module("polars").scan_csv
    return lambda: scan(file, try_parse_dates=True).sink_parquet(output, compression_level=1)


def by_duckdb(file: str, output: str) -> Callable[[], Any]:
    database = importlib.import_module("duckdb").connect(config={"threads": len(os.sched_getaffinity(0))})
    database.execute("SET enable_progress_bar = false")
    return lambda: database.execute(
        f"COPY (FROM '{file}') TO '{output}' (COMPRESSION zstd, COMPRESSION_LEVEL 1)"
    )


def by_clickhouse(file: str, output: str) -> Callable[[], Any]:
    session = clickhouse_session()
    session.query(
        "SET output_format_parquet_compression_method = 'zstd', output_format_compression_level = 1"
    )
    return lambda: session.query(
        f"INSERT INTO FUNCTION file('{output}', Parquet) SELECT * FROM file('{file}', JSONEachRow)"
    )


def main(writer: str, file: str, output: str, ours: str) -> None:
    Path(output).unlink(missing_ok=True)
    writers = {"polars": by_polars, "duckdb": by_duckdb, "clickhouse": by_clickhouse}
    _, seconds = timed(writers[writer](file, output))
    if COMPARES:
        check_tables(pyarrow.parquet.read_table(ours), pyarrow.parquet.read_table(output))
    print(pyarrow.parquet.read_metadata(output).num_rows, seconds)


if __name__ == "__main__":
    main(*sys.argv[1:])
