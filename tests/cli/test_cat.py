"""The verbs cat and count."""

import json
import select

import pytest

NUMBERS = "".join(f"{n}\n" for n in range(1, 11))


@pytest.mark.parametrize("split_size", [1, 5, "32M"])
@pytest.mark.parametrize(
    ("span", "wanted"),
    [("1", [1]), ("7", [7]), ("7-9", [7, 8, 9]), ("7-7", [7]), ("9-", [9, 10]), ("10-99", [10])],
)
def test_range(recut, span, wanted, split_size):
    recut.write("in", NUMBERS)
    done = recut("cat", "--range", span, "--split-size", split_size, "-j3", "in")
    assert (list(map(int, done.stdout.split())), done.stderr) == (wanted, b"")


@pytest.mark.parametrize("span", ["", "0", "-3", "9-7", "1-2-3", "1,2", "x", "1-x", "9" * 20, "0" * 40 + "1"])
def test_a_wrong_range_is_refused(recut, span):
    assert b"7-9" in recut("cat", "--range", span, stdin=NUMBERS, status=2).stderr


def test_a_range_past_the_end_says_how_many_records_there_are(recut):
    done = recut("cat", "--range", 11, stdin=NUMBERS)
    assert done.stdout == b""
    assert b"only 10" in done.stderr


def test_a_range_needs_one_file(recut):
    recut.write("folder/a", NUMBERS)
    recut.write("folder/b", NUMBERS)
    assert b"one file" in recut("cat", "--range", 1, "folder", status=2).stderr


def test_a_range_keeps_the_header(recut):
    assert recut("cat", "--csv", "--range", 2, stdin="a,b\n1,2\n3,4\n").stdout == b"a,b\n3,4\n"


@pytest.mark.parametrize("split_size", [1, 4, "32M"])
def test_damage_after_the_range_goes_unreported(recut, split_size):
    recut.write("in.jsonl", "{x}\n[1]\n{y}\n[2]\n{z}\n[3]\n")
    done = recut("cat", "--range", "1-2", "--rejects", "bad", "--split-size", split_size, "in.jsonl")
    assert done.stdout == b"[1]\n[2]\n"
    assert [json.loads(row)["text"] for row in recut.read("bad").splitlines()] == ["{x}", "{y}"]
    recut.write("in.jsonl", "[1]\n{y}\n")
    assert recut("cat", "--range", 1, "--split-size", split_size, "in.jsonl").stdout == b"[1]\n"


def test_a_range_ends_without_waiting_for_the_rest_of_a_pipe(recut):
    with recut.start("cat", "--range", 2) as child:
        child.stdin.write(NUMBERS.encode())
        child.stdin.flush()
        assert child.wait(timeout=30) == 0
        assert child.stdout.read() == b"2\n"


def test_records_from_a_pipe_are_printed_as_they_come(recut):
    with recut.start("cat", "--json") as child:
        child.stdin.write(b'{"first": "record"}\n')
        child.stdin.flush()
        assert select.select([child.stdout], [], [], 30)[0]
        assert child.stdout.readline() == b'{"first":"record"}\n'


def test_records_before_a_bad_one_reach_standard_output_but_no_file(recut):
    recut.write("in.json", "[1, 2, oops]")
    assert recut("cat", "in.json", status=2).stdout == b"1\n2\n"
    recut("cat", "in.json", "-o", "out", status=2)
    assert recut.names() == ["in.json"]


def test_files_share_one_header_and_one_count(recut):
    recut.write("in/1.csv", "a,b\n")
    recut.write("in/2.csv", "a,b\n1,2\n")
    recut.write("in/3.csv", "a,b\n3,4\n5,6\n")
    assert recut("cat", "in").stdout == b"a,b\n1,2\n3,4\n5,6\n"
    assert recut("count", "in", "-o", "total").stdout == b""
    assert recut.read("total") == b"3\n"


def test_a_failed_count_prints_no_number(recut):
    assert recut("count", "--json", stdin="[1, 2, oops]", status=2).stdout == b""
