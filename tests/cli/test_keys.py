"""What a KEY picks out of a record, seen through `count --by`."""

import csv
import io
import json
import random
from collections import Counter

import pytest
from configs import every_config

TEXTS = [
    "",
    "a",
    "é",
    "中",
    "😀",
    '"',
    "\\",
    '\\"',
    "\t",
    "\n",
    "\r",
    "}",
    "]",
    ",",
    "{[",
    "x" * 63,
    "\\" * 70,
]
NAMES = ["a", "b", "", "a/b", "~", "0", "é", 'q"']


def counted(keys):
    table = str.maketrans({"\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t"})
    counts = sorted(Counter(keys).items(), key=lambda item: item[0].encode())
    return "".join(f"{key.translate(table)}\t{count}\n" for key, count in counts).encode()


def random_value(rng, depth):
    kind = rng.randrange(2) if depth == 3 else rng.choice([0, 1, 2, 3, 3, 3])
    if kind == 0:
        return rng.choice([None, True, False, -1.5e-7, 12, 10**80])
    if kind == 1:
        return "".join(rng.choices(TEXTS, k=rng.randrange(3)))
    if kind == 2:
        return [random_value(rng, depth + 1) for _ in range(rng.randrange(4))]
    return {name: random_value(rng, depth + 1) for name in rng.sample(NAMES, rng.randrange(6))}


def key_at(value, steps, ascii_only):
    for step in steps:
        members = {str(i): item for i, item in enumerate(value)} if isinstance(value, list) else value
        if not isinstance(members, dict) or step not in members:
            return ""
        value = members[step]
    if isinstance(value, str):
        return value
    return json.dumps(value, separators=(",", ":"), ensure_ascii=ascii_only)


@pytest.mark.parametrize("kernel", ["", "portable"])
@pytest.mark.parametrize(("indent", "ascii_only"), [(None, True), (1, False), (70, True)])
def test_pointers_agree_with_python(recut, kernel, indent, ascii_only):
    rng = random.Random(1)
    values = [random_value(rng, 0) for _ in range(300)]
    recut.write("in.jsonl", "\n".join(json.dumps(v, indent=indent, ensure_ascii=ascii_only) for v in values))
    for steps in [[], *([name] for name in NAMES), ["2"], ["a", "b"], ["b", "1"], ["0", "0", "a"]]:
        pointer = "".join("/" + step.replace("~", "~0").replace("/", "~1") for step in steps)
        done = recut("count", "--by", pointer, "in.jsonl", env={"RECUT_SIMD": kernel} if kernel else None)
        assert done.stdout == counted(key_at(value, steps, ascii_only) for value in values), pointer


def test_the_first_of_two_members_counts(recut):
    assert recut("count", "--json", "--by", "/a", stdin='{"a":1,"a":2}').stdout == b"1\t1\n"


def test_values_that_touch_are_told_apart(recut):
    assert recut("count", "--json", "--by", "", stdin='1"a"true{}').stdout == b"1\t1\na\t1\ntrue\t1\n{}\t1\n"


@every_config
def test_fields_agree_with_python(recut, config):
    rng = random.Random(2)
    rows = [
        [str(i), str(rng.randrange(900)), rng.choice(TEXTS)][: rng.choice([2, 3, 3])] for i in range(6000)
    ]
    text = io.StringIO()
    csv.writer(text).writerows([["id", "n", "text"], *rows])
    recut.write("in.csv", text.getvalue())
    assert recut("count", "--by", "2", "in.csv", *config).stdout == counted(row[1] for row in rows)
    assert recut("count", "--by", "id", "in.csv", *config).stdout == counted(row[0] for row in rows)
    assert recut("count", "--by", "text", "in.csv", *config).stdout == counted(
        "".join(row[2:]) for row in rows
    )


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("name", "b"),
        ("NAME", "a"),
        (" city", "c"),
        ("ÉTÉ", "d"),
        ("name:2", "e"),
        ("2", "b"),
        ("/x", "f"),
        ("name:~y", "g"),
        ("~,(.),", "b"),
        ("~[f-g]", "f"),
    ],
)
def test_a_key_names_its_field(recut, key, value):
    recut.write("in.csv", '\ufeffName,name,"City ",été,2,/x,~y\r\na,b,c,d,e,f,g\r\n')
    assert recut("count", "--by", key, "in.csv").stdout == f"{value}\t1\n".encode()


def test_each_file_has_its_own_header(recut):
    recut.write("a.csv", "k,v\nx,1\n")
    recut.write("b.csv", "v;K\n2;x\n")
    recut.write("c.csv", "v,w\n3,x\n")
    done = recut("count", "--by", "k", "a.csv", "b.csv", "c.csv")
    assert done.stdout == b"\t1\nx\t2\n"
    assert b"warning: c.csv: the header has no 'k'" in done.stderr


@pytest.mark.parametrize("verb", [["count", "--by"], ["sort", "--key"], ["check", "--unique"]])
@pytest.mark.parametrize(
    ("flags", "key", "text", "words"),
    [
        (["--csv"], "nmae", "id,name\n1,a\n", "no 'nmae'\n  its names are 'id', 'name'"),
        (["--csv"], "nam", "id,name\n", "its names are"),
        (["--csv"], "3", "id,name\n1,a\n", "no record has the key '3'"),
        (["--csv"], "0", "id,name\n1,a\n", "fields count from 1"),
        (["--csv"], "9" * 30, "id,name\n1,a\n", "no record has the key"),
        (["--csv", "--no-header"], "id", "id,name\n", "have no header"),
        (["--json"], "/idd", '{"id":1}', "no record has the key '/idd'"),
        (["--json"], "1", '{"id":1}', "JSON Pointer such as"),
        (["--json"], "/~2", '{"id":1}', "~"),
        ([], "/id", '{"id":1}', "--json"),
        ([], "1", "a b\n", "--sep"),
        ([], "~z", "a\n", "no record has the key '~z'"),
        ([], "~(", "a\n", "the pattern '(' is wrong"),
    ],
)
def test_a_key_that_cannot_serve_is_refused(recut, verb, flags, key, text, words):
    done = recut(*verb, key, *flags, stdin=text, status=2)
    assert words.encode() in done.stderr
    assert done.stdout == b""


def test_a_header_in_another_encoding_is_pointed_out(recut):
    recut.write("in.csv", "id,名字\n1,张\n".encode("gbk"))
    assert b"--encoding" in recut("count", "--by", "名字", "in.csv", status=2).stderr
    assert recut("count", "--by", "名字", "--encoding", "gbk", "in.csv").stdout == "张\t1\n".encode()


def test_no_records_need_no_key(recut):
    assert recut("count", "--json", "--by", "/id").stdout == b""
    assert recut("sort", "--csv", "--key", "id", stdin="id,name\n").stdout == b"id,name\n"
