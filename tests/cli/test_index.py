"""The verb index, what `cat --range` makes of an index, and the hand-over to Hadoop."""

import gzip
import os

import pytest

ROWS = [f'{number},"line one\nline {number:04}"\n'.encode() for number in range(1, 2001)]
TABLE = b"id,note\n" + b"".join(ROWS)


def rewrite(path, content):
    """Changes a file but not its time."""
    before = path.stat()
    path.write_bytes(content)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.fixture
def table(recut):
    path = recut.write("t.csv", TABLE)
    assert recut("index", "--split-size", "4K", "t.csv").stderr == b""
    return path


@pytest.mark.parametrize("chosen", ["1", "170-190", "1000", "1999-", "2001"])
def test_a_range_is_the_same_with_an_index(recut, table, chosen):
    arguments = ("cat", "--range", chosen, "--with", "number,line,offset", "t.csv")
    indexed = recut(*arguments)
    table.with_name(".t.csv.recut").unlink()
    plain = recut(*arguments)
    assert (indexed.stdout, indexed.stderr) == (plain.stdout, plain.stderr)


def test_what_precedes_the_cut_is_not_read(recut, table):
    rewrite(table, TABLE.replace(b'line 0100"', b"line 0100 "))
    assert recut("cat", "--range", "1500", "t.csv").stdout == b"id,note\n" + ROWS[1499]
    recut("count", "t.csv", status=2)


def test_an_index_of_version_1_is_used(recut, root):
    stored = root / "tests/data/index"
    content = (stored / "version-1.json").read_bytes()
    os.utime(recut.write("old.json", content), (1700000000, 1700000000))
    recut.write(".old.json.recut", (stored / "version-1.recut").read_bytes())
    done = recut("cat", "--range", "7-", "--with", "number,line", "old.json")
    assert done.stderr == b""
    assert done.stdout.decode().splitlines() == [
        f'{n}\t{n + 1}\t{{"id":{n},"tags":[{{"a":1}},{{"b":"é"}}]}}' for n in (7, 8)
    ]
    recut("index", "--split-size", "128", "old.json")
    assert recut.read(".old.json.recut") == (stored / "version-1.recut").read_bytes()


@pytest.mark.parametrize(
    ("change", "options", "why"),
    [
        (lambda path: os.utime(path, (1, 1)), (), b"out of date"),
        (lambda path: rewrite(path, TABLE + ROWS[0]), (), b"out of date"),
        (
            lambda path: rewrite(path, TABLE[:8192] + TABLE[8192:].replace(b"one", b"two", 1)),
            (),
            b"out of date",
        ),
        (lambda path: None, ("--escape", "!"), b"other framing options"),
        (lambda path: path.with_name(".t.csv.recut").write_bytes(b""), (), b"not in recut's format"),
    ],
)
def test_an_index_that_does_not_fit_is_left_aside_with_a_warning(recut, table, change, options, why):
    change(table)
    done = recut("cat", "--range", "1500", *options, "t.csv")
    assert done.stdout == b"id,note\n" + ROWS[1499]
    assert why in done.stderr


def test_the_same_framing_by_another_spelling_fits(recut, table):
    assert recut("cat", "--range", "9", "--csv", "--sep", ",", "--quote", '"', table).stderr == b""


@pytest.mark.parametrize(("content", "warns"), [("h;;a", False), ("h;;a;;", False), ("\n", True)])
def test_a_row_end_that_never_occurs_is_reported_as_by_any_verb(recut, content, warns):
    recut.write("t.csv", content)
    for verb in ("count", "index"):
        said = recut(verb, "--sep", ",", "--record-delimiter", ";;", "t.csv").stderr
        assert (b"the delimiter ';;' never occurs" in said) == warns


def test_each_file_of_a_folder_is_indexed_and_indexes_are_no_input(recut):
    recut.write("d/a.txt", "1\n2\n")
    recut.write("d/empty.txt", "")
    recut("index", "d")
    assert recut.names("d") == [".a.txt.recut", ".empty.txt.recut", "a.txt", "empty.txt"]
    assert recut("count", "d").stdout == b"2\n"


def test_a_bad_record_is_reported_as_by_any_verb(recut):
    recut.write("bad.json", '{"a":\n1}\n' * 500 + '{"a":}\n' + "{}\n" * 500)
    done = recut("index", "--split-size", "100", "bad.json", status=2)
    assert done.stderr.splitlines()[:2] == recut("count", "bad.json", status=2).stderr.splitlines()[:2]
    assert b"line 1001" in done.stderr
    assert recut.names() == ["bad.json"]


@pytest.mark.parametrize(
    ("content", "arguments", "why"),
    [
        (gzip.compress(b"a\n")[:-1], ["f"], b"cut off"),
        (b"a\n", ["-"], b"only a regular file"),
        (b"a\n", ["--rejects", "r", "f"], b"clean file"),
        (b'{"a":[1]}', ["--path", "/b", "f"], b"/b"),
    ],
    ids=["cut-off", "pipe", "rejects", "path"],
)
def test_what_cannot_be_indexed_is_refused(recut, content, arguments, why):
    recut.write("f", content)
    assert why in recut("index", *arguments, status=2).stderr
    assert recut.names() == ["f"]


@pytest.mark.parametrize(
    ("jar", "arguments", "why"),
    [
        ("recut.jar", ["in"], b"install Apache Hadoop"),
        ("missing.jar", ["in"], b"cannot read RECUT_JAR"),
        ("recut.jar", [], b"cannot read standard input"),
        ("recut.jar", ["--file", "missing.py", "in"], b"cannot ship missing.py"),
    ],
)
def test_the_hadoop_engine_says_what_it_lacks(recut, jar, arguments, why):
    recut.write("recut.jar", "")
    environment = {"PATH": str(recut.folder), "RECUT_JAR": jar}
    assert why in recut("run", "--engine", "hadoop", *arguments, env=environment, status=2).stderr
