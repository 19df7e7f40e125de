"""The programs in examples/."""

import collections
import re
import subprocess
import textwrap

import pytest


@pytest.fixture
def example(build, tmp_path):
    def run(name, *args):
        return subprocess.run(
            [build / "examples" / name, *args], cwd=tmp_path, capture_output=True, check=False
        )

    return run


def test_five_lines_writes_what_the_command_does(example, recut, root):
    people = root / "examples/data/people.txt"
    assert example("five_lines", people, "out").stdout == b"6 map calls\n"
    assert recut.read("out/part-r-00000") == recut("run", "--json", people).stdout
    again = example("five_lines", people, "out")
    assert again.returncode == 2
    assert b"already exists" in again.stderr


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_delimited_sorts_records_that_hold_newlines(example, recut, end):
    recut.write("in", "2|b\nb|-|\n|-|\n1|a|-|\n".replace("\n", end))
    assert example("delimited", "in", "out").stdout == b"3 records, 1 of several lines\n"
    assert recut.read("out/part-r-00000") == b"\n1|a\n2|b b\n"


def test_word_count(example, root):
    files = [root / "examples/data" / name for name in ("app.log", "people.txt")]
    words = collections.Counter(word for file in files for word in file.read_bytes().split())
    assert example("word_count", *files).stdout == b"".join(
        b"%s\t%d\n" % pair for pair in sorted(words.items())
    )


def test_longest(example, root):
    assert example("longest", root / "examples/data/customers.csv").stdout.startswith(
        b"header: id,name,city,note\n"
    )
    printed = example("longest", root / "examples/data/export.dat").stdout
    assert printed == b"4 records by --record-delimiter; the longest has 39 bytes, on line 2\n"
    assert b"missing: cannot open" in example("longest", "missing").stderr


def test_table(example, root):
    printed = example("table", root / "examples/data/customers.csv").stdout
    assert printed == b"id l\nname u\ncity u\nnote u\n4 rows\n"
    assert b"missing: cannot open" in example("table", "missing").stderr


def test_the_manual_quotes_longest_as_it_is(root):
    section = (root / "docs/c-api.md").read_text().partition("## Reading in parallel")[2].partition("\n#")[0]
    program = (root / "examples/longest.c").read_text()
    blocks = re.findall(r"```c\n(.*?)```", section, re.DOTALL)
    assert [textwrap.indent(block, "    ") in program for block in blocks] == [True]


def test_order_totals(recut, root):
    script = root / "examples/order_totals.py"
    orders = """[{"customer": {"name": "A\\tb"}, "total": 0.1}, {"customer": {"name": "C"}, "total": 5},
                 {"customer": {"name": "C"}}, {"customer": {"name": "A\\tb"},\n"total": 0.2}]"""
    steps = ["--map", f"'{script}' map", "--combine", f"'{script}' reduce", "--reduce", f"'{script}' reduce"]
    done = recut("run", "--json", "--split-size", 100, *steps, stdin=orders)
    assert done.stdout == b'"A\\tb"\t0.3\n"C"\t5\n'
    assert b"Without a total=1" in done.stderr
