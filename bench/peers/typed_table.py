"""Usage: typed_table.py READER FILE

Reads FILE into Arrow columns, and prints its rows and the seconds that this took, without the imports.
"""

# mypy: disable-error-code="import-not-found, import-untyped, unused-ignore"

import importlib
import sys
from pathlib import Path
from typing import Any

import pyarrow
import pyarrow.json
import xml_mapping
from timed_peer import COMPARES, check_tables, check_values, clickhouse_session, timed

import recut

RECORD_PATHS = {"books.xml": "/catalog/book", "posts.xml": "/forum/post", "kanji.xml": "/kanjidic2/character"}


def opened(file: str) -> Any:
    path = RECORD_PATHS.get(file)
    return recut.read(file, xml=path.rpartition("/")[2]) if path else recut.read(file)


def compared(file: str, table: Any, seconds: float) -> tuple[int, float]:
    if COMPARES:
        check_tables(opened(file).to_arrow(), table)
    return len(table), seconds


def by_recut(file: str, streams: bool = False) -> tuple[int, float]:
    table, seconds = timed(lambda: pyarrow.table(opened(file)) if streams else opened(file).to_arrow())
    return len(table), seconds


def by_polars(file: str) -> tuple[int, float]:
    """The clock stops before its columns are converted to pyarrow's."""
    polars = importlib.import_module("polars")
    frame, seconds = timed(lambda: polars.read_csv(file, try_parse_dates=True))
    return compared(file, frame.to_arrow() if COMPARES else frame, seconds)


def by_pyarrow(file: str) -> tuple[int, float]:
    options = pyarrow.json.ParseOptions(newlines_in_values=True)
    return compared(file, *timed(lambda: pyarrow.json.read_json(file, parse_options=options)))


def by_clickhouse(file: str) -> tuple[int, float]:
    """While the clock runs it discards its rows."""
    session = clickhouse_session()
    query = f"SELECT * FROM file('{file}', JSONEachRow)"
    result, seconds = timed(lambda: session.query(query, "Null"))
    if COMPARES:
        return compared(
            file, pyarrow.ipc.open_file(session.query(query, "Arrow").bytes()).read_all(), seconds
        )
    return result.storage_rows_read(), seconds


def by_xml2arrow(file: str) -> tuple[int, float]:
    """The run that compares also writes the schema that the others are given. Rows are counted by the
    first field, which every record has; the columns before it are indexes."""
    config = Path(f"{file}.yaml")
    leaves = xml_mapping.leaves(RECORD_PATHS[file], opened(file).to_arrow()) if COMPARES else []
    if leaves:
        xml_mapping.write_config(config, RECORD_PATHS[file].rpartition("/")[0], leaves)
    parser = importlib.import_module("xml2arrow").XmlToArrowParser(config)
    tables, seconds = timed(lambda: parser.parse(file))
    for leaf in leaves:
        if not leaf.is_mixed:
            theirs = pyarrow.chunked_array([tables[leaf.table][leaf.path]])
            check_values(leaf.path, leaf.values.drop_null(), theirs.drop_null())
    outermost = tables[min(tables)].to_struct_array().flatten()
    return len(next(column for column in outermost if column.type != pyarrow.uint32()).drop_null()), seconds


def main(reader: str, file: str) -> None:
    if reader in ("recut", "recut-stream"):
        print(*by_recut(file, streams=reader == "recut-stream"))
    else:
        peers = {
            "polars": by_polars,
            "pyarrow": by_pyarrow,
            "clickhouse": by_clickhouse,
            "xml2arrow": by_xml2arrow,
        }
        print(*peers[reader](file))


if __name__ == "__main__":
    main(*sys.argv[1:])
