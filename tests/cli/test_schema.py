"""`recut schema`, and `--schema` where Parquet is written. The Python tests have the rules."""

import gzip
import json

import pyarrow.parquet
import pytest

HISTORY = {
    "history/1.xml": '<all><a id="1"><by>Ana</by><by>Bo</by><day>13/04/2024</day></a></all>',
    "history/2.xml": '<all><a id="2"><note/></a></all>',
}
SCHEMA = b"""recut schema 1
@id: int64
by: list<string>
day: date32 as day-first
note: string  # no value was seen
"""


def test_daily_files_get_the_columns_of_their_history(recut):
    for name, content in HISTORY.items():
        recut.write(name, content)
    done = recut("schema", "--xml", "a", "history")
    assert (done.stdout, done.stderr) == (SCHEMA, b"")
    recut.write("a.schema", done.stdout)
    today = b'<all><a id="3"><day>03/04/2024</day><by>Cy</by></a><a id="4"><new>x</new></a></all>'
    recut.write("today.xml.gz", gzip.compress(today))
    flags = "--xml", "a", "--schema", "a.schema", "-o", "today.parquet"
    assert recut.codes("cat", *flags, "today.xml.gz", status=2) == ["not-in-schema"]
    assert "today.parquet" not in recut.names()
    for verb, stdin in (
        (["cat", "today.xml.gz"], b""),
        (["grep", "."], today),
        (["sort", "--key", "@id"], today),
    ):
        recut(*verb, *flags, "--rejects", "bad.jsonl", stdin=stdin)
        (row,) = pyarrow.parquet.read_table(recut.folder / "today.parquet").to_pylist()
        assert {**row, "day": str(row["day"])} == {"@id": 3, "by": ["Cy"], "day": "2024-04-03", "note": None}
        assert "'new'" in json.loads(recut.read("bad.jsonl"))["reason"]


def test_its_own_schema_gives_the_same_parquet_file(recut):
    recut.write("in.csv", "line;n;day\n" + "x;1,5;01.02.24\n" * 5000)
    flags = "--with", "line", "--date-format", "%d.%m.%y"
    recut("schema", "in.csv", *flags, "-o", "a.schema")
    recut("cat", "in.csv", *flags, "-o", "inferred.parquet")
    recut("cat", "in.csv", "--schema", "a.schema", "-o", "pinned.parquet")
    assert recut.read("pinned.parquet") == recut.read("inferred.parquet")


def test_a_long_pipe_is_never_spooled(recut):
    """What is kept of one goes to a temporary file after 64M."""
    content = b"n,s\n" + (b"1," + b"x" * 1021 + b"\n") * (66 << 10) + b"2.5,x\n"
    flags = "--csv", "--tmp", "missing"
    recut("schema", *flags, "-o", "a.schema", stdin=content)
    assert recut.read("a.schema") == b"recut schema 1\nn: float64\ns: string\n"
    recut("cat", *flags, "--schema", "a.schema", "-o", "a.parquet", stdin=content)
    assert pyarrow.parquet.read_metadata(recut.folder / "a.parquet").num_rows == (66 << 10) + 1


def test_bad_records_stop_it_or_are_set_aside(recut):
    content = '{"a":1}\n{"b":}\n{"c":true}\n'
    assert recut("schema", "--json", "-o", "a.schema", stdin=content, status=2).stdout == b""
    assert recut.names() == []
    done = recut("schema", "--json", "--rejects", "bad.jsonl", stdin=content)
    assert done.stdout == b"recut schema 1\na: int64\nc: bool\n"
    assert json.loads(recut.read("bad.jsonl"))["line"] == 2


def test_a_column_that_stays_text_is_warned_of(recut):
    assert recut.codes("schema", "--csv", stdin="day\n03/04/2024\n") == ["stays-text"]


@pytest.mark.parametrize(
    "arguments",
    [
        ["schema", "-o", "in.txt"],
        ["schema", "-o", "a.json"],
        ["schema", "-o", "a.parquet"],
        ["cat", "--schema", "a.schema"],
        ["cat", "--schema", "missing.schema", "-o", "a.parquet"],
        ["cat", "--schema", "-", "-o", "a.parquet"],
        ["cat", "--schema", "a.schema", "--as", "parquet", "-o", "a.schema"],
    ],
)
def test_a_mistake_changes_no_file(recut, arguments):
    files = {"a.schema": b"recut schema 1\na: int64\n", "in.txt": b"a\n1\n"}
    for name, content in files.items():
        recut.write(name, content)
    recut(*arguments, "--csv", "in.txt", status=2)
    assert {name: recut.read(name) for name in recut.names()} == files
