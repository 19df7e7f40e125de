"""--logfmt: fields from key=value pairs."""

import json
import random

import pytest
from configs import every_config, every_kernel

KEYS = ["t", "level", "msg", "a.b", "x/y", "né", "k" * 70]
PIECES = ["a", "bc", "7", " ", "=", '"', "\\", "\n", "\t", "é", "🙂", "?", "x=", "\x01", "long" * 15]


def rows(recut, *args, **options):
    """Without the keys that a record lacks."""
    lines = recut("cat", "--logfmt", "--as", "json", *args, **options).stdout.splitlines()
    return [{key: value for key, value in json.loads(line).items() if value is not None} for line in lines]


def written(chance, value):
    is_plain = all(letter > " " for letter in value) and not value.startswith('"')
    return (
        value if is_plain and chance.random() < 0.8 else json.dumps(value, ensure_ascii=chance.random() < 0.5)
    )


@every_kernel
@pytest.mark.parametrize("seed", range(3))
def test_what_is_written_is_read(recut, kernel, seed):
    chance = random.Random(seed)
    expected = [
        {
            key: "".join(chance.choices(PIECES, k=chance.randint(0, 6)))
            for key in chance.sample(KEYS, chance.randint(1, 7))
        }
        for _ in range(300)
    ]
    lines = (
        chance.choice([" ", " ", "  ", "\t"]).join(f"{k}={written(chance, v)}" for k, v in row.items())
        for row in expected
    )
    recut.write("in", ["\n", "\r\n", " \n\n"][seed].join(lines))
    assert rows(recut, "in", env=kernel) == expected
    assert rows(recut, "in", "--fields", ",".join(KEYS), "--split-size", "500", env=kernel) == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ('a= b="" c d=1', {"a": "", "b": "", "c": "true", "d": "1"}),
        (r'a="\x41\U0001F642\a\ud83d\ude42\ud800 \d\u12"', {"a": "A🙂\a🙂\ufffd \\d\\u12"}),
        (r'a="\xc3\xa9\xff\xe2\x82 \xed\xa0\x80\xc3"', {"a": r"é\xff\xe2\x82 \xed\xa0\x80\xc3"}),
        (r'path=/a?b=c dir=C:\new say=it"s', {"path": "/a?b=c", "dir": r"C:\new", "say": 'it"s'}),
        ('"my key"=1 sample#load=0.5', {"my key": "1", "sample#load": "0.5"}),
        ("12:00 heroku[router]: at=info", {"at": "info", "#text": "12:00 heroku[router]:"}),
        (
            'GET  /a?b=1 n=2 done f(x=1) m="x", =3',
            {"n": "2", "m": "x", "#text": "GET  /a?b=1 done f(x=1) , =3"},
        ),
        ('[a="x y] b[0]=1', {"#text": '[a="x y]', "b[0]": "1"}),
        ("a=1 b=2 a=3", {"a": ["1", "3"], "b": "2"}),
    ],
)
def test_lines(recut, line, expected):
    assert rows(recut, stdin=line) == [expected]
    assert rows(recut, stdin=f"{line}\n" * 40) == [expected] * 40


def test_keys_that_repeat(recut):
    recut.write("in", "a=1 a=2 b[1]=x\na=3\n")
    assert rows(recut, "--fields", "all=a[*],second=a[2],b[1]", "in") == [
        {"all": ["1", "2"], "second": "2", "b[1]": "x"},
        {"all": ["3"]},
    ]
    assert recut("grep", "--logfmt", "--key", "a", "2", "in").stdout == b"a=1 a=2 b[1]=x\n"
    assert recut.codes("count", "--logfmt", "--by", "a", "in", status=2) == ["repeated-key"]


def test_no_escape_makes_json_invalid(recut):
    assert rows(recut, "--fields", "all=a[*],a", stdin=r'a="\xff"') == [{"all": [r"\xff"], "a": r"\xff"}]
    assert recut.codes("cat", "--logfmt", "--fields", "a[*]", "--as", "json", stdin=b"a=\xff", status=2) == [
        "encoding"
    ]


def test_entries_of_several_lines(recut):
    log = 't=1 msg="two\nlines"\n  at Main.run(Main.java:3)\n  caused by this\nt=2\n'
    assert rows(recut, "--start", "^t=", stdin=log) == [
        {"t": "1", "msg": "two\nlines", "#text": "at Main.run(Main.java:3)\n  caused by this"},
        {"t": "2"},
    ]


@every_kernel
@pytest.mark.parametrize(
    "bad", ['m="open', 'm="a\\"', 'm="say "hi" now"', 'a=b="c d="', 'm="' + "x" * 61 + '"y']
)
def test_quotes_that_do_not_pair(recut, kernel, bad):
    recut.write("in", f"a=1\n{bad}\na=2\n")
    assert recut.codes("count", "--logfmt", "in", status=2, env=kernel) == ["quote"]
    assert rows(recut, "--rejects", "bad", "in", env=kernel) == [{"a": "1"}, {"a": "2"}]


@every_config
def test_every_verb(recut, config):
    recut.write("in.csv", "\ufeff" + 'lvl=warn n=10\n\nlvl=info n=9 ok\nn=- lvl="warn"\n' * 20)

    def printed(*args):
        return recut(*args, "--logfmt", "--null", "-", *config, "in.csv").stdout.decode()

    assert printed("count") == "60\n"
    assert printed("count", "--by", "lvl") == "info\t20\nwarn\t40\n"
    assert printed("sort", "--key", "lvl", "-u") == "lvl=info n=9 ok\nlvl=warn n=10\n"
    assert printed("schema") == "recut schema 1\nlvl: string\nn: int64\nok: bool\n"
    assert printed("check") == "60 records, 0 bad records, 0 warnings\n"
    printed("cat", "-o", "out.csv")
    assert recut.read("out.csv") == b"lvl,n,ok\n" + b"warn,10,\ninfo,9,true\nwarn,,\n" * 20
