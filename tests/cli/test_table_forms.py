"""The forms tsv and verbatim, --with in every form, and what is said of rows of the wrong width."""

import json

import pytest

SPLITS = [[], *(["-j", jobs, "--split-size", size] for jobs in (1, 3) for size in (1, 2, 3, 5, 8, 13))]

WHOLE_FILES = [
    (["--lines", "2"], "a\r\nb\r\n\nc\rd\ne"),
    (["-d", "|\\n"], "a|\r\n\nb|\nc"),
    (["--csv"], '\ufeffsep=;\r\na;b\r\n1;"x\n"\r\n\r\n\n2;y\n\n3;z\r\n\r\n'),
    (["--start", "^From "], "From a\r\n\r\nx\r\n\r\n\r\nFrom b\n\n"),
    (["--start", "^$"], "\na\n\n\nb\n"),
    (["--json-values"], '{"a": 1}\r\n\r\n  [2] 3\n\n'),
    (["--fastq"], "@a\r\nA\r\n+\r\nI\r\n\r\n\n@b\nC\n+\nI\n\n"),
    (["--fasta"], ">a\nA\n\n\n>b\r\nC"),
    (["--xml", "r"], "<r>1</r>\r\n\r\n<r/>\n"),
    (["--bytes", "2"], "a\n\n\nb "),
]


@pytest.mark.parametrize(("flags", "content"), WHOLE_FILES)
def test_verbatim_gives_the_file_back(recut, flags, content):
    recut.write("in", content)
    for split in SPLITS:
        assert recut("cat", *flags, *split, "--as", "verbatim", "in").stdout.decode() == content, split
        assert recut("grep", "", *flags, *split, "--as", "verbatim", stdin=content).stdout.decode() == content


def test_verbatim_in_a_job_sees_past_a_batch(recut):
    content = "1,a\r\n\r\n\r\n2,b\n\n3,c\n"
    for split in SPLITS:
        flags = ["--csv", "--no-header", "--as", "verbatim", "--reducers", 0, "--quiet", *split]
        assert recut("run", *flags, stdin=content).stdout.decode() == content, split


def test_verbatim_lets_no_two_records_run_together(recut):
    recut.write("a", "2\r\n1")
    assert recut("cat", "--as", "verbatim", "a", "a").stdout == b"2\r\n1\n2\r\n1"
    assert recut("sort", "--as", "verbatim", "a").stdout == b"1\n2\r\n"
    assert recut("cat", "--json", "--as", "verbatim", stdin="[1,2]").stdout.split() == [b"1", b"2"]


@pytest.mark.parametrize(
    ("flags", "given", "expected"),
    [
        ("--csv --as csv", "line,b\n1,2\n", "line,file,line,b\n2,=f,1,2\n"),
        ("--csv --as json", "line,b\n1,2\n", '{"line":2,"file":"=f","line_2":"1","b":"2"}\n'),
        ("--csv --as excel", "a\n1\n", "\ufeffline,file,a\r\n2,'=f,1\r\n"),
        ("--csv --fields b", "a,b\n1,2\n", "line,file,b\n2,=f,2\n"),
        ("--csv --as raw", "a,b\n1,2\n", "a,b\n2\t=f\n1,2\n"),
        ("--sep , --as json", "1,2\n", '{"line":1,"file":"=f","record":["1","2"]}\n'),
        ("--sep , --as tsv", "1,2\n", "1\t=f\t1\t2\n"),
        ("--lines 2 --as tsv", "a\tb\n\\\n", "line\tfile\trecord\n1\t=f\ta\\tb\\n\\\\\n"),
        ("--lines 2 --as verbatim", "a\r\nb\r\n", "1\t=f\na\r\nb\r\n"),
        ("--json --as json", '{"line": 7}', '{"line":1,"file":"=f","record":{"line":7}}\n'),
        ("--json --as csv", '{"a": 7}', 'line,file,record\n1,=f,"{""a"":7}"\n'),
    ],
)
@pytest.mark.parametrize("verb", [["cat"], ["sort"], ["grep", ""]])
def test_with_in_every_form(recut, verb, flags, given, expected):
    recut.write("=f", given)
    assert recut(*verb, *flags.split(), "--with", "line,file", "=f").stdout.decode() == expected


@pytest.mark.parametrize(
    ("form", "expected"),
    [("json", '[null,"NA","NAN",""]\n'), ("csv", ",NA,NAN,\n"), ("tsv", "\\N\tNA\tNAN\t\n")],
)
def test_null_is_the_bare_word(recut, form, expected):
    flags = ["--csv", "--no-header", "--null", "NA", "--as", form]
    assert recut("cat", *flags, stdin='NA,"NA",NAN,\n').stdout.decode() == expected


def test_a_name_in_the_header_is_never_null(recut):
    assert (
        recut("cat", "--csv", "--null", "NA", "--as", "json", stdin="NA,b\nNA,1\n").stdout
        == b'{"NA":null,"b":"1"}\n'
    )


def test_unescape_reads_what_tsv_writes(recut):
    dump = '\\N\t\\\\N\t\\n\\r\\t\\0\\b\\f\\v\\Z\\q\t"\n'
    flags = ["--csv", "--no-header", "--sep", "\\t", "--quote", "", "--unescape"]
    values = [None, "\\N", "\n\r\t\0\b\f\v\x1aq", '"']
    assert json.loads(recut("cat", *flags, "--as", "json", stdin=dump).stdout) == values
    again = recut("cat", *flags, "--as", "tsv", stdin=dump).stdout
    assert json.loads(recut("cat", *flags, "--as", "json", stdin=again).stdout) == values


@pytest.mark.parametrize("flags", [["--as", "csv"], ["--as", "json"], ["--fields", "1"]])
def test_rows_of_another_width_are_counted_whenever_fields_are_converted(recut, flags):
    for split in SPLITS:
        done = recut("cat", "--sep", "|", *flags, *split, stdin="a|b\nc|d\ne\nf\ng|h\ni|j|k\n")
        assert done.stderr.count(b"warning") == 1
        assert (
            b"3 records do not have the 2 fields of the first record, first at line 3 (byte 8)" in done.stderr
        )
    assert recut("cat", "--sep", "|", stdin="a|b\ne\n").stderr == b""


@pytest.mark.parametrize("verb", [["cat"], ["sort"], ["grep", ""], ["run", "--as", "raw", "--reducers", "0"]])
def test_columns_makes_other_widths_bad(recut, verb):
    recut.write("in.csv", "a,b\n0,0,0\n1,2\n3\n4,5\n")
    assert (
        b"line 2 (byte 4): record has 3 fields, not 2"
        in recut(*verb, "--columns", 2, "in.csv", status=2).stderr
    )
    assert recut(*verb, "--columns", 2, "--rejects", "bad", "in.csv").stdout == b"a,b\n1,2\n4,5\n"
    assert [json.loads(line)["offset"] for line in recut.read("bad").splitlines()] == [4, 14]
