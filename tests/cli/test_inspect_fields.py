"""`inspect` finds fixed widths and logfmt, and its command gives the right values."""

import json
import shlex

import pytest
from inspect_examples import amount, city, day, each, person, sentence

PS = """\
    PID TTY          TIME CMD
      1 ?        00:00:02 systemd
    812 pts/0    00:00:00 bash -l
1204411 pts/12   00:01:10 ps -e
"""
DF = """\
Filesystem     1K-blocks     Used Available Use% Mounted on
overlay        102626232 41122012  56245028  43% /
tmpfs              65536        0     65536   0% /dev
/dev/sda1         523248     5960    517288   2% /boot
"""
KUBECTL = """\
NAME        READY   STATUS             NOMINATED NODE
web-7d4b9   1/1     Running            <none>
db-0        0/1     CrashLoopBackOff   <none>
"""
HEADING = "\n     EMPNO ENAME             SAL\n---------- ---------- ----------\n"
SQLPLUS = (
    f"SQL> select * from emp;\n{HEADING}      7369 SMITH             800\n"
    f"{HEADING}      7499 VAN DYKE\n\n2 rows selected.\n\nSQL> spool off\n"
)
SQLCMD = (
    "id          name       city\r\n----------- ---------- ------\r\n"
    "          1 Müller     Köln  \r\n\r\n(1 rows affected)\r\n"
)
TRACE = "java.io.IOException: closed\n\tat shop.Store.write(Store.java:88)\n"


def inspect(recut, content):
    recut.write("in", content)
    return json.loads(recut("inspect", "--as", "json", "in").stdout)


@pytest.mark.parametrize(
    ("content", "count", "last"),
    [
        (PS, 3, {"PID": "1204411", "TTY": "pts/12", "TIME": "00:01:10", "CMD": "ps -e"}),
        (
            DF,
            3,
            {
                "Filesystem": "/dev/sda1",
                "1K-blocks": "523248",
                "Used": "5960",
                "Available": "517288",
                "Use%": "2%",
                "Mounted on": "/boot",
            },
        ),
        (
            KUBECTL,
            2,
            {"NAME": "db-0", "READY": "0/1", "STATUS": "CrashLoopBackOff", "NOMINATED NODE": "<none>"},
        ),
        (SQLPLUS, 2, {"EMPNO": "7499", "ENAME": "VAN DYKE", "SAL": None}),
        (SQLCMD, 1, {"id": "1", "name": "Müller", "city": "Köln"}),
        (
            "Stock\n\nname   qty  price\nfig     12   1.50\nlime     3  10.25\n",
            2,
            {"name": "lime", "qty": "3", "price": "10.25"},
        ),
        (
            each(lambda i: f"{i:4} {person(i):14} {amount(i):>8} {city(i)}\n"),
            40,
            ["39", person(39), amount(39), city(39)],
        ),
        (
            each(lambda i: f'time="{day(i)}T10:00:00Z" level=info msg="{i} left"\n'),
            40,
            {"time": f"{day(39)}T10:00:00Z", "level": "info", "msg": "39 left"},
        ),
        (
            each(lambda i: f"{day(i)}T10:00:00Z router: at=info status=200 n={i}\n"),
            40,
            {"at": "info", "status": "200", "n": "39", "#text": f"{day(39)}T10:00:00Z router:"},
        ),
        (
            each(lambda i: f"ts={day(0)}T10:00:00Z n={i}\n{TRACE}"),
            40,
            {"ts": f"{day(0)}T10:00:00Z", "n": "39", "#text": TRACE.strip()},
        ),
    ],
    ids=["ps", "df", "kubectl", "SQL*Plus", "sqlcmd", "title", "no header", "logrus", "Heroku", "traces"],
)
def test_found(recut, content, count, last):
    found = inspect(recut, content)
    assert found["sure"]
    lines = recut(*shlex.split(found["command"])[1:], "--as", "json").stdout.splitlines()
    assert (len(lines), json.loads(lines[-1])) == (count, last)


@pytest.mark.parametrize(
    "content",
    [
        each(lambda i: f"{sentence(i)}\n"),
        each(lambda i: f"{day(i)} 10:00:00 {['INFO', 'ERROR'][i % 2]:5} {sentence(i)} user={i}\n"),
        "id  , name\n" + each(lambda i: f"{i:<4}, {person(i)}\n"),
        "id | name           | total\n" + each(lambda i: f"{i:2} | {person(i):14} | {amount(i):>6}\n"),
        each(lambda i: f"{'x' * (i % 5 + 1):8} = {i:4}  # {i}\n"),
        each(lambda i: f"call(a={i}, b=2, c=3, d=4)\n"),
        each(lambda i: f"KEY_{i}=value\n"),
        "user  size   rss tty\n" + each(lambda i: f"root {i**4:5} {i:5} ?\n", 20),
    ],
    ids=["prose", "log", "padded CSV", "psql", "settings", "calls", "env", "overflowing"],
)
def test_not_found(recut, content):
    assert not {"widths", "logfmt"} & inspect(recut, content)["options"].keys()


@pytest.mark.parametrize(("encoding", "is_named"), [("cp037", True), ("cp1251", False), ("gbk", False)])
def test_ebcdic_is_named(recut, encoding, is_named):
    text = "0007Ada Lovelace    London  " if is_named else "первая строка, а потом вторая"
    assert (b"cp037" in recut("inspect", stdin=(text * 9).encode(encoding)).stdout) == is_named
