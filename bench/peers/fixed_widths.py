"""Usage: fixed_widths.py READER FILE

Reads a FILE of fixed widths into a typed table, and prints its rows and the seconds that this took. recut
infers the types, and Polars is given them.
"""

# mypy: disable-error-code="import-not-found, import-untyped, unused-ignore"

import sys
from typing import Any

import polars
from timed_peer import COMPARES, check_tables, timed

import recut

LAYOUTS = {
    "ledger.txt": "id:10:int day:10:date code:3:text name:24:text city:14:text quantity:5:int price:10:float "
    "total:12:float account:6:int note:30:text",
    "posts.txt": "id:9:int posted:20:time author:14:text title:40:text votes:4:int score:8:float "
    "body:160:text",
}


def columns_of(file: str) -> list[list[str]]:
    return [column.split(":") for column in LAYOUTS[file].split()]


def by_recut(file: str) -> Any:
    return recut.read(
        file, widths=",".join(f"{name}:{width}" for name, width, _ in columns_of(file))
    ).to_arrow()


def typed(text: Any, kind: str) -> Any:
    if kind == "date":
        return text.str.to_date("%Y-%m-%d")
    if kind == "time":
        return text.str.to_datetime("%Y-%m-%dT%H:%M:%S")
    return text if kind == "text" else text.cast(polars.Int64 if kind == "int" else polars.Float64)


def by_polars(file: str) -> Any:
    columns, start = [], 0
    for name, width, kind in columns_of(file):
        columns.append(
            typed(polars.col("line").str.slice(start, int(width)).str.strip_chars(" "), kind).alias(name)
        )
        start += int(width)
    lines = polars.scan_csv(
        file, has_header=False, separator="\x1f", quote_char=None, schema={"line": polars.String}
    )
    return lines.select(columns).collect(engine="streaming")


def main(reader: str, file: str) -> None:
    table, seconds = timed(lambda: by_recut(file) if reader == "recut" else by_polars(file))
    if COMPARES and reader != "recut":
        check_tables(by_recut(file), table.to_arrow())
    print(len(table), seconds)


if __name__ == "__main__":
    main(*sys.argv[1:])
