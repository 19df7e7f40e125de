"""Parquet files, as pyarrow, DuckDB, Polars and ClickHouse read them."""

import json
import os
import random

import chdb.session
import duckdb
import polars
import pyarrow
import pyarrow.compute
import pyarrow.parquet
import pytest
from random_tables import as_json_lines, random_table

SEED = int(os.environ.get("RECUT_TEST_SEED", 1))
OPERATORS = {"=": "__eq__", "<": "__lt__", "<=": "__le__", ">": "__gt__", ">=": "__ge__"}


def sql_filter(condition):
    if condition is None:
        return ""
    column, operator, value = condition
    return f" where {column} {operator} " + (f"'{value}'" if isinstance(value, str) else repr(value))


def by_pyarrow(path, condition=None):
    table = pyarrow.parquet.read_table(
        path, filters=condition and [condition], page_checksum_verification=True
    )
    table.validate(full=True)
    return table


def by_duckdb(path, condition=None):
    with duckdb.connect(config={"threads": 1}) as connection:
        connection.execute("set timezone = 'UTC'")
        return pyarrow.table(connection.sql(f"from '{path}'{sql_filter(condition)}"))


def by_polars(path, condition=None):
    frame = polars.scan_parquet(path)
    if condition is not None:
        frame = frame.filter(getattr(polars.col(condition[0]), OPERATORS[condition[1]])(condition[2]))
    return frame.collect().to_arrow()


@pytest.fixture(scope="module")
def clickhouse():
    with chdb.session.Session() as session:
        session.query(
            "set session_timezone = 'UTC', max_threads = 1, input_format_parquet_preserve_order = 1"
        )
        session.query("set output_format_arrow_string_as_string = 0")
        yield session


@pytest.fixture
def readers(clickhouse):
    def by_clickhouse(path, condition=None):
        result = clickhouse.query(f"select * from file('{path}', Parquet){sql_filter(condition)}", "Arrow")
        return pyarrow.ipc.open_file(result.bytes()).read_all()

    return {"pyarrow": by_pyarrow, "duckdb": by_duckdb, "polars": by_polars, "clickhouse": by_clickhouse}


def write(recut, name, content, *args):
    recut.write(name, content)
    recut("cat", name, "-o", "t.parquet", *args)
    return recut.folder / "t.parquet"


def chunks_of(path, group=0):
    chunks = pyarrow.parquet.read_metadata(path).row_group(group)
    return {chunks.column(i).path_in_schema: chunks.column(i) for i in range(chunks.num_columns)}


@pytest.mark.parametrize(("row_count", "codec"), [(150, "zstd"), (60, "gzip"), (9, "none"), (1, "zstd")])
def test_random_nested_tables(recut, readers, row_count, codec):
    table, rows = random_table(random.Random(f"{SEED} {row_count}"), row_count)
    path = write(
        recut, "t.jsonl", as_json_lines(table, rows), "--types", table.members(), "--compress", codec
    )
    assert {chunk.compression for chunk in chunks_of(path).values()} == {
        {"none": "UNCOMPRESSED"}.get(codec, codec.upper())
    }
    for name, read in readers.items():
        keeps_nulls = name != "clickhouse"
        found = read(path).to_pydict()
        for member, column in table.children.items():
            expected = [column.comparable(row[member], keeps_nulls) for row in rows]
            assert [column.comparable(value, keeps_nulls) for value in found[member]] == expected, (
                name,
                str(column),
            )


def test_the_types_are_standard(recut):
    types = {
        "string": "string",
        "json": "string",
        "int8": "int8",
        "int16": "int16",
        "float32": "float",
        "decimal(9,2)": "decimal128(9, 2)",
        "decimal(19,0)": "decimal128(19, 0)",
        "date32": "date32[day]",
        "time[us]": "time64[us]",
        "timestamp[us]": "timestamp[us]",
        "timestamp[ns,UTC]": "timestamp[ns, tz=UTC]",
        "list<bool>": "list<element: bool>",
        "map<string,binary>": "map<string, binary ('c12')>",
    }
    given = ",".join(f"c{i}:{name}" for i, name in enumerate(types))
    path = write(recut, "t.jsonl", "", "--types", given)
    assert [str(field.type) for field in by_pyarrow(path).schema] == list(types.values())


def test_many_pages_and_groups_keep_their_rows_and_are_skipped_only_rightly(recut, readers):
    """The words have a dictionary until it overflows. `late` is all null in the first group."""
    count = 1_100_000
    numbers = pyarrow.array(range(count))
    words = [f"w{n % 7 if n < 300_000 else n}" for n in range(count)]
    lines = [f"{n},{word},{'' if n < count - 99 else 5}\n" for n, word in enumerate(words)]
    path = write(recut, "t.csv", "n,word,late\n" + "".join(lines))
    assert pyarrow.parquet.read_metadata(path).num_row_groups == 2
    chunks = chunks_of(path)
    assert (chunks["n"].has_dictionary_page, chunks["word"].has_dictionary_page) == (False, True)
    assert (chunks["late"].statistics.null_count, chunks["late"].statistics.has_min_max) == (2**20, False)
    words = pyarrow.array(words)
    for name, read in readers.items():
        found = read(path)
        assert found["n"].combine_chunks() == numbers, name
        assert found["word"].cast("string").combine_chunks() == words, name
        for condition, expected in [
            (("n", "=", 2**20 - 1), 1),
            (("n", "=", 2**20), 1),
            (("word", "=", "w999999"), 1),
            (("late", "=", 5), 99),
        ]:
            assert len(read(path, condition)) == expected, (name, condition)


