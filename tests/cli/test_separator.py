"""Reading and `inspect` share one judge of the separator, and reading stops unless it is sure."""

import csv
import io
import json
import re
import shlex

import pytest

VALUES = {
    "decimal commas": [["id", "price"], ["1", "1,5"], ["2", "2,25"], ["3", "3,0"]],
    "names with commas": [["n", "name"], ["1", "Lee, Ann"], ["2", "Roe, Bo"], ["3", "Kim, Cy"]],
    "lists": [["n", "bars", "marks"], ["1", "a|b", "c;d"], ["2", "e|f", "g;h"], ["3", "i|j", "k;l"]],
    "an empty column": [["n", "gap", "m"], ["1", "", "2"], ["3", "", "4"]],
    "prices": [["n", "price"], ["1", "$5"], ["2", "$6"], ["3", "$7"]],
    "scopes": [["n", "call"], ["1", "a::b::c"], ["2", "d::e::f"], ["3", "g::h::i"]],
    "another in a name": [["n", "size (cm; mm)"], ["1", "2"], ["3", "4"]],
    "lines": [["n", "text"], ["1", "a;b\nc;d\ne;f"], ["2", "g|h\ni|j"]],
    "only a header": [["id", "name"]],
}


def written(rows, sep=",", end="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=sep, lineterminator=end).writerows(rows)
    return text.getvalue()


def rows_read(recut, *flags):
    done = recut("cat", *flags, "--as", "json")
    assert done.stderr == b""
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    return [list(row.values()) if isinstance(row, dict) else row for row in rows]


def inspection(recut, name):
    return json.loads(recut("inspect", "--as", "json", name).stdout)


def assert_both_give(recut, name, rows, *flags):
    assert rows_read(recut, name, *flags) == rows
    assert rows_read(recut, *shlex.split(inspection(recut, name)["command"])[2:], *flags) == rows


@pytest.mark.parametrize("sep", [",", ";", "\t", "|", "\x01"], ids=ascii)
@pytest.mark.parametrize("values", VALUES)
def test_a_tidy_table(recut, values, sep):
    recut.write("in.csv", written(VALUES[values], sep, "\r\n"))
    assert_both_give(recut, "in.csv", VALUES[values][1:])
    assert inspection(recut, "in.csv")["options"]["sep"] == {"\t": r"\t", "\x01": r"\x01"}.get(sep, sep)


@pytest.mark.parametrize(
    ("name", "sep", "column"),
    [
        ("in.csv", ",", ["name", "Lee, Ann", "Roe, Bo"]),
        ("in.csv", ",", ["last, first", "Lee, Ann", "Roe, Bo"]),
        ("in.csv", ",", ["genres", "Drama|War", "Comedy", "Crime|Drama|War"]),
        ("in.csv", ",", ["weight (kg; net)", "5", "6", "7"]),
        ("in.csv", ",", ["full name", "Ana Silva", "Bo Chen", "Cy Roe"]),
        ("in.csv", ",", ["date of birth", "12 Jan 1990", "3 May 1985", "9 Jun 2001"]),
        ("in.csv", ",", ["HH:mm:ss", "15:02:37", "16:10:00", "17:45:59"]),
        ("in.csv", ",", ["call", "a::b", "c::d", "e::f"]),
        ("in.csv", ",", ["colour", "#fff", "#000", "#abc"]),
        ("in.csv", ";", ["price", "1,5", "2", "1.003,25"]),
        ("in.tsv", "\t", ["name", "Lee, Ann", "Roe, Bo"]),
    ],
)
def test_one_column(recut, name, sep, column):
    rows = [[value] for value in column]
    recut.write(name, written(rows, sep))
    assert_both_give(recut, name, rows[1:])


@pytest.mark.parametrize(
    ("content", "rows"),
    [
        ("1,5;2,5;x\n3,5;4,5;y\n", [["1,5", "2,5", "x"], ["3,5", "4,5", "y"]]),
        ("Lee, Ann;1\nRoe, Bo;2\n", [["Lee, Ann", "1"], ["Roe, Bo", "2"]]),
        ("1\t5,6,7\n2\t8,9,0\n", [["1", "5,6,7"], ["2", "8,9,0"]]),
        ('1,"a;b;c"\n2,"d;e;f"\n', [["1", "a;b;c"], ["2", "d;e;f"]]),
        ("1,$5\n2,$6\n", [["1", "$5"], ["2", "$6"]]),
        ("1||5|6\n2||7|8\n", [["1", "", "5", "6"], ["2", "", "7", "8"]]),
        (
            "1\x01a\x02b\x02c\x02d\n2\x01e\x02f\x02g\x02h\n",
            [["1", "a\x02b\x02c\x02d"], ["2", "e\x02f\x02g\x02h"]],
        ),
    ],
)
def test_two_fit_but_one_is_part_of_the_values(recut, content, rows):
    recut.write("in.csv", content)
    assert_both_give(recut, "in.csv", rows, "--no-header")
    assert inspection(recut, "in.csv")["sure"]


@pytest.mark.parametrize(
    ("content", "readings"),
    [
        ("a,b;c\nd,e;f\n", [[["d", "e;f"]], [["d,e", "f"]]]),
        ("a|b;c\nd|e;f\n", [[["d|e", "f"]], [["d", "e;f"]]]),
        ("a||b||c\nd||e||f\n", [[["d", "e", "f"]], [["d||e||f"]]]),
        ("a~@~b\nc~@~d\n", [[["c", "d"]], [["c~@~d"]]]),
        ("a b c d\n1 2 3 4\n5 6 7 8\n", [[list("1234"), list("5678")], [["1 2 3 4"], ["5 6 7 8"]]]),
    ],
)
def test_it_stops_and_each_choice_that_it_names_works(recut, content, readings):
    recut.write("in.csv", content)
    assert recut.codes("count", "in.csv", status=2) == ["separator"]
    named = re.findall(r"--sep ('[^']+'|\S+)", recut("count", "in.csv", status=2).stderr.decode())
    seps = [shlex.split(word)[0] for word in named]
    outputs = [recut("cat", "in.csv", "--sep", sep, "--as", "json").stdout.splitlines() for sep in seps]
    assert [[list(json.loads(line).values()) for line in lines] for lines in outputs] == readings
    assert inspection(recut, "in.csv")["options"]["sep"] == seps[0]


def test_inspect_is_unsure_of_a_tie_and_lists_the_rival(recut):
    recut.write("in.csv", "id,x;y\n1,a;b\n2,c;d\n")
    found = inspection(recut, "in.csv")
    assert (found["sure"], found["options"]["sep"], found["candidates"][0]["options"]["sep"]) == (
        False,
        ",",
        ";",
    )


@pytest.mark.parametrize(
    "above", ["Sales, north\n\n", "Sales | 2024\nby Bo\n", "# a, b, c\n# d, e, f\n# g, h, i\n# j, k, l\n"]
)
def test_what_stands_above_the_header_does_not_choose(recut, above):
    recut.write("in.csv", above + "id;price\n1;1,5\n2;2,5\n")
    assert recut("cat", "in.csv", "--fields", "price", "--as", "tsv").stdout == b"price\n1,5\n2,5\n"
    assert inspection(recut, "in.csv")["options"]["sep"] == ";"


def test_a_title_above_two_numbers_is_not_taken_for_one_column(recut):
    assert b"--sep" in recut("count", "--csv", stdin="Sales\n1,2\n3,4\n", status=2).stderr


def test_a_tsv_name_gives_way_only_to_a_clear_separator(recut):
    recut.write("in.tsv", "id,n\n1,2\n")
    assert_both_give(recut, "in.tsv", [["1", "2"]])
    recut.write("in.tsv", "id,x,y\tn\n1,2,3\t4\n")
    assert_both_give(recut, "in.tsv", [["1,2,3", "4"]])


def test_rows_with_an_ending_of_their_own(recut):
    recut.write("in", "id;note|-|\n1;a\nb,c|-|\n2;d|-|\n")
    assert rows_read(recut, "--csv", "--record-delimiter", r"|-|\n", "in") == [["1", "a\nb,c"], ["2", "d"]]
