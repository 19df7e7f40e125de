"""What `inspect` prints, once pasted, gives typed columns: of logs, of directories and of statistics."""

import json
import os
import subprocess
from datetime import UTC, datetime

import pyarrow.parquet as pq
import pytest

TRACE = "\njava.io.IOException: full\n\tat a.B.c(B.java:7)"
NOON = datetime(2024, 3, 4, 12, 0, 5)
LATER = NOON.replace(microsecond=250_000)
REQUEST = '10.0.0.1 - - [04/Mar/2024:13:00:05 +0100] "GET /a?b=\\"c\\" HTTP/1.1" 304 -'
REQUESTED = {
    "client": "10.0.0.1",
    "user": None,
    "time": NOON.replace(tzinfo=UTC),
    "method": "GET",
    "path": '/a?b=\\"c\\"',
    "protocol": "HTTP/1.1",
    "status": 304,
    "bytes": None,
}
AGENT = {"referer": None, "agent": "curl/8 (x)"}


def inspect(recut, name):
    return json.loads(recut("inspect", "--as", "json", "--", name).stdout)


def table_from(recut, command):
    path = {"PATH": f"{recut.program.parent}:{os.environ['PATH']}"}
    done = subprocess.run(
        ["bash", "-c", command], cwd=recut.folder, env=path, capture_output=True, check=False
    )
    assert (done.returncode, done.stderr) == (0, b"")
    return pq.read_table(recut.folder / "table.parquet").to_pylist()


def offered_table(recut, name):
    return table_from(recut, inspect(recut, name)["other_commands"][-1])


def main_table(recut, content):
    recut.write("in", content)
    return table_from(recut, inspect(recut, "in")["command"] + " -o table.parquet")


@pytest.mark.parametrize(
    ("entry", "row"),
    [
        (REQUEST, REQUESTED),
        (REQUEST + ' "-" "curl/8 (x)"', REQUESTED | AGENT),
        (
            f'a.org:80 {REQUEST} "-" "curl/8 (x)" 0.5',
            {"host": "a.org:80"} | REQUESTED | AGENT | {"rest": 0.5},
        ),
        (
            "Mar  4 12:00:05 web sshd[71]: -1 left",
            {"time": "Mar  4 12:00:05", "host": "web", "program": "sshd", "pid": 71, "message": "-1 left"},
        ),
        (
            "2024-03-04 12:00:05,250 - ERROR [pool[1]] - no" + TRACE,
            {"time": LATER, "level": "ERROR", "thread": "pool[1]", "message": "no" + TRACE},
        ),
        (
            "04-Mar-2024 12:00:05.250 [main] WARN  info lost",
            {"time": LATER, "thread": "main", "level": "WARN", "message": "info lost"},
        ),
        ("[Mon Mar 04 12:00:05 2024] [error] gone", {"time": NOON, "level": "error", "message": "gone"}),
        ("INFO [2024-03-04 12:00:05] 2024 came", {"level": "INFO", "time": NOON, "message": "2024 came"}),
        ("2024-03-04 12:00:05 2024 came", {"time": NOON, "message": "2024 came"}),
        ("2024-03-04T13:00:05+01:00 up", {"time": NOON.replace(tzinfo=UTC), "message": "up"}),
    ],
    ids=["common", "combined", "vhost", "syslog", "log4j", "Logback", "ctime", "level first", "year", "zone"],
)
def test_a_log_gives_columns(recut, entry, row):
    recut.write("in", f"{entry}\r\n" * 2)
    assert offered_table(recut, "in") == [row] * 2


@pytest.mark.parametrize("layout", ["{0}\n{0}\n\n", "\r\n{0}\r\n\r\n\r\n{0}\r\n", "{0} \n  \n{0}"])
def test_blank_lines_of_an_access_log_give_no_rows(recut, layout):
    recut.write("in", layout.format(REQUEST) + "\n" + f"{REQUEST}\n" * 9)
    assert offered_table(recut, "in") == [REQUESTED] * 11


