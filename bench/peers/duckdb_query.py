"""Usage: duckdb_query.py QUERY FILE

A count is printed with the seconds that the query took, which leaves out the start of Python and DuckDB.
"""

import os
import sys
import time

import duckdb  # type: ignore[import-not-found, unused-ignore]

COUNTS = {
    "count-csv": "SELECT count(*) FROM read_csv($file)",
    "count-array": "SELECT count(*) FROM read_json($file, format = 'array')",
}
COPIES = {
    "sort": """
        COPY (SELECT json FROM read_ndjson_objects($file) ORDER BY json ->> '/reference')
        TO '/dev/stdout' (FORMAT csv, HEADER false, QUOTE '', ESCAPE '')
    """,
    "csv-to-json": """
        COPY (FROM read_csv($file, all_varchar = true, nullstr = 'no such value'))
        TO '/dev/stdout' (FORMAT json)
    """,
    "two-fields": """
        COPY (
            SELECT id, customer.name AS "customer/name"
            FROM read_json(
                $file, format = 'array', columns = {id: 'BIGINT', customer: 'STRUCT(name VARCHAR)'}
            )
        ) TO '/dev/stdout' (FORMAT csv)
    """,
}


def main(query: str, file: str) -> None:
    database = duckdb.connect(config={"threads": len(os.sched_getaffinity(0))})
    database.execute("SET enable_progress_bar = false")
    if query in COPIES:
        database.execute(COPIES[query], {"file": file})
        return
    start = time.perf_counter()
    [(count,)] = database.execute(COUNTS[query], {"file": file}).fetchall()
    print(count, time.perf_counter() - start)


if __name__ == "__main__":
    main(*sys.argv[1:])
