"""Headers, widths and quotes: the right result, or a stop whose advice gives it."""

import csv
import io
import json
import random

import pytest
from configs import every_config

# A table is written with commas and line ends, and then put in each framing.
FRAMINGS = {
    "csv": (["--csv"], "\n"),
    "lines": (["--sep", ",", "--header"], "\n"),
    "delimited": (["-d", r"|-|\n", "--sep", ",", "--header"], "|-|\n"),
    "csv-delimited": (["--csv", "--record-delimiter", r"|-|\n"], "|-|\n"),
}
every_framing = pytest.mark.parametrize(("framing", "row_end"), FRAMINGS.values(), ids=FRAMINGS.keys())


def rows_of(recut, *args, stdin=b""):
    return list(map(json.loads, recut("cat", "--as", "json", *args, stdin=stdin).stdout.splitlines()))


@every_framing
@pytest.mark.parametrize("title", ["Sales\n", "Sales\r\nMay 2024\r\n\r\n", "Sales,\n,\n", "\ufeffSales\n"])
def test_titles_are_skipped_with_a_note(recut, framing, row_end, title):
    recut.write("in", title + "id,n\n1,5\n2,6\n".replace("\n", row_end))
    assert rows_of(recut, *framing, "in") == [{"id": "1", "n": "5"}, {"id": "2", "n": "6"}]
    assert recut.codes("count", *framing, "in") == ["title"]
    assert recut.codes("count", *framing, "--skip", title.count("\n"), "in") == []
    assert recut("check", *framing, "in").stdout.startswith(b"note: ")
    recut("split", *framing, "--records", 1, "in", "-o", "parts")
    assert recut.read("parts/" + recut.names("parts")[-1]).decode().endswith(f"id,n{row_end}2,6{row_end}")


AB = [{"a": "1", "b": "2"}]
SPLIT_AB = [["1", "2"], ["3", "4"]]
ROW_NAMES = [{"": "x", "a": "1", "b": "2"}, {"": "y", "a": "3", "b": "4"}]
SWALLOWED = 'id\tt\n1\t"Home\n2\tThe 12"\n'


@pytest.mark.parametrize(
    ("text", "code", "advice", "rows"),
    [
        ("1,2\n3,4\n", "header", ["--no-header"], SPLIT_AB),
        ("1,2\n3,4\n", "header", ["--header"], [{"1": "3", "2": "4"}]),
        ("Sales\n\n1,a\n3,b\n", "title", ["--skip 2", "--no-header"], [["1", "a"], ["3", "b"]]),
        ("Sales\n\nn\n1\n2\n", "title", ["--skip 2"], [{"n": "1"}, {"n": "2"}]),
        ("Staff\n\nname\nAnn\nBo\n", "title", ["--skip 2"], [{"name": "Ann"}, {"name": "Bo"}]),
        ("Staff\nwho,where\nAnn,Faro\n", "title", ["--skip 1"], [{"who": "Ann", "where": "Faro"}]),
        ("id,,\n1,2,3\n", "title", ["--header"], [{"id": "1", "": "2", "_2": "3"}]),
        ("Sales, May, 2024\na,b\n1,2\n", "title", ["--skip 1"], AB),
        ("Sales, May\n\na,b\n1,2\n", "title", ["--skip 2"], AB),
        ("# today, by Bo\na,b\n1,2\n", "title", ["--skip 1"], AB),
        ("# today\na,b\n# first\n1,2\n", "comments", ["--comment '#'"], AB),
        ("# today\nid\n1\n", "comments", ["--comment '#'"], [{"id": "1"}]),
        ("##x\n" * 200 + "#a,b\n1,2\n", "comments", ["--comment '##'"], [{"#a": "1", "b": "2"}]),
        ('"a","b"\n"x",1,2\n"y",3,4\n', "row-names", ["--row-names"], ROW_NAMES),
        ('"a"\n"x",1\n"y",3\n', "title", ["--row-names"], [{"": "x", "a": "1"}, {"": "y", "a": "3"}]),
        ("a,b\n1,2\n3,4,5,6\n7,8,9\n", "header", ["--columns 2"], AB),
        (SWALLOWED, "quote", ["--quote ''"], [{"id": "1", "t": '"Home'}, {"id": "2", "t": 'The 12"'}]),
        (SWALLOWED, "quote", ["--quote '\"'"], [{"id": "1", "t": "Home\n2\tThe 12"}]),
    ],
)
def test_a_stop_names_the_options_that_read_the_file(recut, text, code, advice, rows):
    recut.write("in.csv", text)
    for verb in ["count"], ["cat", "--rejects", "bad"], ["index"]:
        assert recut.codes(*verb, "in.csv", status=2) == [code]
    message = recut("count", "in.csv", status=2).stderr.decode()
    assert all(words in message for words in advice), message
    flags = [word.strip("'") for words in advice for word in words.split()]
    assert rows_of(recut, *flags, "--rejects", "bad", "in.csv") == rows


