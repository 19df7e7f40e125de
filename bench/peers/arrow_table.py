"""Usage: arrow_table.py READER FILE

Reads FILE into a pyarrow table, and prints its rows and the seconds that this took, without the imports.
A peer's table is then compared with recut's. The reader `recut-stream` drops each batch instead.
"""

# mypy: disable-error-code="import-not-found, import-untyped, unused-ignore"

import importlib
import sys
import time
from collections.abc import Callable
from typing import Any

import pyarrow
import pyarrow.json

import recut

NOTE_TYPES = {"id": "int64", "name": "string", "date": "date32", "price": "float64", "note": "string"}
LINE_ENDS_IN_VALUES = pyarrow.json.ParseOptions(newlines_in_values=True)


def opened(file: str, **options: Any) -> Any:
    return recut.read(file, **options, **({"xml": "book"} if file.endswith(".xml") else {}))


def peer_reader(name: str) -> Callable[[str], Any]:
    library = importlib.import_module(name)
    readers: dict[str, Callable[[str], Any]] = {
        "polars": lambda file: library.read_csv(file, try_parse_dates=True).to_arrow(),
        "duckdb": lambda file: library.read_json(file).to_arrow_table(),
        "pyarrow": lambda file: library.json.read_json(file, parse_options=LINE_ENDS_IN_VALUES),
        "pandas": lambda file: pyarrow.Table.from_pandas(library.read_xml(file)),
    }
    if name == "duckdb":
        library.execute("SET enable_progress_bar = false")
    return readers[name]


def check_contents(theirs: Any, ours: Any) -> None:
    """Peers choose other types for the same values. pandas has no @ before an attribute. It drops
    a child's repeats, attributes and children, so the columns that recut nests cannot agree."""
    if [name.removeprefix("@") for name in ours.column_names] != theirs.column_names:
        sys.exit(f"recut has the columns {ours.column_names}, and its peer {theirs.column_names}")
    for name, our_column, their_column in zip(ours.column_names, ours.columns, theirs.columns, strict=True):
        is_dropped = pyarrow.types.is_nested(our_column.type) and not pyarrow.types.is_nested(
            their_column.type
        )
        if not is_dropped and not our_column.cast(their_column.type).equals(their_column):
            sys.exit(f"recut and its peer differ in the column {name}")


def main(reader: str, file: str) -> None:
    if reader == "recut-stream":
        print(sum(len(batch) for batch in pyarrow.RecordBatchReader.from_stream(opened(file))))
        return
    ours: dict[str, Callable[[str], Any]] = {
        "recut": lambda file: pyarrow.table(opened(file)),
        "recut-typed": lambda file: pyarrow.table(opened(file, types=NOTE_TYPES)),
    }
    importlib.import_module("pandas")  # or pyarrow would import it while the clock runs
    read = ours.get(reader) or peer_reader(reader)
    start = time.perf_counter()
    table = read(file)
    seconds = time.perf_counter() - start
    if reader not in ours:
        check_contents(table, ours["recut"](file))
    print(len(table), seconds)


if __name__ == "__main__":
    main(*sys.argv[1:])
