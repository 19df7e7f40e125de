"""--members and --with key, through the verbs. The framing itself has unit tests."""

import gzip
import json
import random

import pyarrow.parquet as pq
import pytest
from configs import every_config

USERS = {f"u{i}": {"name": f'"{i}",', "home": {"city": "Faro", "zip": i}, "n": i % 7} for i in range(300)}
EXPORT = json.dumps({"v": [{"a": 1}] * 50, "users": USERS, "posts": {"p1": {"by": "u1"}}}, indent=1)
MEMBERS = ("--members", "/users")
ROOT = ("--members", "")


def read_back(output):
    return [member for line in output.splitlines() for member in json.loads(line).items()]


@every_config
def test_every_verb_reads_members(recut, config):
    recut.write("in.json.gz", gzip.compress(EXPORT.encode()))
    how = (*MEMBERS, *config, "in.json.gz")
    users = list(USERS.items())
    assert read_back(recut("cat", *how).stdout) == users
    assert read_back(recut("cat", *MEMBERS, *config, stdin=EXPORT).stdout) == users
    assert recut("count", *how).stdout == b"300\n"
    assert recut("check", *how).stdout.startswith(b"300 records, 0 bad")
    assert read_back(recut("grep", '^"u7"', *how).stdout) == users[7:8]
    assert read_back(recut("grep", "--key", "/home/zip", "^12$", *how).stdout) == users[12:13]
    assert read_back(recut("sort", *how).stdout) == sorted(users)
    assert read_back(recut("sort", "--key", "n", "-n", *how).stdout) == sorted(users, key=lambda u: u[1]["n"])
    assert read_back(recut("run", "--map", "cat", "--reducers", "0", *how).stdout) == users


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("", '{"a\\tb":{"key":1}}\n{"c":{}}\n'),
        ("--as json", '{"a\\tb":{"key":1}}\n{"c":{}}\n'),
        ("--as raw", '{"a\\tb" : {"key": 1}}\n{"c":{ }}\n'),
        ("--as nul", '{"a\\tb" : {"key": 1}}\0{"c":{ }}\0'),
        ("--as verbatim", '{"a\\tb" : {"key": 1}}\n{"c":{ }}\r\n'),
        ("--with key", 'a\\tb\t{"a\\tb":{"key":1}}\nc\t{"c":{}}\n'),
        (
            "--with offset --as json",
            '{"offset":1,"record":{"a\\tb":{"key":1}}}\n{"offset":21,"record":{"c":{}}}\n',
        ),
        ("--as csv", "key,key_2\na\tb,1\nc,\n"),
        ("--fields key", 'key\n1\n""\n'),
        ("--with key --fields key --as json", '{"key":"a\\tb","key_2":1}\n{"key":"c","key_2":null}\n'),
    ],
)
def test_forms(recut, flags, expected):
    done = recut("cat", *ROOT, *flags.split(), stdin='{"a\\tb" : {"key": 1},"c":{ }\r\n}')
    assert done.stdout.decode() == expected


def test_a_numeric_sort_goes_by_the_value(recut):
    assert recut("sort", *ROOT, "-n", stdin='{"a":10,"b":9}').stdout == b'{"b":9}\n{"a":10}\n'


@pytest.mark.parametrize(
    ("document", "flags", "columns"),
    [
        ('{"1":{"n":1},"1":null,"\\u00e9":{"n":2}}', "", {"key": ["1", "1", "é"], "n": [1, None, 2]}),
        ('{"a":1,"b":2.5}', "", {"key": ["a", "b"], "record": [1, 2.5]}),
        ('{"a":["x"],"":[]}', "", {"key": ["a", ""], "record": [["x"], []]}),
        ('{"a":{"key":1}}', "--with number", {"key": ["a"], "number": [1], "key_2": [1]}),
        ('{"a":{"n":1}}', "--with number,key", {"number": [1], "key": ["a"], "n": [1]}),
        ('{"a":{"n":1}}', "--fields n", {"n": [1]}),
        ("{}", "", {"key": [], "record": []}),
    ],
)
def test_tables(recut, document, flags, columns):
    recut("cat", *ROOT, *flags.split(), "-o", "out.parquet", stdin=document)
    assert list(pq.read_table(recut.folder / "out.parquet").to_pydict().items()) == list(columns.items())


