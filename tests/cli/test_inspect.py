"""What `inspect` shows, how much it reads, and the command that it ends with."""

import bz2
import contextlib
import fcntl
import gzip
import json
import lzma
import os
import struct
import subprocess
import termios
import unicodedata

import pytest
from terminal import Terminal

MIB = 1 << 20
TABLE = "id,name\n1,Ana\n2,Bo\n3,Chen\n"


def inspect(recut, content, *flags, name="in"):
    recut.write(name, content)
    done = recut("inspect", "--as", "json", *flags, "--", name)
    assert done.stderr == b""
    assert done.stdout.count(b"\n") == 1
    return json.loads(done.stdout)


def paste(recut, shown, shell="bash"):
    """Runs the last line, and returns what that prints."""
    return subprocess.run(
        [shell, "-c", shown.splitlines()[-1]],
        cwd=recut.folder,
        env={"PATH": f"{recut.program.parent}:{os.environ['PATH']}"},
        capture_output=True,
        check=True,
    ).stdout


def names(found):
    return [field["name"] for field in found["fields"]]


def test_the_json_form(recut):
    found = inspect(recut, TABLE)
    assert (found["kind"], found["sure"], found["doubt"], found["notes"]) == ("a table", True, None, [])
    assert found["options"] == {"csv": "true", "sep": ","}
    assert found["sample"] == {"bytes": len(TABLE), "whole": True, "records": 3, "multi_line": 0, "bad": 0}
    assert [field["examples"] for field in found["fields"]] == [["1", "2", "3"], ["Ana", "Bo", "Chen"]]
    assert found["records"] == ["1,Ana", "2,Bo", "3,Chen"]
    assert [other["options"] for other in found["candidates"]] == [{"lines": "1"}]
    assert found["command"] == "recut cat --csv --sep , in"


@pytest.mark.parametrize(
    ("content", "wanted"),
    [
        ("1,Ana\n2,Bo\n3,Chen\n", ["1", "2"]),
        ('{"a":1,"b":{"c/d":[2]}}\n{"a":2,"e":true}\n', ["a", "b", "/b/c~1d", "e"]),
        ('{"a=b":1,"c,d":2,"$":{"id":3},"7":4}\n' * 2, ["/a=b", "/c\\,d", "/$", "/$/id", "/7"]),
        ("a,a\n1,2\n3,4\n", ["a", "a_2"]),
        ('[1,"a"]\n[2,"b"]\n', ["/0", "/1"]),
        (
            "<l>" + 2 * '<r id="1"><t lang="en">x</t><v><n>2</n></v></r>' + "</l>",
            ["@id", "t", "t/@lang", "t/#text", "v", "v/n"],
        ),
        ("@r one\nAC\n+\nII\n", ["id", "description", "sequence", "quality"]),
    ],
)
def test_fields_have_the_names_that_the_other_verbs_take(recut, content, wanted):
    found = inspect(recut, content)
    assert names(found) == wanted
    flags = found["command"].split()[2:]
    for field in found["fields"]:
        values = recut("cat", *flags, "--fields", field["name"], "--as", "tsv").stdout.decode().splitlines()
        assert field["examples"][0] in values


HOSTILE_NAMES = [
    "-rf",
    "--json",
    "a b",
    "it's",
    "$(touch hit)`touch hit`",
    "~",
    "=ls",
    "*",
    "a!b",
    "new\nline",
    "\x1b]0;title\x07';touch hit;'\\",
    "\u202eevil",
    "订单",
    os.fsdecode(b"\xff\x9b"),
]


@pytest.mark.parametrize("shell", ["bash", "zsh"])
@pytest.mark.parametrize("name", HOSTILE_NAMES, ids=ascii)
def test_a_name_stays_text(recut, name, shell):
    recut.write(name, TABLE)
    shown = recut("inspect", "--", name).stdout.decode()
    assert shown.replace("\n", "").isprintable()
    assert paste(recut, shown, shell) == TABLE.encode()
    assert recut.names() == [name]


@pytest.mark.parametrize("key", HOSTILE_NAMES[:-1], ids=ascii)
def test_text_from_the_file_stays_text(recut, key):
    recut.write("in", json.dumps({key: [{key: key}] * 3}))
    shown = recut("inspect", "in").stdout.decode()
    assert shown.replace("\n", "").isprintable()
    assert [json.loads(line) for line in paste(recut, shown).splitlines()] == [{key: key}] * 3
    assert recut.names() == ["in"]


