"""Parquet from cat, grep and sort. test_parquet_readers.py looks at the format itself."""

import gzip
import io
import json
import random
import resource
import signal

import pyarrow.parquet
import pytest
from random_tables import as_json_lines, random_table
from terminal import Terminal

PEOPLE = 'name,age\nAna,34\nBo,5\n"Cy\nLee",x\nDi,5\n'
ADULTS = PEOPLE.replace("x", "70")


def columns_of(content):
    return pyarrow.parquet.read_table(io.BytesIO(content)).to_pydict()


def written(recut, *args, **options):
    assert recut(*args, "-o", "out.parquet", **options).stdout == b""
    return recut.read("out.parquet")


@pytest.mark.parametrize(
    ("args", "expected"),
    [
        (["cat"], {"name": ["Ana", "Bo", "Cy\nLee", "Di"], "age": ["34", "5", "x", "5"]}),
        (["cat", "--range", "2"], {"name": ["Bo"], "age": [5]}),
        (
            ["cat", "--range", "4-", "--with", "number,line"],
            {"number": [4], "line": [6], "name": ["Di"], "age": [5]},
        ),
        (["grep", "5", "--fields", "age", "--with", "number"], {"number": [2, 4], "age": [5, 5]}),
        (
            ["grep", "-v", "x", "--key", "age", "--fields", "age", "--types", "age:float32"],
            {"age": [34.0, 5.0, 5.0]},
        ),
        (["sort", "-r", "--fields", "name"], {"name": ["Di", "Bo", "Ana", "Cy\nLee"]}),
        (
            ["sort", "--key", "age", "--fields", "name", "--with", "line"],
            {"line": [2, 3, 6, 4], "name": ["Ana", "Bo", "Di", "Cy\nLee"]},
        ),
        (["sort", "-u", "--key", "age", "--fields", "name"], {"name": ["Ana", "Bo", "Cy\nLee"]}),
    ],
)
def test_the_verbs_choose_the_rows_and_those_the_types(recut, args, expected):
    recut.write("in.csv", PEOPLE)
    content = written(recut, *args, "in.csv")
    assert columns_of(content) == expected
    assert recut(*args, "--csv", "--as", "parquet", "--split-size", 4, stdin=PEOPLE).stdout == content


def test_a_range_is_found_by_the_index(recut):
    recut.write("in.jsonl", "".join(f'{{"n":{n}}}\n' for n in range(1, 5001)))
    recut("index", "in.jsonl", "--split-size", "1K")
    content = written(recut, "cat", "in.jsonl", "--range", "4000-4001", "--with", "number")
    assert columns_of(content) == {"number": [4000, 4001], "n": [4000, 4001]}


def test_grep_that_chooses_nothing_writes_the_columns_and_exits_with_1(recut):
    recut.write("in.csv", ADULTS)
    assert columns_of(written(recut, "grep", "Eve", "in.csv", status=1)) == {"name": [], "age": []}


def test_spellings_are_flags(recut):
    recut.write("in.csv", "day;price\n03/04/2024;1.200\n")
    flags = ["--date-format", "%d/%m/%Y", "--decimal-mark", ",", "--thousands", "."]
    found = columns_of(written(recut, "cat", "in.csv", *flags))
    assert (str(found["day"][0]), found["price"]) == ("2024-04-03", [1200])


def test_threads_splits_compression_and_pipes_change_no_byte(recut):
    table, rows = random_table(random.Random(5), 40, depth=3)
    text = as_json_lines(table, rows) * 20 + "".join(f'{{"m0":"{n}{"x" * 999}"}}\n' for n in range(2500))
    recut.write("in.jsonl", text)
    recut.write("in.jsonl.gz", gzip.compress(text.encode(), 1))
    cat = ["cat", "--types", table.members()]
    content = written(recut, *cat, "in.jsonl", "-j", 1)
    assert written(recut, *cat, "in.jsonl", "-j", 5, "--split-size", 3000) == content
    assert written(recut, *cat, "in.jsonl.gz", "-j", 2) == content
    assert written(recut, *cat, "--json-values", stdin=text) == content


def test_sort_keeps_every_value_when_it_spills(recut):
    table, rows = random_table(random.Random(6), 40, depth=3)
    lines = as_json_lines(table, rows).splitlines(keepends=True)
    recut.write("in.jsonl", "".join(lines * 20))
    recut.write("sorted.jsonl", "".join(sorted(lines * 20)))
    expected = written(recut, "cat", "sorted.jsonl", "--types", table.members())
    assert written(recut, "sort", "in.jsonl", "--types", table.members(), "--memory", "256K") == expected


@pytest.mark.parametrize("verb", [["cat"], ["grep", "n"], ["sort", "--key", "/k"]])
def test_a_late_value_that_widens_a_type_gives_the_file_of_two_passes(recut, verb):
    text = f'{{"k":1,"n":1,"s":"{"x" * 200}"}}\n' * 20_000 + 'oops\n{"k":2,"n":2.5,"late":[true]}\n'
    recut.write("in.jsonl", text)
    flags = [*verb, "--json-values", "--rejects", "bad"]
    assert recut.codes(*flags, "in.jsonl", "--output", "out.parquet") == ["records-rejected"]
    assert recut.read("bad").count(b"\n") == 1
    content = recut.read("out.parquet")
    found = columns_of(content)
    assert (found["n"][-2:], found["late"][-2:]) == ([1.0, 2.5], [None, [True]])
    assert recut(*flags, "in.jsonl", "--as", "parquet").stdout == content
    assert written(recut, *flags, stdin=text) == content