@every_config
def test_a_name_that_is_no_text_is_set_aside_from_a_table(recut, config):
    recut.write("in.json", json.dumps({**USERS, "\ud800": USERS["u1"], "z": USERS["u2"]}))
    recut("cat", *ROOT, *config, "in.json", "-o", "out.parquet", "--rejects", "bad.jsonl")
    assert pq.read_table(recut.folder / "out.parquet")["key"].to_pylist() == [*USERS, "z"]
    assert recut.read("bad.jsonl").count(b"\n") == 1


def test_a_schema_file_gives_the_same_table(recut):
    recut.write("in.json", EXPORT)
    recut("schema", *MEMBERS, "in.json", "-o", "s")
    recut("cat", *MEMBERS, "in.json", "-o", "a.parquet")
    recut("cat", *MEMBERS, "in.json", "-o", "b.parquet", "--schema", "s")
    assert recut.read("a.parquet") == recut.read("b.parquet")


def test_the_key_of_an_element_is_its_name(recut):
    text = '<?xml version="1.0" encoding="latin1"?><m><node id="1"/><é:way\nid="2"></é:way></m>'
    recut.write("in.xml", text.encode("latin1"))
    how = ("cat", "--xml", "node,way", "--with", "key", "in.xml")
    assert recut(*how, "--fields", "@id").stdout.decode() == "key,@id\nnode,1\né:way,2\n"
    recut(*how, "-o", "out.parquet")
    assert pq.read_table(recut.folder / "out.parquet")["key"].to_pylist() == ["node", "é:way"]
    assert recut.codes("cat", "--json", "--with", "key", stdin="{}", status=2) == ["usage"]


@pytest.mark.parametrize("pointer", ["", "/users"])
def test_parts_read_with_the_same_options(recut, pointer):
    recut.write("in.json", EXPORT if pointer else json.dumps(USERS))
    codes = recut.codes("split", "--members", pointer, "--records", "128", "in.json", "-o", "parts")
    assert len(codes) == bool(pointer)
    parts = [json.loads(recut.read(f"parts/{name}")) for name in recut.names("parts")]
    assert [len(part["users"] if pointer else part) for part in parts] == [128, 128, 44]
    assert read_back(recut("cat", "--members", pointer, "parts").stdout) == list(USERS.items())


def test_an_index_serves_only_its_pointer(recut):
    recut.write("in.json", EXPORT)
    recut("index", *MEMBERS, "--split-size", "1K", "in.json")
    done = recut("cat", *MEMBERS, "--range", "251", "in.json")
    assert (read_back(done.stdout), done.stderr) == ([("u250", USERS["u250"])], b"")
    done = recut("cat", "--members", "/posts", "--range", "1", "in.json")
    assert read_back(done.stdout) == [("p1", {"by": "u1"})]
    assert b"index" in done.stderr


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [('"u5": {', '"u5": {"a": {}},', "json-syntax"), ('"u5": {', '"u5": {"a": {', "cut-off")],
)
def test_a_wrong_brace_that_shows_only_at_the_end_stops_the_run(recut, old, new, code):
    users = {f"u{i}": {"home": {"text": "x" * 300}} for i in range(30_000)}
    recut.write("in.json", json.dumps({"users": users, "posts": {"p1": {}}}).replace(old, new))
    assert recut.codes("count", *MEMBERS, "--rejects", "bad", "in.json", status=2)[-1] == code