def test_a_row_end_is_spelled_in_full_for_a_csv_name(recut):
    content = "1|a\nb|-|\n2|c|-|\n3|d|-|\n"
    recut.write("in.csv", content)
    assert paste(recut, recut("inspect", "in.csv").stdout.decode()) == content.encode()


def test_it_reads_no_more_of_a_pipe_than_its_sample(recut):
    child = recut.start("inspect", "--as", "json", bufsize=0)
    written = 0
    with contextlib.suppress(BrokenPipeError):
        while written < 32 * MIB:
            written += child.stdin.write(b'1,"a\nb"\n' * 4096)
    found = json.loads(child.communicate()[0])
    assert written < 18 * MIB
    assert (found["sample"]["bytes"], found["sample"]["whole"]) == (16 * MIB, False)
    assert found["command"] == "recut cat --csv --sep , --no-header"


@pytest.mark.parametrize(
    ("compress", "name", "size"),
    [(gzip.compress, "gzip", 16 * MIB), (bz2.compress, "bzip2", 2 * MIB), (lzma.compress, "xz", 2 * MIB)],
)
def test_the_sample_is_smaller_where_decompression_is_slow(recut, compress, name, size):
    elements = compress(b"".join(b'{"id": %d},\n' % i for i in range(1 << 16)))
    found = inspect(recut, compress(b'{"rows": [') + elements * 20)
    assert (found["compression"], found["options"]) == (name, {"path": "/rows"})
    assert (found["sample"]["bytes"], found["sample"]["bad"], found["notes"]) == (size, 0, [])