def test_odd_entries_lose_nothing(recut):
    recut.write("in", "Starting\n" + "2024-03-04 12:00:05 INFO up\n" * 3 + "2024-03-04 12:00:05 Informal\n")
    rows = offered_table(recut, "in")
    assert rows[0] == {"time": None, "level": None, "message": "Starting"}
    assert rows[-1] == {"time": NOON, "level": None, "message": "Informal"}


def test_a_log_with_two_kinds_of_stamp(recut):
    server = "Mar 4, 2024 12:00:05 PM a.Server start\nINFO: up\n"
    recut.write("in", (server + "12:00:05,250 WARN slow\n" * 4) * 2)
    assert [row["level"] for row in offered_table(recut, "in")] == ([None] + ["WARN"] * 4) * 2


@pytest.mark.parametrize("content", ["", "\n\n", "some\nplain words\n", "BEGIN:VCARD\nEND:VCARD\n" * 3])
def test_other_text_has_no_offer(recut, content):
    recut.write("in", content)
    assert inspect(recut, "in")["other_commands"] == []


@pytest.mark.parametrize("others", [[], ["layout.xsd"], ["README"]])
def test_a_directory_is_read_whole(recut, others):
    (recut.folder / "-$(a b)").mkdir()
    for n in (1, 2):
        recut.write(f"-$(a b)/{n}.xml", f"<r><a n='{n}'/><a n='0'/></r>")
    for name in others:
        recut.write(f"-$(a b)/{name}", "<schema/>")
    assert [row["@n"] for row in offered_table(recut, "-$(a b)")] == [1, 0, 2, 0]


@pytest.mark.parametrize("mark", ["-", "***", ".."])
def test_a_mark_among_numbers_is_null(recut, mark):
    rows = main_table(recut, f"year,rain\n2021,4\n2022,{mark}\n2023,-2\n2024,7\n")
    assert [row["rain"] for row in rows] == [4, None, -2, 7]


@pytest.mark.parametrize("odd", ["-\n2023,much", '"-"', " -"])
def test_no_null_is_offered_that_would_leave_text(recut, odd):
    recut.write("in", f"year,rain\n2020,1\n2021,4\n2022,{odd}\n2024,7\n")
    assert "null" not in inspect(recut, "in")["options"]


ROWS = "".join(f"{100000 + i} {90000 + i} {'ab'[: i % 2 + 1]:4} {i:5}\n" for i in range(40))


@pytest.mark.parametrize(
    ("top", "column", "is_sure"),
    [
        ("# a remark\n" * 50, "4", True),
        ("Some words on the stations.\n" * 12 + "\nusaf   wban  name  rain\n", "rain", False),
        ("first_id second_id name rain\n-------- --------- ---- ----\n", "4", False),
    ],
    ids=["comments", "a long title", "a header that is not aligned"],
)
def test_fixed_widths_under_other_text(recut, top, column, is_sure):
    assert [row[column] for row in main_table(recut, top + ROWS)] == list(range(40))
    assert inspect(recut, "in")["sure"] == is_sure


def test_fixed_widths_with_a_stray_tab(recut):
    rows = main_table(recut, "usaf   wban  name  rain\n" + ROWS * 4 + "100000 90000 a\tb      7\n")
    assert (rows[-1]["name"], rows[-1]["rain"]) == ("a\tb", 7)


def test_no_advice_sets_most_rows_aside(recut):
    recut.write("in.csv", "day,bikes,note\n" + "1,5,\n" * 3 + "2,7\n" * 9)
    assert inspect(recut, "in.csv")["notes"] == ["Most records do not have 3 fields, the first on line 5."]


def test_xml_after_a_byte_order_mark_has_its_hint(recut):
    recut.write("in.xml", "\ufeff<r>" + "<a/>" * 9 + "</r>")
    assert b"try --xml a" in recut("count", "in.xml", status=2).stderr
