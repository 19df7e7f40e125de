"""Usage: duckdb_unnest.py inferred|given FILE OUTPUT OURS

Writes a row for each price in FILE as Parquet at zstd's level 1, and prints the rows and the seconds that
this took, without the imports. OURS is the file that recut has just written. DuckDB infers the types, as
recut does, or is given those of the members that it needs.
"""

# mypy: disable-error-code="import-not-found, import-untyped, unused-ignore"

import os
import sys
from pathlib import Path

import duckdb
import pyarrow.parquet
from timed_peer import COMPARES, check_tables, timed

GIVEN_TYPES = """, columns = {
    reporting_entity_name: 'VARCHAR',
    in_network: 'STRUCT(billing_code VARCHAR,
        negotiated_rates STRUCT(negotiated_prices STRUCT(negotiated_rate DOUBLE)[])[])[]'
}"""
QUERY = """
    COPY (
        WITH document AS (FROM read_json('{file}', maximum_object_size = {size}{columns})),
        codes AS (SELECT reporting_entity_name AS payer, unnest(in_network) AS billed FROM document),
        rates AS (SELECT payer, billed.billing_code AS code, unnest(billed.negotiated_rates) AS r FROM codes),
        prices AS (SELECT payer, code, unnest(r.negotiated_prices) AS price FROM rates)
        SELECT payer, code, price.negotiated_rate FROM prices
    ) TO '{output}' (COMPRESSION zstd, COMPRESSION_LEVEL 1)
"""


def main(types: str, file: str, output: str, ours: str) -> None:
    Path(output).unlink(missing_ok=True)
    database = duckdb.connect(config={"threads": len(os.sched_getaffinity(0))})
    database.execute("SET enable_progress_bar = false")
    columns = {"inferred": "", "given": GIVEN_TYPES}[types]
    query = QUERY.format(file=file, output=output, columns=columns, size=Path(file).stat().st_size + 1)
    _, seconds = timed(lambda: database.execute(query))
    if COMPARES:
        check_tables(pyarrow.parquet.read_table(ours), pyarrow.parquet.read_table(output))
    print(pyarrow.parquet.read_metadata(output).num_rows, seconds)


if __name__ == "__main__":
    main(*sys.argv[1:])