def test_a_long_pipe_is_spooled_to_be_typed_unless_there_is_a_schema(recut):
    text = "n,s\n" + f"1,{'x' * 9999}\n" * 3600 + "007,y\n"
    content = written(recut, "cat", "--csv", "--tmp", ".", stdin=text)
    assert pyarrow.parquet.read_table(io.BytesIO(content))["n"][-1].as_py() == "007"
    assert recut.names() == ["out.parquet"]
    flags = ["cat", "--csv", "--tmp", "missing"]
    assert recut.codes(*flags, "-o", "other.parquet", stdin=text, status=2) == ["io"]
    recut.write("schema", "recut schema 1\nn: string\ns: string\n")
    assert written(recut, *flags, "--schema", "schema", stdin=text) == content


@pytest.mark.parametrize("verb", [["cat"], ["grep", ""], ["sort", "--key", "name", "-r"]])
def test_a_misfit_stops_the_run_or_is_set_aside(recut, verb):
    recut.write("in.csv", PEOPLE)
    recut.write("out.parquet", "old")
    flags = [*verb, "in.csv", "--types", "age:int8", "--with", "number"]
    assert b"line 4" in recut(*flags, "--output", "out.parquet", status=2).stderr
    assert (recut.names(), recut.read("out.parquet")) == (["in.csv", "out.parquet"], b"old")
    found = columns_of(written(recut, *flags, "--rejects", "bad"))
    expected = [(1, "Ana", 34), (2, "Bo", 5), (4, "Di", 5)]
    assert list(zip(*found.values(), strict=True)) == sorted(expected, reverse="-r" in verb)
    assert json.loads(recut.read("bad"))["line"] == 4


@pytest.mark.parametrize("verb", [["cat"], ["sort", "--key", "n"]])
@pytest.mark.parametrize("flags", [[], ["--rejects", "bad"], ["--rejects", "bad", "--types", "n:int64"]])
def test_a_full_disk_leaves_no_file_and_keeps_the_old_one(recut, verb, flags):
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    recut.write("in.csv", "n\n" + "".join(f"{n * n}\n" for n in range(50_000)))
    recut.write("out.parquet", "old")
    done = recut(*verb, *flags, "in.csv", "-o", "out.parquet", status=2, preexec_fn=limit_file_size)
    assert b"out.parquet: cannot write" in done.stderr
    assert recut.names() == ["in.csv", "out.parquet"]
    assert recut.read("out.parquet") == b"old"


def test_progress_is_shown_and_a_signal_leaves_no_file(recut, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    with (
        Terminal() as screen,
        recut.start("cat", "--csv", "-o", "out.parquet", stderr=screen.device) as child,
    ):
        child.stdin.write(b"n,word\n" + b"1,tea\n" * 200_000)
        child.stdin.flush()
        screen.expect(rb"\rreading .* records")
        child.send_signal(signal.SIGTERM)
        assert child.wait(timeout=30) == -signal.SIGTERM
    assert recut.names() == []


def test_a_terminal_gets_no_parquet(recut):
    recut.write("in.csv", ADULTS)
    with Terminal() as screen:
        assert recut.codes("cat", "in.csv", "--as", "parquet", stdout=screen.device, status=2) == [
            "parquet-to-terminal"
        ]
        assert not screen.read()


@pytest.mark.parametrize(
    ("args", "code"),
    [
        (["cat", "-o", "x.parquet", "--compress", "xz"], "parquet-codec"),
        (["cat", "-o", "x.parquet.gz"], "parquet-codec"),
        (["cat", "-o", "x.parquet", "--as", "json"], "output-name"),
        (["cat", "-o", "x.parquet", "--join", " "], "unused-option"),
        (["cat", "-o", "x.csv", "--types", "age:int8"], "unused-option"),
        (["cat", "-o", "x.csv", "--compress", "gzip"], "unused-option"),
        (["grep", "a", "--decimal-mark", ","], "unused-option"),
        (["grep", "a", "-c", "--output", "x.parquet"], "output-name"),
        (["grep", "-o", r"\w+\.parquet"], "usage"),
        (["count", "-o", "x.parquet"], "output-name"),
        (["run", "--as", "parquet"], "usage"),
        (["cat", "--as", "parquet", "-o", "in.csv"], "usage"),
        (["cat", "-o", "x.parquet", "--rejects", "x.parquet"], "usage"),
    ],
)
def test_what_does_not_go_together_is_refused(recut, args, code):
    recut.write("in.csv", ADULTS)
    assert recut.codes(*args, "in.csv", status=2) == [code]
    assert (recut.names(), recut.read("in.csv")) == (["in.csv"], ADULTS.encode())


def test_ten_thousand_columns_and_a_footer_that_waits_on_disk(recut):
    names = [f"{'long' * 60}{n}" for n in range(10_000)]
    recut.write("in.csv", "\n".join([",".join(names), *[",".join(map(str, range(10_000)))] * 2]))
    table = pyarrow.parquet.ParquetFile(io.BytesIO(written(recut, "cat", "in.csv")))
    assert table.schema_arrow.names == names
    assert table.read([names[0], names[-1]]).to_pydict() == {names[0]: [0, 0], names[-1]: [9999, 9999]}
