"""recut.read, as pyarrow, Polars, DuckDB and pandas take it."""

import datetime
import decimal
import gzip
import io
import json
from pathlib import Path

import duckdb
import fsspec
import polars
import pyarrow
import pytest

import recut

ORDERS = [
    {"id": 1, "code": "007", "total": 2.5, "paid": True, "tags": ["a", "é"], "to": {"city": "Faro"}},
    {"id": 2**53 + 1, "code": "x\ny", "total": None, "paid": False, "tags": [], "to": {"city": None}},
]


def by_pyarrow(table):
    read = pyarrow.table(table)
    read.validate(full=True)
    return read.to_pylist()


def by_duckdb(table):
    relation = duckdb.sql("from records", connection=connection_with(table))
    return [dict(zip(relation.columns, row, strict=True)) for row in relation.fetchall()]


def connection_with(table):
    return duckdb.connect().register("records", table)


CONSUMERS = {
    "pyarrow": by_pyarrow,
    "to_arrow": lambda table: table.to_arrow().to_pylist(),
    "polars": lambda table: polars.DataFrame(table).to_dicts(),
    "duckdb": by_duckdb,
}


@pytest.fixture(params=CONSUMERS)
def consume(request):
    return CONSUMERS[request.param]


class Pipe(io.BytesIO):
    def seekable(self):
        return False


def test_a_table_may_be_read_again(consume):
    data = json.dumps(ORDERS, indent=1).encode()
    Path("t.json").write_bytes(data)
    memory = fsspec.filesystem("memory")
    memory.pipe("/t.json.gz", gzip.compress(data))
    with memory.open("/t.json.gz") as remote, fsspec.open("t.json") as local:
        for source in ("t.json", data, remote, local):
            table = recut.read(source, json=True)
            assert consume(table) == consume(table) == ORDERS


def test_select_builds_only_some_columns(consume):
    table = recut.read(json.dumps(ORDERS).encode(), json=True, types={"code": int})
    chosen = table.select("to", "id")
    assert chosen.schema.names == ["to", "id"]
    assert consume(chosen) == [{"to": order["to"], "id": order["id"]} for order in ORDERS]
    assert consume(chosen.select(["id"])) == [{"id": order["id"]} for order in ORDERS]
    assert table.select().to_arrow().num_rows == len(ORDERS)
    with pytest.raises(recut.BadRecord):
        table.to_arrow()
    with pytest.raises(recut.Error, match="no column 'total'"):
        chosen.select("total").to_arrow()


def test_a_pipe_is_read_once_and_then_refused(consume):
    table = recut.read(Pipe(json.dumps(ORDERS).encode()), json=True)
    assert table.schema.names == list(ORDERS[0])
    assert consume(table) == ORDERS
    with pytest.raises(Exception, match="once"):
        consume(table)


def test_a_table_without_rows(consume):
    assert consume(recut.read(b"a,b\n", csv=True)) == []


def test_an_export_in_gbk():
    Path("export.dat.gz").write_bytes(gzip.compress("号|市|-|\n1|北\n京|-|\n2|億|-|\n".encode("gbk")))
    table = recut.read("export.dat.gz", record_delimiter="|-|\n", sep="|", header=True, encoding="gbk")
    assert polars.DataFrame(table).to_dicts() == [{"号": 1, "市": "北\n京"}, {"号": 2, "市": "億"}]


def test_duckdb_finds_a_table_by_name_and_joins_it_with_itself():
    numbers = recut.read(io.BytesIO(b"n\n" + b"".join(b"%d\n" % n for n in range(300_000))), csv=True)
    assert numbers.schema == {"n": "int64"}
    assert duckdb.sql("select count(*) from numbers a, numbers b where a.n = b.n + 1").fetchall() == [
        (299_999,)
    ]
    assert duckdb.sql("from numbers where n > 4 limit 1").fetchall() == [(5,)]


