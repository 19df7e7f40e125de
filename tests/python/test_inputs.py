"""Directories, zip archives, encodings and the limit on rejects, as Python meets them."""

import gzip
import io
import subprocess
import types
import zipfile
from pathlib import Path

import pyarrow
import pytest

import recut

READERS = [
    lambda source, **options: len(list(recut.records(source, **options))),
    lambda source, **options: recut.read(source, **options).to_arrow().num_rows,
]
every_reader = pytest.mark.parametrize("count", READERS, ids=["records", "read"])


@pytest.fixture
def rejects_warning():
    with pytest.warns(recut.ReadWarning, match="set aside"):
        yield


def failure_of(count, source, **options):
    with pytest.raises(recut.Error) as caught:
        count(source, **options)
    return caught.value


@every_reader
def test_a_name_with_an_underscore_is_read_or_named(count):
    Path("in").mkdir()
    with zipfile.ZipFile("a.zip", "w") as archive:
        for name in ("_a.csv", "b.csv"):
            Path("in", name).write_text("id\n1\n")
            archive.write(f"in/{name}", name)
    assert failure_of(count, "in").code == "underscore-name"
    assert count(["in", "in/_a.csv"]) == count("a.zip") == 2


@every_reader
def test_wide_text_without_a_mark(count):
    stored = "id,h\n1,2\n".encode("utf-16-le")
    assert 'encoding="utf-16le"' in str(failure_of(count, stored, csv=True))
    assert count(stored, csv=True, encoding="utf-16-le") == 1


@every_reader
@pytest.mark.usefixtures("rejects_warning")
def test_too_many_rejects(count):
    stored = b'{"a":1}\n' + b"{bad}\n" * 101
    for limit in ({}, {"max_rejects": 0}, {"max_rejects": "99%"}):
        assert failure_of(count, stored, json=True, rejects="bad", **limit).code == "too-many-rejects"
        assert Path("bad").read_text()
    assert count(stored, json=True, rejects="bad", max_rejects=101) == 1


@pytest.mark.usefixtures("rejects_warning")
def test_a_row_that_does_not_fit_its_types_counts_once():
    options = {"csv": True, "types": {"a": int}, "rejects": "bad"}
    assert READERS[1](b"a\n1\nx\n", max_rejects="50%", **options) == 1
    assert failure_of(READERS[1], b"a\n1\nx\n", max_rejects="49%", **options).code == "too-many-rejects"


def test_the_directory_of_a_zip_is_not_read_again_for_each_member():
    def bytes_read():
        return int(Path("/proc/self/io").read_text().split()[1])

    def bytes_read_for(members):
        with zipfile.ZipFile("parts.zip", "w") as archive:
            for number in range(members):
                archive.writestr(f"{number:04}.csv", "a,b\n1,x\n")
        before = bytes_read()
        assert len(recut.read("parts.zip", types={"a": "int64", "b": "string"}).to_arrow()) == members
        return bytes_read() - before

    bytes_read_for(1)  # whatever is imported or loaded on first use
    assert bytes_read_for(400) < 5 * bytes_read_for(100)


def test_a_key_from_the_root_may_follow_the_records():
    text = b'{"rows": [{"n": 1}, {"n": 2}], "v": 7}'
    options = {"path": "/rows", "fields": ["v=$/v", "n"]}
    for make in (bytes, gzip.compress, io.BytesIO):
        table = recut.read(make(text), **options)
        assert table.to_arrow().to_pydict() == {"v": [7, 7], "n": [1, 2]}
        assert pyarrow.table(table) == table.to_arrow()
        assert len(list(recut.records(make(text), **options))) == 2
    pipe = types.SimpleNamespace(read=io.BytesIO(text).read)
    assert failure_of(READERS[0], pipe, **options).code == "root-key"


def test_letter_case_does_not_follow_the_locale(run_python):
    """As in Turkish, I is not the capital of i in this one."""
    Path("map").write_text(
        "<code_set_name> ANSI_X3.4-1968\n<escape_char> /\nCHARMAP\n<U0000>..<U007F> /x00\nEND CHARMAP\n"
    )
    Path("rules").write_text("LC_CTYPE\ntoupper (<U0061>,<U0041>)\nEND LC_CTYPE\n")
    subprocess.run(["localedef", "-c", "-f", "./map", "-i", "./rules", "./odd"], capture_output=True)
    Path("IN.CSV").write_text("SEP=;\na;b\n1;2\n")
    script = """
        import locale, os, recut
        os.environ["LOCPATH"] = os.getcwd()
        locale.setlocale(locale.LC_CTYPE, "odd")
        print(recut.read("IN.CSV", with_="FILE").schema.names)
    """
    assert run_python(script) == "['file', 'a', 'b']\n"
