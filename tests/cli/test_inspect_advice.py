"""The command that `inspect` prints gives the right values, and it is sure only where it can be."""

import json
import re
import shlex
import zipfile

import pytest

LONG = (
    "How satisfied were you, all in all, with the way in which the parcel was handed over to you at your door"
)


def inspect(recut, content, name="in"):
    recut.write(name, content)
    return json.loads(recut("inspect", "--as", "json", name).stdout)


def follow(recut, found, *flags):
    lines = recut(*shlex.split(found["command"])[1:], *flags, "--as", "json").stdout.splitlines()
    return [json.loads(line) for line in lines]


@pytest.mark.parametrize("name", ["in", "in.csv"])
@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize("ragged", ["7", "7,x", "7,x,y,z"])
def test_one_ragged_row_leaves_a_table(recut, ragged, place, name):
    rows = ["1,a,b", "2,c,d"]
    rows.insert(place, ragged)
    found = inspect(recut, "id,left,right\n" + "\n".join(rows) + "\n", name)
    assert found["options"] == {"csv": "true", "sep": ","}
    assert [row["id"] for row in follow(recut, found, "--columns", "3", "--rejects", "bad")] == ["1", "2"]


@pytest.mark.parametrize("name", ["in", "in.csv"])
@pytest.mark.parametrize(
    "header",
    [["district", "2022"], ["district", LONG], [LONG, LONG + " again"], ["district", "rate {%}; net=1"]],
)
def test_years_and_long_names_are_a_header(recut, header, name):
    found = inspect(recut, '"{}","{}"\nnorth,14.6\nsouth,3.5\n'.format(*header), name)
    assert found["sure"]
    assert follow(recut, found)[0] == dict(zip(header, ["north", "14.6"], strict=True))


@pytest.mark.parametrize(
    ("content", "flags"),
    [
        ("flag,n\n------,---\n--all,1\n--,2\n-v,3\n", ["--all", "--", "-v"]),
        ("|flag|n|\n|---|---|\n|--all|1|\n|---|2|\n", ["--all", "---"]),
        ("flag,n\n--,--\n--all,1\n-v,3\n", ["--", "--all", "-v"]),
        ("----------\nflag,n\n--all,1\n-v,3\n", ["--all", "-v"]),
        ("Flags\n-----\nflag,n\n--all,1\n-----,3\n", ["--all", "-----"]),
    ],
)
def test_dashes_drop_no_row(recut, content, flags):
    assert [row["flag"] for row in follow(recut, inspect(recut, content))] == flags


@pytest.mark.parametrize(
    ("content", "last"),
    [
        ("x  y  z\n1  2  3\n", ["1", "2", "3"]),
        ("name  qty  price\nfig  12  1.50\nlime  3  10.25\n", ["lime", "3", "10.25"]),
        (" 1 20  3\n 4  5 60\n70  8  9\n", ["70", "8", "9"]),
        (
            "city  n  note\nOslo  1  cold\nNew York  2  big and loud\n",
            ["New York", "2", "big and loud"],
        ),
    ],
)
def test_columns_between_runs_of_spaces_get_a_pattern(recut, content, last):
    found = inspect(recut, content)
    assert (found["sure"], found["options"]) == (False, {"lines": "1"})
    picking = shlex.split(re.search("--fields '.*'", found["doubt"])[0])
    assert list(follow(recut, found, *picking)[-1].values()) == last


@pytest.mark.parametrize("name", ["in", "in.csv"])
@pytest.mark.parametrize(
    "lines",
    [
        ["HH:mm", "15:02", "16:10", "9:45"],
        ["HH:mm:ss.S", "15:02:37.143"],
        ["when:what", "15:02", "16:10", "17:45"],
        ["day HH:mm", "Mon 15:02", "Tue 16:10", "Wed 17:45"],
    ],
)
def test_a_time_is_not_split(recut, lines, name):
    assert inspect(recut, "\n".join(lines) + "\n", name)["options"].get("sep") != ":"


@pytest.mark.parametrize("sep", ["\x01", "\t", ","], ids=ascii)
def test_hive_escapes_nothing(recut, sep):
    rows = [["1", r"C:\temp\new", r"\N"], ["2", "plain", "x"], ["3", r"D:\reports", "y"]]
    found = inspect(recut, "".join(sep.join(row) + "\n" for row in rows))
    assert follow(recut, found) == [[None if value == r"\N" else value for value in row] for row in rows]