def test_pandas_keeps_integers_exact_beside_missing_ones():
    frame = recut.read(b"big,n,day\n9007199254740993,1,2024-03-01\n,2,\n", csv=True).to_pandas()
    assert [str(kind) for kind in frame.dtypes[:2]] == ["Int64", "int64"]
    assert frame["big"].dropna().tolist() == [2**53 + 1]
    assert frame["day"][0] == datetime.date(2024, 3, 1)
    nested = recut.read(
        b'[{"a": [9007199254740993, null], "b": {"c": 9007199254740993}}, {"b": {}}]', json=True
    )
    assert nested.to_pandas()["a"][0].tolist() == [2**53 + 1, None]
    assert nested.to_pandas()["b"].tolist() == [{"c": 2**53 + 1}, {"c": None}]


def test_nothing_is_read_before_the_table_is_used():
    table = recut.read("late.csv")
    with pytest.raises(recut.Error, match="cannot open"):
        table.to_arrow()
    Path("late.csv").write_text("a\n1\n")
    assert by_pyarrow(table) == [{"a": 1}]


def test_the_schema_is_a_mapping_that_pyarrow_and_types_take():
    data = json.dumps(ORDERS).encode()
    table = recut.read(data, json=True)
    assert dict(table.schema) == {
        "id": "int64",
        "code": "string",
        "total": "float64",
        "paid": "bool",
        "tags": "list<string>",
        "to": "struct<city:string>",
    }
    assert pyarrow.schema(table.schema) == pyarrow.table(table).schema
    assert by_pyarrow(recut.read(data, json=True, types=table.schema)) == ORDERS


@pytest.mark.parametrize(
    ("kind", "text", "value"),
    [
        (str, "1", "1"),
        (float, "1", 1.0),
        (bytes, "1", b"1"),
        ("int8", "007", 7),
        ("int16", "1", 1),
        (pyarrow.int32(), "1", 1),
        (pyarrow.float32(), "0.5", 0.5),
        ("decimal(12,2)", "0.1", decimal.Decimal("0.10")),
        (datetime.date, "2024-03-01", datetime.date(2024, 3, 1)),
        (datetime.datetime, "2024-03-01", datetime.datetime(2024, 3, 1)),
        (
            pyarrow.timestamp("us", "UTC"),
            "2024-03-01T01:00:00+01:00",
            datetime.datetime(2024, 3, 1, tzinfo=datetime.UTC),
        ),
    ],
)
def test_types(kind, text, value):
    name = 'a "b": c'
    data = f"{name}\n{text}\n".encode()
    options = {"lines": 1, "sep": "|", "header": True, "quiet": True}
    table = recut.read(data, types={name: kind}, **options)
    for read in (table, recut.read(data, types=table.schema, **options)):
        (row,) = by_pyarrow(read)
        assert row == {name: value}
        assert type(row[name]) is type(value)


def test_a_bad_record_is_raised_with_its_place(consume):
    Path("t.json").write_text('[{"a": 1},\n{"a" 2}]')
    with pytest.raises(Exception, match=r"t.json: line 2 \(byte 11\)") as caught:
        consume(recut.read("t.json"))
    if consume is not by_duckdb:  # which wraps it
        assert (caught.type, caught.value.file, caught.value.line, caught.value.offset) == (
            recut.BadRecord,
            "t.json",
            2,
            11,
        )


def test_a_misfit_fails_with_its_place_and_its_column(consume):
    Path("t.csv").write_text("total\n1\n2.5\n")
    table = recut.read("t.csv", types={"total": int})
    with pytest.raises(Exception, match=r"t.csv: line 3 \(byte 8\).*total"):
        consume(table)
    with pytest.raises(recut.BadRecord) as caught:
        table.to_pandas()
    assert (caught.value.file, caught.value.line, caught.value.offset) == ("t.csv", 3, 8)


def test_rejects_take_bad_records_and_misfits(consume):
    table = recut.read(
        b'[{"a": 1},\n{"a" 2},\n{"a": 2.5},\n{"a": 4}]', json=True, types={"a": int}, rejects="bad"
    )
    with pytest.warns(recut.ReadWarning, match="2 bad records"):
        assert consume(table) == [{"a": 1}, {"a": 4}]
    assert [json.loads(line)["line"] for line in Path("bad").read_text().splitlines()] == [2, 3]


def test_a_pipe_that_failed_is_not_read_on_from_the_middle():
    table = recut.read(Pipe(b'{"a" 1}\n' + b'{"a": 2}\n' * 500_000), json=True)
    for _ in range(2):
        with pytest.raises(recut.BadRecord, match="line 1 "):
            table.to_arrow()
