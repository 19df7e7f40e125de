"""The output forms, against Python's csv and json modules."""

import csv
import io
import json
import random

import pytest

PIECES = [
    "a",
    "word",
    " ",
    ",",
    ";",
    '"',
    "\n",
    "\r\n",
    "\\",
    "\t",
    "é",
    "東",
    "😀",
    "\x01",
    "\x7f",
    "x" * 70,
]
SMALL_SPLITS = ["--split-size", "97", "-j", "3"]


def text(rng):
    return "".join(rng.choices(PIECES, k=rng.randrange(6)))


def table(seed, width=4):
    rng = random.Random(seed)
    return [[f"c{i}" for i in range(width)]] + [[text(rng) for _ in range(width)] for _ in range(200)]


def as_csv(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def json_lines(output):
    return [json.loads(line) for line in output.split(b"\n")[:-1]]


def value(rng, depth=0):
    kind = rng.randrange(5 if depth < 4 else 3)
    if kind < 3:
        return [text(rng), rng.uniform(-1e9, 1e9), rng.choice([True, None, -7])][kind]
    items = [value(rng, depth + 1) for _ in range(rng.randrange(5))]
    return items if kind == 3 else {text(rng): item for item in items}


@pytest.mark.parametrize("indent", [None, 2, "\t"])
def test_json_is_compacted(recut, indent):
    rng = random.Random(1)
    values = [value(rng) for _ in range(300)]
    done = recut("cat", "--json", *SMALL_SPLITS, stdin=json.dumps(values, indent=indent, ensure_ascii=False))
    compact = [json.dumps(each, separators=(",", ":"), ensure_ascii=False) + "\n" for each in values]
    assert done.stdout.decode() == "".join(compact)


@pytest.mark.parametrize("sep", [",", ";", "\t"])
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_rows_become_csv_and_json(recut, sep, quoting):
    rows = table(2)
    recut.write("in.csv", as_csv(rows, delimiter=sep, quoting=quoting))
    assert recut("cat", "in.csv", "--as", "csv", *SMALL_SPLITS).stdout.decode() == as_csv(
        rows, lineterminator="\n"
    )
    objects = json_lines(recut("cat", "in.csv", "--as", "json", *SMALL_SPLITS).stdout)
    assert objects == [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]
    assert json_lines(recut("cat", "in.csv", "--as", "json", "--no-header").stdout) == rows


def test_sep_gives_fields_without_quoting(recut):
    rows = table(3)
    data = "".join("<>".join(row) + "|-|" for row in rows)
    assert json_lines(recut("cat", "-d", "|-|", "--sep", "<>", "--as", "json", stdin=data).stdout) == rows
    assert json_lines(recut("cat", "-d", "|-|", "--as", "json", stdin=data).stdout) == data.split("|-|")[:-1]


def test_a_blank_cell_alone_stays_a_row(recut):
    assert recut("cat", "--sep", ",", "--as", "csv", stdin="\n  \n,\n").stdout == b'""\n"  "\n,\n'


def test_repeated_names_get_a_suffix_that_is_free(recut):
    done = recut("cat", "--csv", "--as", "json", stdin='a,"a",a_2,a,,\n1,2,3,4,5,6\n7,8\n')
    assert done.stdout == b'{"a":"1","a_3":"2","a_2":"3","a_4":"4","":"5","_2":"6"}\n{"a":"7","a_3":"8"}\n'


@pytest.mark.parametrize(
    ("arguments", "data", "good", "cause"),
    [
        (
            ["--csv", "--as", "json"],
            b"a,b\n1,2\n1,2,3\n3,4\n",
            [b'{"a":"1","b":"2"}\n', b'{"a":"3","b":"4"}\n'],
            b"3 fields",
        ),
        (["--as", "json"], b"a\n\xe9\nb\n", [b'"a"\n', b'"b"\n'], b"--encoding"),
        (["--as", "nul"], b"a\nx\0y\nb\n", [b"a\0", b"b\0"], b"NUL"),
        (
            ["--sep", r"\xa7", "--as", "json"],
            b"a\xa7b\n\xc2\xa7\nc\n",
            [b'["a","b"]\n', b'["c"]\n'],
            b"UTF-8",
        ),
    ],
)
def test_a_record_that_cannot_take_the_form_is_bad(recut, arguments, data, good, cause):
    done = recut("cat", *arguments, stdin=data, status=2)
    assert done.stdout == good[0]
    assert cause in done.stderr
    assert recut("cat", *arguments, "--rejects", "bad", stdin=data).stdout == b"".join(good)
    assert len(json_lines(recut.read("bad"))) == 1


def test_marks_need_not_be_utf8(recut):
    done = recut(
        "cat",
        "--csv",
        "--sep",
        r"\x14",
        "--quote",
        r"\xfe",
        "--as",
        "json",
        stdin=b"\xfek\xfe\x14v\n\xfe1\n\xfe\x142\n",
    )
    assert json_lines(done.stdout) == [{"k": "1\n", "v": "2"}]


def test_excel_keeps_formulas_as_text_and_numbers_as_numbers(recut):
    formulas = ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\t1", "-", "-1e", "-e5", '=A1&",x"', "-1+cmd|x"]
    others = ["-5", "+1.5e-3", "-.5", "-0,5", "-3%", "a=b", "", "'=1"]
    rows = [[cell, "x"] for cell in ["=header", *formulas, *others]]
    output = recut("cat", "--csv", "--sep", ",", "--as", "excel", stdin=as_csv(rows)).stdout
    expected = [[cell if cell in others else "'" + cell, "x"] for cell, _ in rows]
    assert output.decode() == "\ufeff" + as_csv(expected)


def test_with_puts_places_first_and_escapes_the_name(recut):
    recut.write("a\tb\n", "\ufeffx\r\ny\r\nz\r\n\\\r\n")
    done = recut("cat", "--lines", 2, "--with", "offset,file,line,number", "a\tb\n")
    assert done.stdout == b"3\ta\\tb\\n\t1\t1\tx\\r\\ny\n9\ta\\tb\\n\t3\t2\tz\\r\\n\\\\\n"


def test_one_header_serves_files_that_agree(recut):
    for name, content in {
        "0.csv": "",
        "1.csv": "k;v\n1;2\n",
        "2.csv": '"k";"v"\r\n3;4',
        "3.csv": "\n",
    }.items():
        recut.write(f"in/{name}", content)
    assert recut("cat", "in").stdout == b"k;v\n1;2\n3;4\n"
    assert recut("cat", "in", "--no-header").stdout == b'k;v\n1;2\n"k";"v"\n3;4\n'
    recut.write("in/4.csv", "k,v\n5,6\n")
    assert b"separator" in recut("cat", "in", status=2).stderr
    assert recut("cat", "in", "--as", "excel").stdout == b"\xef\xbb\xbfk,v\r\n1,2\r\n3,4\r\n5,6\r\n"
    recut.write("in/5.csv", "v,k\n8,7\n")
    assert (
        b"in/5.csv: its header differs from that of in/1.csv"
        in recut("cat", "in", "--as", "csv", status=2).stderr
    )
    assert json_lines(recut("cat", "in", "--as", "json").stdout)[-1] == {"k": "7", "v": "8"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--as", "yaml"], b"line, raw"),
        (["--as", "csv"], b"--sep"),
        (["--as", "raw", "--join", ""], b"--join"),
        (["--as", "nul", "--with", "line"], b"--with"),
        (["--with", "line,"], b"offset"),
        (["--with", "line,line"], b"twice"),
    ],
)
def test_options_that_do_not_fit_are_refused(recut, arguments, cause):
    assert cause in recut("cat", *arguments, status=2).stderr
