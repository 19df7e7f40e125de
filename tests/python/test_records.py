"""recut.records, recut.inspect, and the sources and keywords that every function takes."""

import gzip
import io
import json
import os
import pickle
from pathlib import Path

import fsspec
import pytest

import recut

DATA = Path(__file__).resolve().parents[2] / "examples/data"
ROWS = 'id,note\r\n1,"a\r\nb"\r\n2,é\r\n'.encode()


def texts(source, **options):
    return [record.text for record in recut.records(source, **options)]


class Pipe:
    """Has nothing but read, which gives a few bytes at a time."""

    def __init__(self, data):
        self.rest = io.BytesIO(data)

    def read(self, size):
        return self.rest.read(min(size, 5))


def test_a_record_has_its_place():
    Path("t.csv").write_bytes(ROWS)
    first, second = recut.records("t.csv")
    assert first == recut.Record(bytes=b'1,"a\r\nb"', file="t.csv", offset=9, number=1, line=2)
    assert (second.text, second.offset, second.number, second.line) == ("2,é", 19, 2, 4)
    assert pickle.loads(pickle.dumps(first)) == first


def test_text_alters_no_byte():
    (record,) = recut.records(b"caf\xe9\n", quiet=True)
    assert record.bytes == b"caf\xe9"
    with pytest.raises(UnicodeDecodeError):
        assert record.text
    assert texts(b"caf\xe9\n", encoding="latin1") == ["café"]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_every_kind_of_source(pack):
    data = pack(ROWS)
    os.mkdir("folder")
    Path("folder/t").write_bytes(data)
    memory = fsspec.filesystem("memory")
    memory.pipe("/t", data)
    placed = io.BytesIO(b"before" + data)
    placed.seek(6)
    with open("folder/t", "rb") as plain, fsspec.open("folder/t") as local, memory.open("/t") as remote:
        paths = ["folder/t", Path("folder/t"), "folder", ["folder/t"]]
        others = [data, bytearray(data), memoryview(data), placed, Pipe(data), plain, local, remote]
        for source in paths + others:
            assert texts(source, csv=True) == ['1,"a\r\nb"', "2,é"], source


def test_the_name_of_a_file_object_chooses_the_framing():
    Path("t.csv.gz").write_bytes(gzip.compress(ROWS))
    memory = fsspec.filesystem("memory")
    memory.pipe("/u.csv", ROWS)
    with gzip.open("t.csv.gz") as first, memory.open("/u.csv") as second:
        assert [r.file for r in recut.records([first, second])] == ["t.csv.gz"] * 2 + ["/u.csv"] * 2


def test_standard_input(run_python):
    script = "import recut; print([(r.text, r.file) for r in recut.records('-', lines=2)])"
    assert run_python(script, "a\nb\n") == "[('a\\nb', '-')]\n"


@pytest.mark.parametrize(
    ("data", "options", "expected"),
    [
        (b"a\nb|-|\nc|-|\n", {"record_delimiter": "|-|\n"}, ["a\nb", "c"]),
        (b"a\nb|-|\nc|-|\n", {"record_delimiter": r"|-|\n", "encoding": None}, ["a\nb", "c"]),
        (b"a\x001b\x001", {"record_delimiter": "\x001"}, ["a", "b"]),
        (b"a\xffb\xff", {"record_delimiter": b"\xff"}, ["a", "b"]),
        (b'{"a": [1, 2]}', {"path": "/a"}, ["1", "2"]),
        (b"abcd", {"bytes": 2}, ["ab", "cd"]),
        (b"a,b\n1,2\n", {"csv": True, "header": False}, ["a,b", "1,2"]),
        (b"a|b\n1|2\n", {"lines": 1, "sep": "|", "header": False}, ["a|b", "1|2"]),
        (b"a|b\n1|2\n", {"lines": 1, "sep": "|", "header": True, "form": "json"}, ['{"a":"1","b":"2"}']),
        (b"a\nb\n", {"with_": ["number", "offset"]}, ["1\t0\ta", "2\t2\tb"]),
        (b"x,2024,1\na,b,c\n", {"csv": True, "fields": ["1", 1, "2024"], "quiet": True}, ["c,a,b"]),
    ],
)
def test_keywords(data, options, expected):
    assert texts(data, **options) == expected