@every_framing
def test_row_names_are_a_column_without_a_name(recut, framing, row_end):
    recut.write("in", "a,b\nx,1,2\ny,3,4\n".replace("\n", row_end))
    assert recut.codes("count", *framing, "in", status=2) == ["row-names"]
    options = [*framing, "--row-names"]
    assert rows_of(recut, *options, "in") == ROW_NAMES
    assert recut("cat", *options, "--fields", "b,1", "in").stdout == b"b,\n2,x\n4,y\n"
    recut("split", *options, "--records", 1, "in", "-o", "parts")
    assert rows_of(recut, *options, "parts") == ROW_NAMES


def test_row_names_leave_a_full_header_alone(recut):
    assert rows_of(recut, "--csv", "--row-names", stdin=",a,b\nx,1,2\ny,3,4\n") == ROW_NAMES


USERS_OF_FIELDS = [
    ["cat", "--fields", "n"],
    ["cat", "--as", "csv"],
    ["cat", "--as", "json"],
    ["grep", "--key", "n", "."],
    ["sort", "--key", "2"],
    ["count", "--by", "n"],
    ["run", "--as", "tsv", "--map", "cat"],
]


@every_framing
@pytest.mark.parametrize("verb", USERS_OF_FIELDS, ids=" ".join)
@pytest.mark.parametrize(
    ("row", "code"), [("2,x,6", "row-width"), ("2,6,", "row-width"), ("\ufeffid, n", "header-repeated")]
)
def test_a_row_that_does_not_fit_is_bad_where_fields_are_used(recut, framing, row_end, verb, row, code):
    before, after = ("id,n\n1,5\n".replace("\n", row_end), "3,7\n".replace("\n", row_end))
    recut.write("in", before + row + row_end + after)
    options = [*verb, *framing, "-j", 3, "--split-size", 7]
    assert recut.codes(*options, "in", status=2) == [code]
    assert recut(*options, "--rejects", "bad", "in").stdout == recut(*options, stdin=before + after).stdout
    assert json.loads(recut.read("bad"))["text"] == row


@pytest.mark.parametrize("verb", [["cat"], ["grep", "."], ["sort"]], ids=" ".join)
def test_whole_rows_pass_as_they_are(recut, verb):
    text = b"id,n\n1,5\n2,x,6\n3,7\nid,n\n"
    done = recut(*verb, "--csv", stdin=text)
    assert (done.stdout, done.stderr) == (text, b"")


def test_check_lists_a_repeated_header(recut):
    assert b"3 records, 1 bad record" in recut("check", "--csv", stdin="n\n1\n2\nn\n3\n", status=1).stdout


@pytest.mark.parametrize("text", ["word\nwork\nword\n", "0,1\n0,1\n1,0\n"])
def test_a_row_may_equal_names_that_could_be_values(recut, text):
    assert len(rows_of(recut, "--csv", stdin=text)) == 2


