"""Headers, comments and fixed lengths in every verb, and what is said about tables that may be misread."""

import contextlib
import json
import os

import pytest
from configs import every_config

EXPORT = ["-d", r"|-|\n", "--sep", "|", "--header"]
HEADER = "id|city|-|\n"
RECORDS = ['2|"Faro\nsouth|-|\n', "1|Lisbon|-|\n", "3|Lisbon|-|\n"]
TABLE = HEADER + "".join(RECORDS)
VERBS = [
    ["count"],
    ["cat"],
    ["grep", "."],
    ["sort"],
    ["check"],
    ["index"],
    ["split", "--parts", "1", "-o", "parts"],
    ["run", "--map", "cat"],
]
every_verb = pytest.mark.parametrize("verb", VERBS, ids=lambda verb: verb[0])


def said(done):
    """check lists its notes with its findings."""
    return (done.stdout + done.stderr).decode(errors="replace")


@every_config
@pytest.mark.parametrize(
    ("args", "printed"),
    [
        (["count"], "3\n"),
        (["count", "--by", "city"], '"Faro\\nsouth\t1\nLisbon\t2\n'),
        (["cat", "--range", "2"], HEADER + RECORDS[1]),
        (["cat", "--as", "csv"], 'id,city\n2,"""Faro\nsouth"\n1,Lisbon\n3,Lisbon\n'),
        (["grep", "^3|city", "--as", "json"], '{"id":"3","city":"Lisbon"}\n'),
        (["sort", "--key", "id"], HEADER + RECORDS[1] + RECORDS[0] + RECORDS[2]),
        (["check"], "3 records, 0 bad records, 0 wrong field counts, 0 warnings\n"),
        (["run", "--as", "raw", "--reducers", "0", "--quiet"], TABLE),
    ],
)
def test_a_header_under_a_separator(recut, args, printed, config):
    recut.write("in", TABLE)
    done = recut(*args, *EXPORT, *config, "in")
    assert (done.stdout.decode(), done.stderr) == (printed, b"")


def test_each_part_has_the_header_and_several_files_print_it_once(recut):
    recut.write("in.dat", TABLE)
    recut("split", *EXPORT, "--records", "2", "in.dat", "-o", "parts")
    assert recut.read("parts/part-00001.dat").decode() == HEADER + RECORDS[2]
    assert recut("cat", *EXPORT, "parts").stdout.decode() == TABLE


def test_an_index_knows_whether_it_passed_a_header(recut):
    recut.write("in", "n|m\n" + "".join(f"{n}|x\n" for n in range(1, 1000)))
    recut("index", "--sep", "|", "--header", "--split-size", "1K", "in")
    done = recut("cat", "--sep", "|", "--header", "--range", "900", "in")
    assert (done.stdout, done.stderr) == (b"n|m\n900|x\n", b"")
    assert recut("cat", "--sep", "|", "--range", "900", "in").stdout == b"899|x\n"


def test_a_header_is_found_above_long_records_and_comments(recut):
    long = "x" * 200_000
    done = recut("cat", "--sep", "|", "--header", "--as", "json", stdin=f"a|{long}\n{long}|2|\n")
    assert json.loads(done.stdout) == {"a": long, long: "2"}
    comments = '# one, "two\n\n' * 20_000 + f"#{long}\n"
    done = recut("cat", "--csv", "--comment", "#", "--as", "json", stdin=comments + "a;b\n1,5;2\n")
    assert (done.stdout, done.stderr) == (b'{"a":"1,5","b":"2"}\n', b"")


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["--header"], "needs --sep"),
        (["--header", "--json"], "--header needs"),
        (["--header", "--csv", "--no-header"], "only one"),
        (["--comment", "#"], "--comment needs --csv"),
        (["--csv", "--comment", r"#\n"], "ends a line"),
        (["--bytes", "2", "--lines", "2"], "different framings"),
        (["--bytes", "2", "--encoding", "latin1"], "--widths"),
        (["--sep", r"\ud800"], "surrogate"),
    ],
)
def test_options_that_do_not_fit(recut, args, words):
    assert words in said(recut("count", *args, stdin="a\n", status=2))


@pytest.mark.parametrize("start", [b"\xff\xfe", b"\xfe\xff", b"a\0", b"PAR1", b"\r\n"])
def test_fixed_length_records_are_any_bytes(recut, start):
    records = [start.ljust(4, b"\0"), b"\x00\n\r\xff", b"\nab\n"]
    recut.write("in", b"".join(records))
    done = recut("cat", "--bytes", "4", "in")
    assert (done.stdout, done.stderr) == (b"".join(records), b"")
    assert recut("sort", "--bytes", "4", "in").stdout == b"".join(sorted(records))
    recut("split", "--bytes", "4", "--records", "2", "in", "in", "-o", "parts")
    parts = [recut.read(f"parts/{name}") for name in recut.names("parts") if name.startswith("part")]
    assert parts == [records[0] + records[1], records[2] + records[0], records[1] + records[2]]


