"""What sort -n takes for a number, and where it stops instead of guessing."""

import pytest


def table(values):
    return "k;v\n" + "".join(f"x;{value}\n" for value in values)


@pytest.mark.parametrize(
    ("flags", "ordered"),
    [
        ([], ["-1e3", "none", "1e-3", "2e", "5 kg", "1E+2", "1e3"]),
        ([], ["1.2.3", "3,5,7", "4, 2", "10.0.0.1", "2024-01-31"]),
        (["--thousands", ","], ["987", "1,200", "1,200.5", "12,34,567"]),
        (["--decimal-mark", "."], ["1.5", "987", "1,200"]),
        (["--decimal-mark", ","], ["1,200", "1,5", "987", "1.200", "1.200,5"]),
        (["--thousands", "."], ["1,5", "987", "1.200"]),
        (["--thousands", " ", "--decimal-mark", ","], ["987", "1 200", "1 200,5"]),
    ],
)
def test_order(recut, flags, ordered):
    done = recut(
        "sort", "--csv", "--sep", ";", "--header", "--key", "v", "-n", *flags, stdin=table(ordered[::-1])
    )
    assert (done.stdout.decode(), done.stderr) == (table(ordered), b"")


@pytest.mark.parametrize(
    ("flags", "value"),
    [
        *(
            ([], value)
            for value in [
                "1,200",
                "1,5 kg",
                "-1,234.5",
                "1.234.567",
                "1.200,5",
                "1'200",
                "1 200",
                "1\u00a0200",
            ]
        ),
        (["--thousands", ","], "1,5"),
        (["--decimal-mark", ","], "1.5"),
    ],
)
def test_a_number_that_would_be_cut_short_stops_it(recut, flags, value):
    line = ["sort", "--csv", "--sep", ";", "--header", "--key", "k,v:n", *flags]
    assert recut.codes(*line, stdin=table([7, value]), status=2) == ["number-spelling"]


def test_whole_records(recut):
    assert recut("sort", "-n", stdin="  12 404\n   3 200\n").stdout == b"   3 200\n  12 404\n"
    assert b"line 2" in recut("sort", "-n", stdin="x\n3,200\n", status=2).stderr
    assert recut("sort", "-n", "--sep", ",", stdin="12,1\n3,200\n").stdout == b"3,200\n12,1\n"
    assert recut("sort", "-n", "--csv", stdin='a,b\n"12",1\n3,200\n').stdout == b'a,b\n3,200\n"12",1\n'


def test_json_numbers_have_one_spelling(recut):
    done = recut("sort", "--json", "--key", "v", "-n", "--decimal-mark", ",", stdin='{"v":"2,5"}{"v":1.200}')
    assert done.stdout == b'{"v":1.200}\n{"v":"2,5"}\n'