@every_framing
def test_a_separator_that_ends_most_rows_starts_no_field(recut, framing, row_end):
    text = "a,b\n1,2,\n3,,\n4,5,\n6,7\n8,\n".replace("\n", row_end)
    done = recut("cat", *framing, "--as", "csv", stdin=text)
    assert (done.stdout, done.stderr) == (b"a,b\n1,2\n3,\n4,5\n6,7\n8,\n", b"")


@every_framing
def test_names_lose_the_spaces_around_them(recut, framing, row_end):
    text = " id , full name  \n1, Ana\n".replace("\n", row_end)
    assert rows_of(recut, *framing, stdin=text) == [{"id": "1", "full name": " Ana"}]


def test_quoted_names_keep_them(recut):
    assert list(rows_of(recut, "--csv", stdin='" a", " b" ,c\n1,2,3\n')[0]) == [" a", " b", "c"]


@pytest.mark.parametrize("typed", ['"big" box', '"a""b" c', '"say "hi" now"', '""x', ' "a"b'])
def test_quotes_that_text_follows_stay(recut, typed):
    assert rows_of(recut, "--csv", stdin=f"id,t\n1,{typed}\n") == [{"id": "1", "t": typed}]


def as_spark_writes(value):
    escaped = value.replace("\\", "\\\\").replace('"', '\\"')
    return f'"{escaped}"' if set(value) & set('",\n') else value


@every_config
def test_backslashes_before_quotes_are_found_in_the_head(recut, config):
    draw = random.Random(1)
    values = ['say "hi"'] + ["".join(draw.choices('ab \\",\n', k=draw.randrange(90))) for _ in range(400)]
    text = "id,t\n" + "".join(f"{i},{as_spark_writes(value)}\n" for i, value in enumerate(values))
    done = recut("cat", "--csv", "--as", "csv", *config, stdin=text)
    assert [row[1] for row in csv.reader(io.StringIO(done.stdout.decode(), newline=""))] == ["t", *values]
    assert done.stderr == b""


@pytest.mark.parametrize("value", ['say "hi"', '5"', '"', 'a "b", c'])
def test_past_the_head_they_name_their_option(recut, value):
    recut.write("in.csv", "id,t\n" + "1,x\n" * 20_000 + f'2,{as_spark_writes(value)}\n3,"y"\n')
    assert b"--quote-escape '\\'" in recut("count", "in.csv", status=2).stderr
    assert rows_of(recut, "--quote-escape", "\\", "--range", 20_001, "in.csv") == [{"id": "2", "t": value}]


def test_so_does_a_row_that_an_escaped_quote_makes_wide(recut):
    value = 'size 5", large'
    recut.write("in.csv", "id,t\n" + "1,x\n" * 20_000 + f"2,{as_spark_writes(value)}\n")
    assert b"--quote-escape '\\'" in recut("cat", "--fields", "t", "in.csv", status=2).stderr
    assert rows_of(recut, "--quote-escape", "\\", "--range", 20_001, "in.csv") == [{"id": "2", "t": value}]


def test_a_dump_keeps_a_lone_cr_and_has_nulls(recut):
    dump = ["--csv", "--no-header", "--sep", r"\t"]
    assert rows_of(recut, *dump, "--unescape", stdin="1\ta\rb\r\n2\t\\N\n") == [["1", "a\rb"], ["2", None]]
    assert rows_of(recut, *dump, "--escape", "\\", stdin="\\N\t\\New\t\\\\N\n") == [[None, "New", "\\N"]]


@pytest.mark.parametrize("framing", [["--header"], ["--csv"]], ids=" ".join)
@pytest.mark.parametrize("end", ["|-|", "|-|\r\n", "|-|\n  \n", ""])
def test_an_editor_may_change_the_end_of_an_export(recut, framing, end):
    done = recut(
        "cat",
        "--record-delimiter",
        r"|-|\n",
        "--sep",
        "|",
        *framing,
        "--as",
        "csv",
        stdin="a|b|-|\n1|2" + end,
    )
    assert (done.stdout, done.stderr) == (b"a,b\n1,2\n", b"")