def test_fixed_length_records_in_a_job(recut):
    args = ["run", "--bytes", "2", "--as", "raw"]
    assert recut(*args, "--map", "fold -w 2; echo", stdin="cdab").stdout == b"ab\ncd\n"
    assert "do not end in LF" in said(recut(*args, stdin="cdab", status=2))


@pytest.mark.parametrize(
    ("typed", "sep"),
    [
        (r"\001", b"\1"),
        (r"\u0001", b"\1"),
        (r"\376", b"\xfe"),
        (r"\u00fE", "þ".encode()),
        (r"\ud83d\ude00", "😀".encode()),
        (r"\0011", b"\0011"),
        (r"\01", b"\x001"),
        (r"\400", rb"\400"),
        (r"\u01", rb"\u01"),
        (r"\\001", rb"\001"),
    ],
)
def test_escapes_in_a_separator(recut, typed, sep):
    done = recut("cat", "--sep", typed, "--as", "csv", stdin=b"a" + sep + b"b\n")
    assert (done.stdout, done.stderr) == (b"a,b\n", b"")


@every_verb
@pytest.mark.parametrize("framing", [["--csv"], ["--lines", "1"], ["-d", r"\n"]], ids=lambda args: args[0])
def test_a_separator_that_never_occurs(recut, verb, framing):
    recut.write("in", "a|b\nc|d\n")
    assert said(recut(*verb, *framing, "--sep", ";", "in")).count("';' never occurs") == 1


@every_config
def test_a_separator_that_occurs_late(recut, config):
    assert recut("count", "--sep", ";", *config, stdin="a\n" * 500 + "b;c\n" + "a\n" * 500).stderr == b""


def test_a_tsv_file_with_another_separator(recut):
    recut.write("table.tsv", "id;name\n1;Ana\n")
    assert recut("cat", "--as", "json", "table.tsv").stdout == b'{"id":"1","name":"Ana"}\n'
    recut.write("names.tsv", "name\nLee, Ann\nRoe, Bo\n")
    assert recut("count", "names.tsv").stderr == b""


@every_config
def test_swallowed_rows_stop_a_check_and_empty_lines_draw_a_note(recut, config):
    rows = "id\tt\ty\n" + "0\tplain\t1989\n" * 50
    recut.write("in.tsv", rows + '1\t"Home\t1990\n2\tPlain\t1991\n3\tThe 12"\t1992\n' * 3)
    assert "in.tsv: line 52" in said(recut("check", *config, "in.tsv", status=2))
    assert recut("count", "--quote", "", "in.tsv").stdout == b"59\n"
    recut.write("in.tsv", rows + '1\t"Home" alone\t1990\n')
    assert said(recut("check", *config, "in.tsv")).startswith("51 records")
    recut.write("in.csv", "a\n1\n\n3\n")
    assert "note: in.csv: dropped 1 empty line" in said(recut("check", *config, "in.csv"))


@pytest.mark.parametrize("options", [["--csv"], ["--sep", ",", "--header"]], ids=lambda args: args[0])
def test_rows_that_end_in_a_separator_are_ordinary(recut, options):
    table = "id,n\r\n1,a,\r\n2,,\r\n"
    done = recut("cat", *options, "--as", "json", stdin=table)
    assert (done.stdout, done.stderr) == (b'{"id":"1","n":"a"}\n{"id":"2","n":""}\n', b"")
    assert said(recut("check", *options, stdin=table)).startswith("2 records")


WIDE_ENCODINGS = ["utf-16le", "utf-16be", "utf-32le", "utf-32be"]


@pytest.mark.parametrize("encoding", WIDE_ENCODINGS)
@pytest.mark.parametrize(
    ("framing", "text"),
    [
        ("--lines=1", "Съешь ещё этих булок\nда выпей чаю\n"),
        ("-d;", "a;b;"),
        ("--csv", "姓名,城市\n王一,上海\n李四,北京\n"),
        ("--json", '[{"a":"😀"}]'),
        ("--json-values", '{"a":1}\n'),
        ("--start=^a", "a\n b\n"),
        ("--xml=r", "<d><r/></d>"),
        ("--fastq", "@a\nA\n+\nI\n"),
        ("--fasta", ">a\nA\n"),
    ],
)
def test_wide_text_without_a_mark_in_every_framing(recut, framing, text, encoding):
    assert f"--encoding {encoding}" in said(recut("count", framing, stdin=text.encode(encoding), status=2))
    assert recut("count", framing, "--encoding", encoding, stdin=text.encode(encoding)).stderr == b""