@pytest.mark.parametrize("pointer", ["", "/users"])
@pytest.mark.parametrize(
    ("damaged", "stops"),
    [
        ('{"id":5},"n":1,"home":{"zip":1},"job":{"pay":2}}', False),
        ('{"id":5}"home":{"zip":1},"n":1}', False),
        ('{"id":5},"home":{"zip":1},"job":{"pay":2}}', True),
        ('{"id":5},"home":{"zip":1},"n":1}', True),
        ('{"id":5},"rare":{"zip":1},"n":1}', True),
    ],
)
def test_a_brace_too_many_makes_no_records_of_fields(recut, pointer, damaged, stops):
    sound = '{"id":1,"home":{"zip":1},"job":{"pay":2},"n":1}'
    users = "{" + ",".join(f'"u{i}":{damaged if i == 5 else sound}' for i in range(9)) + "}"
    recut.write("in.json", f'{{"users":{users}}}' if pointer else users)
    how = ("cat", "--members", pointer, "--rejects", "bad", "in.json")
    if stops:
        assert b"may be fields and not records" in recut(*how, status=2).stderr
    else:
        assert read_back(recut(*how).stdout) == [(f"u{i}", json.loads(sound)) for i in range(9) if i != 5]


@pytest.mark.parametrize(
    "form", ["--as json --fields @id -o out", "--as excel --fields @id -o out", "-o out.jsonl"]
)
def test_the_key_of_an_element_must_be_utf8_where_the_form_promises_that(recut, form):
    recut.write("in.xml", b'<m><\xe9:way id="1"/><way id="2"/></m>')
    how = ("cat", "--xml", "way", "--with", "key", *form.split(), "in.xml")
    assert b"UTF-8" in recut(*how, status=2).stderr
    recut(*how, "--rejects", "bad")
    assert recut.read(form.split()[-1]).decode().count("way") == recut.read("bad").count(b"\n") == 1


@pytest.mark.parametrize("output", [[], ["--quiet", "--split-size", "97"], ["-o", "out.parquet"]])
@pytest.mark.parametrize(
    ("flag", "pointer", "advice"),
    [
        ("--members", "/Users", "/v, /users, /posts"),
        ("--members", "/posts/p2", "/posts/p1"),
        ("--members", "/v", "--path /v"),
        ("--members", "/v/0/a", "/v/0/a is a plain value"),
        ("--path", "/users/x", "/users/u0, /users/u1"),
    ],
)
def test_a_pointer_that_finds_nothing_names_what_there_is(recut, flag, pointer, advice, output):
    assert advice in recut("cat", flag, pointer, *output, stdin=EXPORT, status=2).stderr.decode()


def test_a_path_that_meets_an_object_of_records_hints_at_members(recut):
    assert recut("count", "--path", "/users", stdin=EXPORT).stderr.endswith(b"try --members /users\n")
    assert recut("count", "--path", "/users/u1", stdin=EXPORT).stderr == b""


def generated_names(count):
    rng = random.Random(1)
    return ["-" + "".join(rng.choices("abcdefXYZ_", k=19)) for _ in range(count)]


ADDRESS = {"street": "Rua A", "city": "Faro"}


@pytest.mark.parametrize(
    ("document", "options"),
    [
        (USERS, {"members": ""}),
        (json.loads(EXPORT), {"members": "/users"}),
        ({"app": {"a/b": dict.fromkeys(generated_names(3), ADDRESS)}}, {"members": "/app/a~1b"}),
        ({city: {"n": 1, "tags": [ADDRESS]} for city in "abcdef"}, {"members": ""}),
        ({name: len(name) for name in generated_names(1000)}, {"members": ""}),
        ({"dishes": dict.fromkeys("abc", dict.fromkeys("stuvwxyz", 1))}, {"members": "/dishes"}),
        ({"billing": ADDRESS, "shipping": ADDRESS, "home": ADDRESS}, {"json": "true"}),
        ({f"q{i}": i for i in range(200)}, {"json": "true"}),
        ({name: {name * 2: 1} for name in "abcdefgh"}, {"json": "true"}),
        ({"names": dict.fromkeys("abcdef", ADDRESS), "rows": [ADDRESS] * 40}, {"path": "/rows"}),
    ],
    ids=range(10),
)
def test_inspect_proposes_members_for_an_object_of_records(recut, document, options):
    found = json.loads(recut("inspect", "--as", "json", stdin=json.dumps(document)).stdout)
    assert found["options"] == options