def test_empty_values_of_one_column_can_be_kept(recut):
    text = "a\n1\n\n3\n"
    message = recut("count", "--csv", stdin=text).stderr
    assert b"--lines 1" in message
    assert b"--skip 1" in message
    assert rows_of(recut, "--lines", 1, "--skip", 1, stdin=text) == ["1", "", "3"]


@pytest.mark.parametrize("form", [["--as", "csv"], ["--fields", "n"]], ids=" ".join)
def test_an_index_serves_fields_but_not_where_rows_are_set_aside(recut, form):
    recut.write("in.csv", "id,n\n0,x,0\n" + "".join(f"{n},{n}\n" for n in range(1, 999)))
    recut("index", "--split-size", "1K", "in.csv")
    assert recut("cat", *form, "--range", 900, "in.csv").stdout.endswith(b"899\n")
    assert recut("cat", *form, "--range", 900, "--rejects", "bad", "in.csv").stdout.endswith(b"900\n")


@pytest.mark.parametrize("row_end", ["\n", "|-|\n"])
def test_quoted_names_ask_for_csv(recut, row_end):
    recut.write("in", f'"a";"b"{row_end}"1";"x"{row_end}')
    options = ["--record-delimiter", row_end, "--sep", ";", "--header", "in"]
    assert recut.codes("count", *options, status=2) == ["quote"]
    assert rows_of(recut, "--csv", *options) == [{"a": "1", "b": "x"}]
    assert rows_of(recut, "--csv", "--quote", "", *options) == [{'"a"': '"1"', '"b"': '"x"'}]


@pytest.mark.parametrize("ending", [r"|-|\r", r"|-|  \n", r"|-|\t\r\n"])
@pytest.mark.parametrize("last", ["", "c|-|"])
def test_a_delimiter_with_another_line_end_stops_the_run(recut, ending, last):
    recut.write("in", f"a{ending}b{ending}{last}".encode().decode("unicode_escape"))
    assert recut.codes("count", "-d", r"|-|\n", "in", status=2) == ["unmatched"]
    assert recut("cat", "-d", ending, "--as", "line", "in").stdout.startswith(b"a\nb\n")
    assert recut("count", "-d", r"|-|\n", "--exact", "in").stdout == b"1\n"


def test_a_file_without_the_delimiter_does_not_pass_for_a_header(recut):
    table = ("--sep", "|", "--header")
    for delimiter in ("|-|", r"|-|\n"):
        assert recut.codes("count", "-d", delimiter, *table, stdin="id|a~~1|x~~", status=2) == ["unmatched"]
        assert recut("count", "-d", delimiter, *table, stdin="id|a|-|").stdout == b"0\n"
    assert recut("count", "-d", r"\n", *table, stdin="id|a").stdout == b"0\n"


def test_a_header_of_too_many_names_stops_only_what_uses_them(recut):
    most = 1 << 22
    recut.write("in.csv", "id,n" + "," * (most - 1) + "\n1,5\n")
    for use in ["cat", "--as", "json"], ["cat", "--fields", "n"], ["sort", "--key", "n"]:
        assert recut.codes(*use, "in.csv", status=2) == ["too-many-columns"]
    assert recut("count", "in.csv").stdout == b"1\n"
    assert rows_of(recut, "--skip", 1, "--no-header", "--fields", 2, "in.csv") == [{"2": "5"}]


def test_a_tsv_row_with_every_field_quoted_swallows_nothing(recut):
    value = "x\n2\ty\n3\tz"
    recut.write("quoted.tsv", f'"id"\t"t"\n"1"\t"{value}"\n')
    assert rows_of(recut, "quoted.tsv") == [{"id": "1", "t": value}]
    recut.write("stray.tsv", f'id\tt\n1\t"{value}"\n')
    assert recut.codes("count", "stray.tsv", status=2) == ["quote"]