@every_verb
def test_wide_text_without_a_mark_in_every_verb(recut, verb):
    recut.write("in", "one\ntwo\n".encode("utf-16le"))
    assert recut.codes(*verb, "in", status=2) == ["encoding"]


@pytest.mark.parametrize(
    ("args", "text"),
    [
        (["-d", r"\0"], b"a\0b\0c\0"),
        (["--sep", r"\0"], b"a\0b\0c\n"),
        (["--encoding", "utf-8"], b"a\0b\0c\0"),
        ([], "Zoë Meier\0Köln am Rhein\0.\n".encode("latin-1") * 3),
        ([], b"one stray\0 and another\0 in a log\n"),
        ([], b"a hole\n" + bytes(64) + b"in a log\n"),
        ([], b"".join(b"./file-%d\0" % (n * n) for n in range(200))),
    ],
)
def test_other_nuls_are_not_taken_for_wide_text(recut, args, text):
    assert recut("count", *args, stdin=text).stderr == b""


def test_unicode_syntax_in_every_pattern(recut):
    text = "北京\n  Lisbon\n上海\n"
    assert recut("count", "--start", r"^\p{Han}", stdin=text).stdout == b"2\n"
    assert recut("count", "--by", r"~^\X", stdin="é1\né2\n").stdout.decode() == "é\t2\n"
    both = b"caf\xe9\n" + "café\n".encode()
    assert recut("grep", r"\x{e9}", stdin=both + "長\n".encode()).stdout == both


@every_config
def test_check_notes_unequal_widths(recut, config):
    text = "a|b|-|\n" * 100 + "1|2|3|-|\n" * 2
    args = ["check", "-d", r"|-|\n", "--sep", "|", *config]
    note, totals = said(recut(*args, stdin=text)).splitlines()
    assert note.startswith("note: standard input: 2 records do not have the 2 fields")
    assert "first at line 101 (byte 700); --columns 2" in note
    assert totals == "102 records, 0 bad records, 0 warnings"
    assert "note" not in said(recut(*args, "--header", stdin=text, status=1))


@every_config
def test_check_names_the_encoding_once(recut, config):
    recut.write("in", ("1|ok\n2\n" + "3|東\n" * 500 + "4\n").encode("gbk"))
    args = ["check", "--sep", "|", "--columns", "2", *config, "in"]
    lines = said(recut(*args, status=1)).splitlines()
    assert [int(line.split()[2]) for line in lines[:-3]] == [*range(2, 23), 503]
    assert lines[-3].startswith(
        "note: in: the text at line 3 (byte 7) is not UTF-8; name the encoding with --encoding"
    )
    assert "480 more problems" in lines[-2]
    assert lines[-1] == "503 records, 0 bad records, 502 wrong field counts, 0 warnings"
    assert len(said(recut(*args, "--encoding", "gbk", status=1)).splitlines()) == 3


@every_config
def test_check_names_the_encoding_once_for_json(recut, config):
    recut.write("in.jsonl", ('{"a":"café"}\n' * 500).encode("latin1"))
    report = said(recut("check", *config, "--rejects", "bad", "in.jsonl", status=1))
    assert report.count("--encoding") == 1
    assert len(report.splitlines()) < 30
    assert f" {len(recut.read('bad').splitlines())} bad record" in report


@pytest.mark.parametrize(
    ("args", "text", "noted"),
    [
        (["--csv"], b"caf\xe9\n1\n", True),
        ([], b"caf\xe9\n", True),
        (["--sep", r"\376"], "é".encode() + b"\xfeb\n", False),
        (["-d", r"\377"], b"a\xffb\xff", False),
        (["--bytes", "2"], b"\xe9\xe9", False),
        (["--json"], '["é", "é'.encode()[:-1], False),
    ],
)
def test_which_bytes_should_be_utf8(recut, args, text, noted):
    report = said(recut("check", *args, stdin=text, status=1 if "--json" in args else 0))
    assert ("is not UTF-8" in report) == noted


@pytest.mark.parametrize("head", [[], ["--no-header"]])
def test_a_long_run_of_empty_rows_is_passed_on_before_any_value_comes(recut, head):
    rows = b"a,b,c\n" * (not head) + b",,\n" * 100_000
    with recut.start("cat", "--csv", "--quiet", "--range", 1, *head) as run:
        with contextlib.suppress(BrokenPipeError):
            os.write(run.stdin.fileno(), rows)
        assert run.wait(timeout=30) == 0
        assert run.stdout.read().endswith(b",,\n")
    done = recut("cat", "--csv", "--quiet", "--fields", 3, "--as", "tsv", *head, stdin=rows + b"1,2,3\n")
    assert done.stdout.endswith(b"\n" * 100_000 + b"3\n")
