"""The rows that make typed tables. Each kind of file has three unlike inputs: mixed, text-heavy and real."""

from dataclasses import replace

from measure import Command, Prints
from row import PEERS, TOOLS, Agreement, Row, quoted, recut

CSV_FILES = ("notes.csv", "posts.csv", "vendors.csv")
ARRAY_FILES = ("array.json", "posts-array.json", "languages-array.json")
JSON_FILES = ("orders.json", "posts.json", "languages.json")
XML_FILES = ("books.xml", "posts.xml", "kanji.xml")
TABLE_MEGABYTES = 256
TABLE_ORDERED = 0.1
OUR_PARQUET = "recut.parquet"
THEIR_PARQUET = "peer.parquet"
OUR_TABLES = "recut-tables"
THEIR_TABLES = "peer-tables"


def stem(file: str) -> str:
    return file.partition(".")[0].removesuffix("-array")


def _python(label: str, script: str, arguments: str) -> Command:
    line = f"{quoted(TOOLS / 'venv/bin/python')} -B {quoted(PEERS / script)} {arguments}"
    return Command(label, line, Prints.COUNT_AND_SECONDS, "tables")


def _reading(label: str, reader: str, file: str) -> Command:
    return _python(label, "typed_table.py", f"{reader} {file}")


def table_rows() -> list[Row]:
    def beside(kind: str, files: tuple[str, ...], peer: str, goal: float, streams: bool = False) -> list[Row]:
        label, reader = ("the Arrow stream", "recut-stream") if streams else ("`to_arrow()`", "recut")
        return [
            Row(
                f"table-{kind}-{stem(file)}",
                file,
                _reading(label, reader, file),
                _reading(peer, peer.lower(), file),
                least_ratio=goal,
            )
            for file in files
        ]

    return [
        *beside("csv", CSV_FILES, "Polars", 1.7),
        *beside("csv-stream", CSV_FILES, "Polars", 1.2, streams=True),
        *beside("json-array", ARRAY_FILES, "ClickHouse", 2),
        *beside("json", JSON_FILES, "pyarrow", 2.5),
        *beside("xml", XML_FILES, "xml2arrow", 3),
        *(
            Row(
                f"table-widths-{stem(file)}",
                file,
                _python("`to_arrow()` by `widths`", "fixed_widths.py", f"recut {file}"),
                _python("Polars' `str.slice` and casts", "fixed_widths.py", f"polars {file}"),
                least_ratio=3,
            )
            for file in ("ledger.txt", "posts.txt")
        ),
        *(
            Row(
                f"table-lazy-{types}",
                "wide.csv",
                _python(
                    f"2 of 50 columns through `lazy()`, {label}", "lazy_columns.py", f"{types} wide.csv a3 d7"
                ),
                _python("all 50", "lazy_columns.py", f"{types} wide.csv"),
                least_ratio=goal,
            )
            for types, label, goal in (("known", "types known", 3), ("inferred", "with inference", None))
        ),
        *(
            Row(
                f"table-batches-{stem(file)}",
                file,
                Command("the Arrow stream, in C", f"arrow_stream {file}", Prints.COUNT),
                most_megabytes=TABLE_MEGABYTES,
                most_ordered=TABLE_ORDERED,
            )
            for file in ("notes.csv", "array.json", "books.xml")
        ),
    ]


def related_row(file: str) -> Row:
    row = recut(f"parquet-tables-{stem(file)}-flatterer", f"tables -o {OUR_TABLES}", file)
    flattening = _python("Flatterer", "related_tables.py", f"{file} {THEIR_TABLES} {OUR_TABLES}")
    return replace(
        row,
        ours=replace(row.ours, makes=OUR_TABLES),
        peer=replace(flattening, makes=THEIR_TABLES),
        agreement=Agreement.COMPARED,
        least_ratio=4,
        most_megabytes=TABLE_MEGABYTES,
        most_ordered=TABLE_ORDERED,
    )


def price_row(types: str, peer: str, goal: float | None) -> Row:
    each = "--path /in_network --each 'negotiated_rates/*/negotiated_prices'"
    fields = "--fields 'payer=$/reporting_entity_name,code=../../billing_code,negotiated_rate'"
    row = recut(f"each-price-{types}", f"cat {each} {fields} -o {OUR_PARQUET}", "prices.json")
    unnesting = _python(peer, "duckdb_unnest.py", f"{types} prices.json {THEIR_PARQUET} {OUR_PARQUET}")
    return replace(
        row,
        ours=replace(row.ours, label="`cat --each`, a row for each price", leaves=OUR_PARQUET),
        peer=replace(unnesting, leaves=THEIR_PARQUET),
        agreement=Agreement.COMPARED,
        least_ratio=goal,
        most_megabytes=TABLE_MEGABYTES,
        most_ordered=None if goal is None else TABLE_ORDERED,
    )


def parquet_rows() -> list[Row]:
    def beside(kind: str, file: str, peer: str, goal: float | None) -> Row:
        row = recut(f"parquet-{kind}-{stem(file)}-{peer.lower()}", f"cat -o {OUR_PARQUET}", file)
        writing = _python(peer, "parquet_file.py", f"{peer.lower()} {file} {THEIR_PARQUET} {OUR_PARQUET}")
        return replace(
            row,
            ours=replace(row.ours, leaves=OUR_PARQUET),
            peer=replace(writing, leaves=THEIR_PARQUET),
            agreement=Agreement.COMPARED,
            least_ratio=goal,
            most_megabytes=TABLE_MEGABYTES,
            most_ordered=None if peer == "DuckDB" else TABLE_ORDERED,
            most_size=1.1 if peer == "DuckDB" else None,
        )

    return [
        *(beside("json", file, peer, 2) for file in ARRAY_FILES for peer in ("ClickHouse", "DuckDB")),
        *(beside("csv", file, *peer) for file in CSV_FILES for peer in (("Polars", 1.1), ("DuckDB", None))),
        related_row("array.json"),
        price_row("inferred", "DuckDB's `unnest`", 5),
        price_row("given", "DuckDB's `unnest`, with types given", None),
    ]
