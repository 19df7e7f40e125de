"""`recut grep`, against Python's regular expressions."""

import random
import re

import pytest
from configs import every_config

START = ["--start", r"^\d{4}-"]


def log_entries():
    rng = random.Random(1)
    traces = ["", "", "\nIOException\n\tat a.b", "\nioexception: a+b", "\n\tat x\nSQLException"]
    return [f"2024-{i} {rng.choice(['ok', 'fail'])}{rng.choice(traces)}" for i in range(1500)]


@every_config
@pytest.mark.parametrize(
    ("flags", "pattern"),
    [([], "^IO"), ([], "ok$"), (["-v"], "Exception"), (["-i"], "^IOEX"), (["-F"], "a+b"), ([], r"fail\nIO")],
)
def test_it_agrees_with_python(recut, config, flags, pattern):
    entries = log_entries()
    recut.write("in", "\n".join(entries))
    wanted = re.compile(
        re.escape(pattern) if "-F" in flags else pattern, re.M | (re.I if "-i" in flags else 0)
    )
    chosen = [i for i, entry in enumerate(entries) if bool(wanted.search(entry)) != ("-v" in flags)]

    def output(*more):
        return recut("grep", *START, *flags, *more, pattern, "in", *config).stdout.decode()

    assert output() == "".join(entries[i] + "\n" for i in chosen)
    assert output("-c") == f"{len(chosen)}\n"
    assert output("--with", "number", "--join", " ") == "".join(
        f"{i + 1}\t{entries[i].replace(chr(10), ' ')}\n" for i in chosen
    )


def test_places_are_those_in_the_input(recut):
    done = recut("grep", "--lines", "2", "--with", "line,offset", "e|a", stdin="a\nb\nc\nd\ne\nf\n")
    assert done.stdout == b"1\t0\ta\\nb\n5\t8\te\\nf\n"


def test_an_empty_record_can_be_chosen(recut):
    assert recut("grep", "--with", "number", "^$", stdin="\na\n\n\n").stdout == b"1\t\n3\t\n4\t\n"


def test_lines_may_end_in_crlf(recut):
    assert recut("grep", "--lines", "2", "^a$", stdin="a\r\nb\r\nab\r\nc\r\n").stdout == b"a\r\nb\n"


def test_choosing_nothing_exits_with_1(recut):
    assert recut("grep", "z", stdin="a\n", status=1).stdout == b""
    assert recut("grep", "-c", "z", stdin="a\n", status=1).stdout == b"0\n"


def test_a_header_is_kept_and_never_matched(recut):
    text = "id,name\n1,name\n2,b\n"
    assert recut("grep", "--csv", "name", stdin=text).stdout == b"id,name\n1,name\n"
    assert recut("grep", "--csv", "-c", "name", stdin=text).stdout == b"1\n"
    assert recut("grep", "--csv", "--as", "json", "b", stdin=text).stdout == b'{"id":"2","name":"b"}\n'


@every_config
def test_the_match_limit_names_its_record(recut, config):
    done = recut("grep", r"^(a+)+$", *config, stdin="aa\n" + "a" * 60 + "b\naaa\n", status=2)
    assert done.stdout == b"aa\n"
    assert b"line 2 (byte 3): PCRE2 gave up" in done.stderr