@pytest.mark.parametrize("missing", ["x", r"\N"])
@pytest.mark.parametrize("path", [r"\\server\new\table", r"logs\temp\new", r"2024\reports\north"])
def test_a_path_without_a_drive_is_kept_and_doubted(recut, path, missing):
    found = inspect(recut, f"1\t{path}\t{missing}\n2\ta\tx\n3\tc\ty\n")
    assert follow(recut, found)[0][1] == path
    assert "--unescape" in found["doubt"]


def test_hive_is_known_by_its_separator_alone(recut):
    found = inspect(recut, '1\x01\\new\\\\table\x01\\N\n2\x01"a" b\x01x\n3\x01c\x01y\n')
    assert follow(recut, found)[:2] == [["1", r"\new\\table", None], ["2", '"a" b', "x"]]


def test_a_dump_is_sure_only_if_it_escapes_its_backslashes(recut):
    found = inspect(recut, "1\tC:\\\\temp\t\\N\n2\ta\\nb\tx\n3\tc\ty\n")
    assert found["sure"]
    assert follow(recut, found)[:2] == [["1", r"C:\temp", None], ["2", "a\nb", "x"]]
    assert not inspect(recut, "1\tlogs\\new\t\\N\n2\ta\tx\n3\tc\ty\n")["sure"]


@pytest.mark.parametrize(
    ("content", "rows"),
    [
        ('id,t\n1,"say \\"hi\\""\n2,C:\\tmp\\new\n', [["1", 'say "hi"'], ["2", r"C:\tmp\new"]]),
        ('id,t\n1,"big" box\n2,"a,b"\n', [["1", '"big" box'], ["2", "a,b"]]),
        (
            'id\tt\ty\n1\t"Home\t5\n2\tPlain\t6\n3\t12"\t7\n',
            [["1", '"Home', "5"], ["2", "Plain", "6"], ["3", '12"', "7"]],
        ),
        ('"a","b"\n"r1",1,2\n"r2",3,4\n', [["r1", "1", "2"], ["r2", "3", "4"]]),
        ("a,b\n1,2,\n3,4,\n", [["1", "2"], ["3", "4"]]),
        ("Title\nid|n|-|\n1|a\nb|-|\n2|c|-|\n", [["1", "a\nb"], ["2", "c"]]),
        ("1|a\nb|x|-|\n2|c|y|-|\n3|d|z|-|\n", [["1", "a\nb", "x"], ["2", "c", "y"], ["3", "d", "z"]]),
        ("sep=;\nid,x;n\n1,y;2\n3,z;4\n", [["1,y", "2"], ["3,z", "4"]]),
    ],
)
def test_the_command_reads_what_plain_csv_would_not(recut, content, rows):
    assert [
        list(row.values()) if isinstance(row, dict) else row for row in follow(recut, inspect(recut, content))
    ] == rows


def test_a_year_above_years_is_a_doubt(recut):
    found = inspect(recut, "district,2022\nNorth,2015\nSouth,1922\nEast,1999\n")
    assert "--header" in found["doubt"]
    assert inspect(recut, "West,2022\nNorth,2015\nSouth,1922\nEast,1999\n")["sure"]


def test_a_repeated_header_is_a_doubt(recut):
    found = inspect(recut, "a,b\n1,2\na,b\n3,4\n")
    assert "--rejects" in found["doubt"]
    assert [row["a"] for row in follow(recut, found, "--rejects", "bad")] == ["1", "3"]


@pytest.mark.parametrize("content", ["id,name,city\n", "id,a,b\n" + "1,2,3\n" * 9 + "1,2,3,4,5\n" * 8])
def test_a_poor_table_is_not_surely_plain_lines(recut, content):
    assert not inspect(recut, content)["sure"]


@pytest.mark.parametrize(
    "content",
    [
        '/* Notes. */\nint a;\nint b;\nchar *sql = R"(\nCREATE TABLE t (n int);\n)";\n\nint c(void);\n',
        'Some "text".\n' * 30 + "| a | b |\n| 1 | 2 |\n| 3 | 4 |\n",
    ],
    ids=["SQL in source code", "a table in a manual"],
)
def test_a_quoted_format_is_not_that_of_the_file(recut, content):
    assert "record-delimiter" not in inspect(recut, content)["options"]


@pytest.mark.parametrize(
    "marks", [("|", "|-|\n"), ("|", "~@~"), (",", "<EOR>\n"), ("\x1f", "\x1e")], ids=ascii
)
@pytest.mark.parametrize("column", range(3))
def test_a_first_row_of_several_lines_has_no_title(recut, marks, column):
    rows = [[f"fig{i}", f"lime{i}", f"plum{i}", str(7 * i)] for i in range(4)]
    rows[0][column] = "left at\nthe door"
    sep, end = marks
    assert follow(recut, inspect(recut, "".join(sep.join(row) + end for row in rows))) == rows


