"""`recut sort`, against Python's stable sort and GNU sort."""

import itertools
import json
import os
import random
import resource
import signal
import subprocess
from decimal import Decimal

import pytest
from configs import every_config


def random_number(rng):
    def digits(most):
        return "".join(rng.choices("0019", k=rng.randrange(most)))

    length = rng.choice([4, 4, 4, 150])
    fraction = rng.choice(["", ".", "." + digits(4), "." + "0" * rng.randrange(99) + digits(4)])
    return (
        rng.choice(["", "", " ", "-", " -", "x"]) + digits(length) + fraction + rng.choice(["", "e-", " z"])
    )


@every_config
@pytest.mark.parametrize("keyed", [False, True])
def test_it_agrees_with_gnu_sort(recut, config, keyed):
    rng = random.Random(1)
    tails = [b"", b"\0", b"\1", b"\xff", b"\0\0a"]
    lines = [b"%d|%s%s\n" % (i % 7, random_number(rng).encode(), rng.choice(tails)) for i in range(3000)]
    path = recut.write("in", b"".join(line if keyed else line[2:] for line in lines))
    for numeric, reverse, unique in itertools.product([[], ["-n"]], [[], ["-r"]], [[], ["-u"]]):
        flags = numeric + reverse + unique
        peer = ["sort", "-s", *flags, *(["-t|", "-k2,2"] if keyed else []), path]
        expected = subprocess.run(peer, env={**os.environ, "LC_ALL": "C"}, capture_output=True, check=True)
        done = recut("sort", *flags, *(["--sep", "|", "--key", "2"] if keyed else []), "in", *config)
        assert done.stdout == expected.stdout, flags


@every_config
def test_json_sorts_by_its_compact_form_in_any_output_form(recut, config):
    rng = random.Random(2)
    values = [{"k": rng.randrange(500), "v": [" "] * rng.randrange(3)} for _ in range(2000)]
    written = [json.dumps(value, indent=rng.choice([None, 1, 3])) for value in values]
    compact = [json.dumps(value, separators=(",", ":")) for value in values]
    order = sorted(range(len(values)), key=compact.__getitem__)
    recut.write("in.json", "\n".join(written))

    def output(*flags):
        return recut("sort", *flags, "in.json", *config).stdout.decode()

    assert output() == "".join(f"{compact[i]}\n" for i in order)
    assert output("--as", "raw") == "".join(f"{written[i]}\n" for i in order)
    assert output("--with", "number") == "".join(f"{i + 1}\t{compact[i]}\n" for i in order)
    assert output("-u", "-r") == "".join(f"{line}\n" for line in sorted(set(compact), reverse=True))


def test_json_numbers_compare_exactly_with_their_exponents(recut):
    rng = random.Random(3)
    mantissas = ["0", "-0.0", "1", "-1", "0.001", "10.50", "9007199254740993", "9007199254740992", "-0.25"]
    exponents = ["", "e0", "E+2", "e-3", "e46", "e-47", "e-48", "e77", "e78", "e400", "e-400"]
    numbers = [mantissa + exponent for mantissa in mantissas for exponent in exponents]
    rng.shuffle(numbers)
    expected = sorted(numbers, key=Decimal)
    assert recut("sort", "--json", "-n", stdin=" ".join(numbers)).stdout.decode().split() == expected
    done = recut("sort", "--json-values", "-n", "--key", "/0", stdin="".join(f"[{n}]" for n in numbers))
    assert done.stdout.decode().split() == [f"[{n}]" for n in expected]


def test_a_plus_sign_belongs_to_the_number(recut):
    assert recut("sort", "-n", stdin="+5\n7\n+-9\n3\n").stdout == b"+-9\n3\n+5\n7\n"


def test_a_record_without_the_key_is_never_a_duplicate(recut):
    done = recut(
        "sort", "--json", "-u", "--key", "/k", stdin='{"k":"a"} {} {"k":""} {} {"k":"","x":1} {"k":"a"}'
    )
    assert done.stdout == b'{}\n{"k":""}\n{}\n{"k":"a"}\n'


def test_records_are_compared_without_their_delimiter_or_escapes(recut):
    assert recut("sort", "-d", "|", stdin="a b|a|a\nb").stdout == b"a|a\nb|a b|"
    for unique, expected in ([], b"b<>b<>a\0\1<>a<><>"), (["-u"], b"b<>a\0\1<>a<><>"):
        assert recut("sort", "-d", "<>", "-r", *unique, stdin="a<>b<><>a\0\1<>b").stdout == expected
    assert recut("sort", "-d", "|", "--as", "line", stdin="a b|a|a\nb").stdout == b"a\na\\nb\na b\n"


@every_config
def test_equal_keys_keep_the_order_of_the_files(recut, config):
    rows = [f"{i % 3},{i}\n" for i in range(9000)]
    for number in range(3):
        recut.write(f"in/{number}.csv", "k,v\n" + "".join(rows[number * 3000 :][:3000]))
    recut("sort", "--key", "k", "-r", "in", "-o", "out", *config)
    assert recut.read("out").decode() == "k,v\n" + "".join(sorted(rows, key=lambda row: row[0], reverse=True))


def test_files_with_different_headers_give_no_output(recut):
    recut.write("a.csv", "k,v\n1,2\n")
    recut.write("b.csv", "k,w\n1,2\n")
    done = recut("sort", "a.csv", "b.csv", status=2)
    assert (done.stdout, b"header" in done.stderr) == (b"", True)


def test_a_bad_record_gives_no_output_unless_it_is_set_aside(recut):
    text = '{"k":2}\n{"k":}\n{"k":1}\n'
    assert recut("sort", "--json", stdin=text, status=2).stdout == b""
    assert recut("sort", "--json", "--rejects", "bad", stdin=text).stdout == b'{"k":1}\n{"k":2}\n'


def test_records_may_be_longer_than_the_memory(recut):
    lines = [b"m" * (3 << 20) + tail for tail in (b"b\n", b"a\n", b"b\n")] + [b"z\n", b"a\n"]
    assert recut("sort", "--memory", "1M", stdin=b"".join(lines)).stdout == b"".join(sorted(lines))


def limit_file_size():
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))


@pytest.mark.parametrize(("folder", "words"), [("tmp", b"cannot write"), ("missing", b"cannot create")])
def test_a_spill_that_fails_leaves_nothing(recut, folder, words):
    recut.write("in", "".join(f"{i}\n" for i in range(50_000)))
    (recut.folder / "tmp").mkdir()
    done = recut(
        "sort", "--memory", "64K", "--tmp", folder, "in", "-o", "out", status=2, preexec_fn=limit_file_size
    )
    assert words + b" a temporary file in " + folder.encode() in done.stderr
    assert (recut.names(), recut.names("tmp")) == (["in", "tmp"], [])