def test_a_compressed_file_that_is_cut_off(recut):
    packed = gzip.compress(b"id,n\n" + b"".join(b"%d,%d\n" % (i, i * i) for i in range(9000)))
    found = inspect(recut, packed[: len(packed) // 2])
    assert (found["options"], found["sure"]) == ({"csv": "true", "sep": ","}, False)
    assert found["notes"][0].startswith("The sample ends early")


def test_it_asks_for_an_encoding_and_then_uses_it(recut):
    content = "id|城市|-|\n1|張億|-|\n2|北京|-|\n3|上海|-|\n".encode("gbk")
    found = inspect(recut, content)
    assert (found["not_utf8"], found["sure"]) == ({"line": 1, "offset": 3}, False)
    assert "--encoding" in found["notes"][0]
    assert found["options"] == {"record-delimiter": "|-|\\n", "sep": "|", "header": "true"}
    decoded = inspect(recut, content, "--encoding", "gbk")
    assert decoded["options"] == found["options"] | {"encoding": "gbk"}
    assert (names(decoded), decoded["sure"]) == (["id", "城市"], True)


def test_json_that_is_not_utf8_is_still_json(recut):
    found = inspect(recut, '{"rows": [{"a": "é"}, {"a": "è"}, {"a": "ê"}]}'.encode("latin1"))
    assert (found["options"], found["sample"]["records"]) == ({"path": "/rows"}, 3)


def test_utf16_without_a_mark(recut):
    found = inspect(recut, (TABLE * 9).encode("utf-16le"))
    assert "--encoding utf-16le" in found["doubt"]


@pytest.mark.parametrize(
    ("content", "flags", "options", "records"),
    [
        (TABLE, ["--lines", "2"], {"lines": "2"}, 2),
        (TABLE, ["--csv", "--no-header"], {"csv": "true", "no-header": "true", "sep": ","}, 4),
        ("a;b,c\n1;2,3\n4;5,6\n", ["--sep", ";"], {"csv": "true", "sep": ";"}, 2),
        ("x,y\n" + TABLE, ["--skip", "1"], {"csv": "true", "sep": ",", "skip": "1"}, 3),
        ("1;a\0002;b\0003;c\0", ["-d", r"\0"], {"record-delimiter": r"\x00", "sep": ";"}, 3),
        ('{"a": [{"n": 1}, {"n": 2}], "b": [1]}', ["--json"], {"json": "true", "path": "/a"}, 2),
        ('{"a": [{}, {}], "b": [1]}', ["--path", "/b"], {"path": "/b"}, 1),
        ("<a><b><c/></b><b/></a>", ["--xml", "c"], {"xml": "c"}, 1),
        ("a\nb\na\n", ["--start", "^a"], {"start": "^a"}, 2),
        (b"\xff\x00\xfe\x01", ["--bytes", "2"], {"bytes": "2"}, 2),
    ],
)
def test_given_options_are_taken_as_true(recut, content, flags, options, records):
    found = inspect(recut, content, *flags)
    assert (found["options"], found["sample"]["records"]) == (options, records)


@pytest.mark.parametrize(
    ("root", "record", "fields", "count", "expected"),
    [
        ("PubmedArticleSet", "PubmedArticle", "<PMID>1</PMID><Title>{}</Title>", 20, "PubmedArticle"),
        ("releases", "release", "<title>{}</title>", 1, "release"),
        ("catalogs", "catalog", "", 50, "Author"),
    ],
)
def test_a_root_may_be_named_for_its_only_record(recut, root, record, fields, count, expected):
    inner = fields.format("x" * 900) + "<Author><Name>Ana</Name></Author>" * count
    found = inspect(recut, f"<{root}><{record}>{inner}</{record}></{root}>")
    assert (found["options"], found["sure"]) == ({"xml": expected}, True)


def test_it_says_when_it_is_unsure(recut):
    found = inspect(recut, "fig,red\napple,green\nplum,blue\nlime,yellow\n")
    assert not found["sure"]
    assert "--no-header" in found["doubt"]
    assert b"unsure" in recut("inspect", "in").stdout


def test_prose_is_plain_lines(recut):
    recut.write("in", "It rained, and we stayed in.\nNobody came.\n\nLater, when it cleared, we left.\n")
    assert recut("inspect", "in").stdout.startswith(b"in: plain lines\n")


def test_damage_is_noted_with_its_line(recut):
    assert "line 3" in inspect(recut, '{"a":1}\n{"a":2}\n{"a":}\n{"a":4}\n')["notes"][0]
    assert "line 5. --columns 2 with --rejects" in inspect(recut, TABLE + "4,Di,na\n5,Ed\n")["notes"][-1]


def test_quoting_that_shows_only_late_in_the_sample(recut):
    rows = "id,note\n" + '1,"plain"\n' * 200_000 + '2,"a \\"b\\", c"\n'
    assert inspect(recut, rows)["options"]["quote-escape"] == "\\"


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["in", "in"], b"one file"),
        (["--as", "csv", "in"], b"--as json"),
        (["--start", "(", "in"], b"pattern"),
        (["--csv", "--json", "in"], b"different framings"),
        (["missing"], b"missing"),
    ],
)
def test_refusals(recut, arguments, complaint):
    recut.write("in", TABLE)
    done = recut("inspect", *arguments, status=2)
    assert complaint in done.stderr
    assert done.stdout == b""


def columns(line):
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in line)


@pytest.mark.parametrize("width", [50, 80])
def test_wide_characters_line_up_and_fit_the_terminal(recut, width):
    recut.write("in", "id,收件人的名字,note\n" + f"1,{'张' * 50},{'x' * 200}\n2,北京,y\n3,a,z\n")
    with Terminal() as screen:
        fcntl.ioctl(screen.device, termios.TIOCSWINSZ, struct.pack("4H", 24, width, 0, 0))
        recut("inspect", "in", stdout=screen.device, env={"NO_COLOR": "1"})
        shown = screen.expect(rb"(?s).*recut cat.*\n")[0].decode().splitlines()
    assert width - 2 <= max(map(columns, shown)) <= width
    starts = [columns(line.partition(value)[0]) for value in "张x" for line in shown if value * 3 in line][
        ::2
    ]
    assert starts[0] == starts[1]


def test_comments_that_cannot_be_dropped_are_a_doubt(recut):
    table = "# zones\n#code\tsize\n" + "".join(f"Z{i}\t{i}\n" for i in range(20))
    assert json.loads(recut("inspect", "--as", "json", stdin=table).stdout)["sure"]
    found = json.loads(recut("inspect", "--as", "json", stdin=table + "# the end\n").stdout)
    assert "Comments among the rows" in found["doubt"]