def test_two_separators_in_a_row_end_no_row(recut):
    rows = [["id", "a", "b", "c"]] + [[str(i), "fig\nlime", "", str(i)] for i in range(5)]
    found = inspect(recut, "".join("|~|".join(row) + "|^|\n" for row in rows))
    assert [list(row.values()) for row in follow(recut, found)] == rows[1:]


def test_one_column_of_numbers(recut):
    found = inspect(recut, "1\n2\n3\n", "in.csv")
    assert (found["sure"], follow(recut, found)) == (True, [["1"], ["2"], ["3"]])


@pytest.mark.parametrize(
    "others",
    [
        {"README.txt": "Read this first.\n" * 99},
        {"docs/readme": "Hello\n", "LICENSE": "Free\n" * 99, "guide.md": "# Guide\n" * 99},
        {"about.txt": "Hi\n", "schema.json": "{}"},
    ],
)
@pytest.mark.parametrize("name", ["data/it's.csv", "export.dat"])
def test_the_table_of_an_archive(recut, others, name):
    with zipfile.ZipFile(recut.folder / "all.zip", "w") as archive:
        for member, text in (others | {name: "id;n\n1;a\n2;b\n3;c\n"}).items():
            archive.writestr(member, text)
    found = json.loads(recut("inspect", "--as", "json", "all.zip").stdout)
    assert [row["n"] for row in follow(recut, found)] == ["a", "b", "c"]


def test_the_table_of_a_directory(recut):
    recut.write("drop/README.md", "Read this first.\n")
    recut.write("drop/part-0", "id,n\n1,a\n")
    assert follow(recut, json.loads(recut("inspect", "--as", "json", "drop").stdout)) == [
        {"id": "1", "n": "a"}
    ]


@pytest.mark.parametrize(
    "content",
    [
        json.dumps({"width": 10, "values": list(range(100))}),
        json.dumps({"source": "a.md", "modules": [{"text": "x" * 100}]}),
        json.dumps({"shapes": [{"name": "a" * 40}] * 3, "arcs": [[1, 2, 3, 4]] * 50}),
        f"<p><about>{'x' * 2000}</about><dep>{'y' * 400}</dep><dep>{'y' * 400}</dep></p>",
        "id,a,b\n1,2,3\n4,5,6\n\nkey,value\nx,1\ny,2\nz,3\n",
        ",North,,South,\nteam,won,lost,won,lost\na,1,2,3,4\nb,5,6,7,8\n",
    ],
    ids=range(6),
)
def test_it_is_unsure_where_its_records_leave_much_out(recut, content):
    assert not inspect(recut, content)["sure"]


@pytest.mark.parametrize(
    ("content", "records"),
    [
        ("Sales\n\nid;price\n1;1,5\n2;2,5\n", [{"id": "1", "price": "1,5"}, {"id": "2", "price": "2,5"}]),
        ('id,t\n1,"a \\"b\\", c"\n2,d\n', [{"id": "1", "t": 'a "b", c'}, {"id": "2", "t": "d"}]),
        ('1,"a\nb"\n2,c\n', [["1", "a\nb"], ["2", "c"]]),
        ("# by Bo\nid~@~n\n1~@~a\n2~@~b\n", [{"id": "1", "n": "a"}, {"id": "2", "n": "b"}]),
        ('{"rows": [\n{"a": 1},\n{"a": 2}]}\n', [{"a": 1}, {"a": 2}]),
        ("// by Bo\n[\n1,\n2]\n", [1, 2]),
    ],
)
def test_following_the_hint_for_a_pipe(recut, content, records):
    flags = shlex.split(recut("count", stdin=content).stderr.decode().partition("; try ")[2])
    done = recut("cat", *flags, "--as", "json", stdin=content)
    assert ([json.loads(line) for line in done.stdout.splitlines()], done.stderr) == (records, b"")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("in.json", json.dumps({"data": {"rows": [{"a": 1}] * 30_000}})),
        ("in.xml", "<w><site/>" + "<page><t/><t/></page>" * 30_000 + "</w>"),
    ],
    ids=range(2),
)
def test_following_the_hint_for_a_document(recut, name, content):
    recut.write(name, content)
    said = recut("count", name, "--max-record", "1K", status=2).stderr.decode()
    assert (
        recut("count", name, *shlex.split(said.partition("; try ")[2].splitlines()[0])).stdout == b"30000\n"
    )
