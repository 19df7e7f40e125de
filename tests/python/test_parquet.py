"""Table.to_parquet. The command's tests look at the files themselves."""

import io
import os
from pathlib import Path

import pyarrow.parquet
import pytest

import recut

ORDERS = b'{"id":1,"to":{"city":"Faro"},"tags":["a"]}\n{"id":2.5,"tags":[]}\n'


class Pipe(io.BytesIO):
    def seekable(self):
        return False


def test_the_file_has_the_table_whether_or_not_that_was_open():
    table = recut.read(ORDERS, json=True)
    table.to_parquet("new.parquet")
    assert pyarrow.parquet.read_table("new.parquet") == table.to_arrow()
    table.to_parquet(Path("open.parquet"))
    assert Path("open.parquet").read_bytes() == Path("new.parquet").read_bytes()


@pytest.mark.parametrize(("compression", "stored"), [("gzip", "GZIP"), (None, "UNCOMPRESSED")])
def test_a_selection_and_a_codec(compression, stored):
    recut.read(ORDERS, json=True).select("tags", "id").to_parquet("t.parquet", compression=compression)
    file = pyarrow.parquet.ParquetFile("t.parquet")
    assert list(file.read().to_pydict().items()) == [("tags", [["a"], []]), ("id", [1, 2.5])]
    assert file.metadata.row_group(0).column(0).compression == stored


def test_the_first_rows():
    recut.read(ORDERS, json=True).head(1).to_parquet("t.parquet")
    assert pyarrow.parquet.read_table("t.parquet")["id"].to_pylist() == [1.0]


def test_a_pipe_is_used_up():
    table = recut.read(Pipe(ORDERS), json=True)
    table.to_parquet("t.parquet")
    assert pyarrow.parquet.read_table("t.parquet")["id"].to_pylist() == [1, 2.5]
    for use in (table.to_arrow, lambda: table.to_parquet("again.parquet")):
        with pytest.raises(recut.Error, match="only once"):
            use()


def test_a_pipe_is_typed_from_every_value():
    content = (b'{"n":1,"text":"' + b"x" * 2**16 + b'"}\n') * 520 + b'{"n":0.5}\n'
    recut.read(Pipe(content), json=True).select("n").to_parquet("t.parquet")
    expected = [1] * 520 + [0.5]
    assert pyarrow.parquet.read_table("t.parquet")["n"].to_pylist() == expected
    assert recut.read(Pipe(content), json=True).to_arrow()["n"].to_pylist() == expected
    head = recut.read(pipe := Pipe(content * 2), json=True).head(1).to_arrow()
    assert head["n"].type == pyarrow.int64()
    assert pipe.tell() < 2 * len(content)


def test_rejects_are_set_aside_with_one_warning():
    with pytest.warns(recut.ReadWarning) as caught:
        recut.read(ORDERS, json=True, types={"id": int}, rejects="bad").to_parquet("t.parquet")
    assert [warning.message.code for warning in caught] == ["records-rejected"]
    assert pyarrow.parquet.read_table("t.parquet")["id"].to_pylist() == [1]


@pytest.mark.parametrize(
    ("write", "code"),
    [
        (lambda: recut.read("in.jsonl", types={"id": int}).to_parquet("t.parquet"), "misfit"),
        (lambda: recut.read("in.jsonl").to_parquet("t.parquet", compression="lz4"), "parquet-codec"),
        (lambda: recut.read("in.jsonl").select().to_parquet("t.parquet"), "parquet-limit"),
        (lambda: recut.read("in.jsonl").to_parquet("missing/t.parquet"), "io"),
        (lambda: recut.read("in.jsonl").to_parquet("in.jsonl"), "usage"),
        (lambda: recut.read("in.jsonl").select("id").to_parquet("in.jsonl"), "usage"),
    ],
)
def test_a_failure_leaves_no_file(write, code):
    Path("in.jsonl").write_bytes(ORDERS)
    with pytest.raises(recut.Error) as raised:
        write()
    assert raised.value.code == code
    assert (os.listdir(), Path("in.jsonl").read_bytes()) == (["in.jsonl"], ORDERS)