def test_nested_rows_across_pages(recut, readers):
    rows = [{"a": [{"b": ["x" * 900 + str(n), None] * (n % 3), "c": n}, None][: n % 4]} for n in range(6000)]
    rows[::5] = [{"a": None}] * len(rows[::5])
    path = write(recut, "t.jsonl", "\n".join(map(json.dumps, rows)))
    assert chunks_of(path)["a.list.element.b.list.element"].total_uncompressed_size > 2_000_000
    for name in ("pyarrow", "duckdb", "polars"):
        assert readers[name](path).to_pylist() == rows, name
    assert len(readers["clickhouse"](path)) == len(rows)


LONG = "a" * 63


@pytest.mark.parametrize(
    ("kind", "values", "bounds"),
    [
        ("int8", [-128, 5], (-128, 5)),
        ("int64", [-(2**63) + 1, 2**63 - 1], (-(2**63) + 1, 2**63 - 1)),
        ("float64", [0.0], (-0.0, 0.0)),
        ("float64", [-0.0], (-0.0, 0.0)),
        ("float32", [-2.5, -0.0], (-2.5, 0.0)),
        ("string", ["z", "é", "", "日"], ("", "日")),
        ("string", ["abcdefgh2", "abcdefgh1", "abcdefgh3"], ("abcdefgh1", "abcdefgh3")),
        ("string", [LONG + "b"], (LONG + "b", LONG + "b")),
        ("string", [LONG + "bz"], (LONG + "b", LONG + "c")),
        ("string", [LONG + "é"], (LONG, LONG[1:] + "b")),
        ("string", ["é" * 40], ("é" * 32, "é" * 31 + "ê")),
        ("string", ["\U0010ffff" * 20], None),
    ],
)
def test_bounds_hold_every_value(recut, readers, kind, values, bounds):
    records = "".join(json.dumps({"v": value}) + "\n" for value in [*values, None])
    path = write(recut, "t.jsonl", records, "--types", f"v:{kind}")
    statistics = chunks_of(path)["v"].statistics
    assert statistics.null_count == 1
    assert repr((statistics.min, statistics.max) if statistics.has_min_max else None) == repr(bounds)
    for name, read in readers.items():
        for value in (min(values), max(values)):
            assert len(read(path, ("v", "=", value))) == 1, (name, value)


def test_the_bounds_of_wide_decimals_are_signed(recut):
    path = write(recut, "t.csv", "v\n255\n-1\n256\n-300\n", "--types", "v:decimal(30,0)")
    statistics = chunks_of(path)["v"].statistics
    assert (statistics.min, statistics.max) == (-300, 256)


def test_no_bound_hides_a_nan(recut, readers):
    path = write(recut, "t.csv", "v\n1\nNaN\n2\n", "--types", "v:float64")
    assert not chunks_of(path)["v"].statistics.has_min_max
    for name in ("duckdb", "polars"):
        assert repr(readers[name](path, ("v", ">", 5.0))["v"].to_pylist()) == "[nan]", name


def test_mixed_json_is_text_to_every_reader(recut, clickhouse):
    path = write(recut, "t.jsonl", '{"v":1}\n{"v":["x"]}')
    assert by_polars(path)["v"].to_pylist() == ["1", '["x"]']
    query = f"select v from file('{path}')"
    assert clickhouse.query(query, "TSVRaw").bytes() == b'1\n["x"]\n'


def test_a_changed_page_fails_its_checksum(recut):
    path = write(recut, "t.csv", "word\nneedle\n", "--header", "--compress", "none")
    path.write_bytes(path.read_bytes().replace(b"needle", b"noodle", 1))
    with pytest.raises(OSError, match="CRC"):
        by_pyarrow(path)


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("t.csv", "a,b\n", {"a": [], "b": []}),
        ("t.jsonl", "", {"record": []}),
        ("t.jsonl", '{"a":null}\n{"a":null}', {"a": [None, None]}),
        ("t.jsonl", '{"a":[]}\n{"a":[]}', {"a": [[], []]}),
        ("t.jsonl", '{"n":1,"a":{}}\n{"n":2}', {"n": [1, 2], "a": ["{}", None]}),
        ("t.jsonl", '{"a":[{},null]}', {"a": [["{}", None]]}),
    ],
)
def test_tables_with_little_in_them(recut, readers, name, content, expected):
    path = write(recut, name, content)
    for reader, read in readers.items():
        found = json.dumps(read(path).to_pydict(), default=bytes.decode)
        assert json.loads(found) == expected, reader