@pytest.mark.parametrize("output", ["out.parquet", "out.csv"])
def test_an_object_of_records_does_not_become_one_row_unasked(recut, output):
    recut.write("in.json", EXPORT)
    assert b"--members /users" in recut("cat", "in.json", "-o", output, status=2).stderr
    assert recut.names() == ["in.json"]
    recut("cat", "--json", "in.json", "-o", output)
    recut("cat", "in.json", "in.json", "-o", output)


POSTS = '{"u\\u00e9": {"posts": {"p1": {"n": 5}, "p2": {"n": 6}}}, "7": {"posts": {"p1": {"n": 7}}}}'


@pytest.mark.parametrize("config", [[], ["--split-size", "9", "-j", "2"]])
def test_names_at_each_level_are_keys(recut, config):
    items = (*ROOT, "--each", "posts/*", *config)
    fields = ("--fields", "user=../#key,post=#key,n")
    assert (
        recut("cat", *items, *fields, stdin=POSTS).stdout.decode()
        == "user,post,n\nué,p1,5\nué,p2,6\n7,p1,7\n"
    )
    recut("cat", *items, *fields, "-o", "out.parquet", stdin=POSTS)
    assert pq.read_table(recut.folder / "out.parquet").to_pydict() == {
        "user": ["ué", "ué", "7"],
        "post": ["p1", "p2", "p1"],
        "n": [5, 6, 7],
    }
    assert recut("count", *items, "--by", "../../#key", stdin=POSTS).stdout.decode() == "7\t1\nué\t2\n"
    assert recut("grep", "-c", *ROOT, *config, "--key", "#key", "^7$", stdin=POSTS).stdout == b"1\n"


def test_the_names_of_elements_are_keys(recut):
    text = '<?xml version="1.0" encoding="latin1"?><m><node><t/></node><é:way><é:t/></é:way></m>'.encode(
        "latin1"
    )
    how = ("cat", "--xml", "node,way", "--each", "t", "--fields", "a=../#key,b=#key")
    assert recut(*how, stdin=text).stdout.decode() == "a,b\nnode,t\né:way,é:t\n"


def test_a_member_that_is_called_like_the_name_wins(recut):
    assert (
        recut("cat", *ROOT, "--fields", "#key", stdin='{"a": {"#key": 1}, "b": {}}').stdout == b"#key\n1\nb\n"
    )


def test_a_key_called_key_leads_to_the_name(recut):
    assert b"#key" in recut("count", *ROOT, "--by", "key", stdin=POSTS, status=2).stderr


@pytest.mark.parametrize(
    ("options", "text", "table"),
    [
        (["--members", "", "--with", "key"], '{"a": {"n": 5}}', b"key,n\na,5\n"),
        (["--members", "", "--with", "number"], '{"a": {"n": 5}}', b"key,number,n\na,1,5\n"),
        (["--xml", "a", "--with", "key"], "<a><n>5</n></a>", b"key,n\na,5\n"),
    ],
)
def test_a_table_with_a_key_has_all_the_columns(recut, options, text, table):
    assert recut("cat", *options, "--as", "csv", stdin=text).stdout == table


@pytest.mark.parametrize(
    ("columns", "extra", "value", "row"),
    [
        ("key: string\nn: int64", [], '{"n": 5}', {"key": "a", "n": 5}),
        (
            "key: string\nline: int64\nn: int64",
            ["--with", "line"],
            '{"n": 5}',
            {"key": "a", "line": 1, "n": 5},
        ),
        ("with = key\nkey: string", [], '{"key": "b"}', {"key": "a", "key_2": "b"}),
    ],
)
def test_a_schema_may_list_the_key(recut, columns, extra, value, row):
    recut.write("s", f"recut schema 1\n{columns}\n")
    recut("cat", *ROOT, *extra, "--schema", "s", "-o", "out.parquet", stdin=f'{{"a": {value}}}')
    assert pq.read_table(recut.folder / "out.parquet").to_pylist() == [row]