@pytest.mark.parametrize(
    ("source", "options", "kind", "words"),
    [
        ("missing", {}, recut.Error, "missing: cannot open"),
        ([], {}, recut.Error, "empty"),
        (["a", b""], {}, recut.Error, "together"),
        (7, {}, TypeError, "not int"),
        (io.StringIO("a"), {}, TypeError, "binary mode"),
        ("a\0b", {}, ValueError, "null"),
        (b"", {"colour": "red"}, recut.Error, "no option `colour`"),
        (b"", {"jobs": 0}, recut.Error, "`jobs` takes"),
        (b"", {"jobs": 1.5}, TypeError, "jobs cannot be a float"),
        (b"", {"header": None}, TypeError, "True or False"),
        (b"", {"header": 0}, TypeError, "True or False"),
        (b"", {"output": "out"}, recut.Error, "no effect"),
        (b"", {"fields": ["~a", "b"]}, ValueError, "last"),
    ],
)
def test_a_mistake_is_raised_by_the_call_itself(source, options, kind, words):
    with pytest.raises(kind, match=words):
        recut.records(source, **options)


@pytest.mark.parametrize("name", ["bad.json", "a: line 1\n\udcff.json", "a\\n.json"])
def test_a_bad_record_has_its_place_and_follows_the_good_ones(name):
    os.mkdir("in")
    Path("in", "0.json").write_text("[1]")
    Path("in", name).write_text('[2,\n{"a" 3},\n4]')
    given = []
    with pytest.raises(recut.BadRecord, match=r"line 2 \(byte 4\)") as caught:
        given.extend(record.text for record in recut.records("in"))
    bad = pickle.loads(pickle.dumps(caught.value))
    assert (given, bad.file, bad.line, bad.offset) == (["1", "2"], f"in/{name}", 2, 4)
    assert isinstance(bad, recut.Error)


def test_rejects_take_bad_records_and_the_warning_points_at_the_caller():
    with pytest.warns(recut.ReadWarning, match="1 bad record") as caught:
        assert texts(b'[{},\n{"a" 3},\n{}]', json=True, rejects=Path("bad")) == ["{}", "{}"]
    assert [warning.filename for warning in caught] == [__file__]
    assert json.loads(Path("bad").read_text())["line"] == 2


def test_inspect_gives_the_keywords_that_read_a_file():
    found = recut.inspect(DATA / "export.dat")
    assert found == {"record_delimiter": r"|-|\n", "sep": "|"}
    assert len(texts(DATA / "export.dat", **found)) == 4
    found = recut.inspect(DATA / "export-gbk.dat", encoding="gbk")
    assert texts(DATA / "export-gbk.dat", **found)[2] == "3|广州|周一休息"


def test_inspect_warns_of_what_it_cannot_tell():
    with pytest.warns(recut.ReadWarning, match="export-gbk.dat: .*encoding=") as caught:
        recut.inspect(DATA / "export-gbk.dat")
    assert [warning.filename for warning in caught] == [__file__]
    with pytest.warns(recut.ReadWarning, match="header=False"):
        recut.inspect(b"fig,red\nlime,green\nplum,blue\n")


def test_inspect_loses_nothing_of_a_file_object():
    data = (DATA / "orders.json").read_bytes()
    file = io.BytesIO(data)
    assert list(map(json.loads, texts(file, **recut.inspect(file)))) == json.loads(data)
    pipe = Pipe(data)
    assert recut.inspect(pipe) == {"json": True}
    with pytest.raises(recut.Error, match="already taken"):
        recut.records(pipe)


def test_an_item_of_a_list_is_one_key_even_with_a_comma():
    table = recut.read(b'a,"a,b",b\n1,2,3\n', csv=True, fields=["a,b", "b"])
    assert table.to_arrow().to_pylist() == [{"a,b": 2, "b": 3}]
