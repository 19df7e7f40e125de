"""Keys that start with $/, at the root of the document that holds a record."""

import bz2
import gzip
import json
import random
import zipfile

import pyarrow.parquet as pq
import pytest

SPLITS = [["-j", "1"], ["-j", "3", "--split-size", "7"], ["-j", "2", "--split-size", "64"]]
ROWS = ["--path", "/rows"]
BEFORE = '{"name":"Acme","rows":[{"n":2},{"n":1}]}'
AFTER = '{"rows":[{"n":2},{"n":1}],"name":"Acme"}'


def printed(recut, *args, **options):
    done = recut(*args, **options)
    assert done.stderr == b""
    return done.stdout.decode()


def rows_of(recut, flags, keys, *inputs, **options):
    fields = ",".join(f"k{i}={key}" for i, key in enumerate(keys))
    done = recut("cat", *flags, "--fields", fields, "--as", "json", *inputs, **options)
    return [list(json.loads(line).values()) for line in done.stdout.splitlines()]


def random_value(rng, depth):
    kind = rng.randrange(5 if depth < 3 else 3)
    if kind == 3:
        return {name: random_value(rng, depth + 1) for name in rng.sample(["a", "b", "é", 'q"}', "rows"], 3)}
    if kind == 4:
        return [random_value(rng, depth + 1) for _ in range(rng.randrange(4))]
    return [rng.randrange(99), rng.choice(['\\"],{:', "x", ""]), rng.choice([None, True])][kind]


def random_steps(rng, value):
    """Steps into VALUE, the last of which may lead nowhere."""
    if rng.random() < 0.2:
        return rng.choice([[], ["nowhere"], [7]])
    if not value or not isinstance(value, dict | list):
        return []
    step = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    return [step, *random_steps(rng, value[step])]


def follow(value, steps):
    for step in steps:
        is_there = step in (
            value if isinstance(value, dict) else range(len(value) if isinstance(value, list) else 0)
        )
        value = value[step] if is_there else None
    return value


def shuffled(rng, members):
    return dict(rng.sample(list(members.items()), len(members)))


@pytest.mark.parametrize("seed", range(30))
def test_json_keys_give_what_python_finds(recut, seed):
    rng = random.Random(seed)
    records = {f"r{i}": {"n": i, "a": random_value(rng, 1)} for i in range(rng.randint(1, 5))}
    option = rng.choice(["--path", "--members"])
    inner = {name: random_value(rng, 1) for name in "ab"}
    outer = {name: random_value(rng, 0) for name in "abc"}
    paths = [[name, *random_steps(rng, outer[name])] for name in rng.choices("abc", k=3)]
    paths += [["in", 1, name, *random_steps(rng, inner[name])] for name in "ab"] + [["in", 0], ["in", 2, "z"]]
    paths = rng.sample(paths, rng.randint(1, 4))
    inner["rows"] = list(records.values()) if option == "--path" else records
    document = shuffled(rng, outer | {"in": [5, shuffled(rng, inner), {"z": 6}]})
    recut.write("in", json.dumps(document, indent=rng.choice([None, 1]), ensure_ascii=rng.random() < 0.5))
    keys = ["/".join(["$", *map(str, steps)]) for steps in paths]
    wanted = [[*(follow(document, steps) for steps in paths), record["n"]] for record in records.values()]
    found = rows_of(recut, [option, "/in/1/rows", *rng.choice(SPLITS)], [*keys, "n"], "in")
    assert [row[-len(keys) - 1 :] for row in found] == wanted


FEED = """<?xml version="1.0"?><!DOCTYPE rss [<!ENTITY co "Acme"><!ATTLIST rss lang CDATA "pt">]>
<rss v="2"><!-- <title>no</title> --><other><title>no</title></other>
<channel id="c"><title>&co; <b>news</b></title><meta k="a" v="1"/><meta k="b" v="2"/>
<item><title>one</title></item><tag>x</tag><item><title>two</title></item><tag>y</tag>
</channel><end at="9"><![CDATA[<bye>]]></end></rss>"""


@pytest.mark.parametrize("split", SPLITS, ids=str)
@pytest.mark.parametrize(
    ("key", "value", "precedes"),
    [
        ("$/@v", "2", True),
        ("$/@lang", "pt", True),
        ("$/@none", None, True),
        ("$/channel/@id", "c", True),
        ("$/channel/title", "Acme news", True),
        ("$/channel/title/b", "news", True),
        ("$/channel/meta[@k=b]/@v", "2", True),
        ("$/other/title[*]", ["no"], True),
        ("$/channel/tag[*]", ["x", "y"], False),
        ("$/channel/tag[2]", "y", False),
        ("$/end", "<bye>", False),
        ("$/end/@at", "9", False),
        ("$/none", None, False),
    ],
)
def test_xml_keys(recut, split, key, value, precedes):
    flags = ["--xml", "item", *split]
    recut.write("in", FEED)
    assert rows_of(recut, flags, [key, "title"], "in") == [[value, "one"], [value, "two"]]
    if precedes:
        assert rows_of(recut, flags, [key], stdin=FEED) == [[value]] * 2
    else:
        assert recut.codes("cat", *flags, "--fields", key, stdin=FEED, status=2) == ["root-key"]


def test_names_in_a_declared_encoding(recut):
    text = '<?xml version="1.0" encoding="latin1"?><s><é>ü</é><ö>no</ö><r/></s>'.encode("latin1")
    assert rows_of(recut, ["--xml", "r"], ["$/é"], stdin=text) == [["ü"]]


@pytest.mark.parametrize("split", SPLITS, ids=str)
def test_an_element_that_comes_again_is_refused(recut, split):
    recut.write("in", "<s><g><name>A</name><r/></g><g><name>B</name><r/></g></s>")
    flags = ["--xml", "r", *split]
    assert recut.codes("cat", *flags, "--fields", "$/g/name", "in", status=2) == ["root-key"]
    assert rows_of(recut, flags, ["$/g[1]/name[1]"], "in") == [["A"], ["A"]]
    assert rows_of(recut, flags, ["$/g[*]/name"], "in") == [[["A", "B"]]] * 2
    assert rows_of(recut, ["--xml", "g", "--each", "r", *split], ["../name"], "in") == [["A"], ["B"]]


@pytest.mark.parametrize(
    ("flags", "text", "key"),
    [
        (ROWS, BEFORE, "$/rows"),
        (ROWS, BEFORE, "$/rows/0/n"),
        (["--members", ""], '{"a":{}}', "$/a"),
        (["--xml", "item"], FEED, "$/channel"),
        (["--xml", "item"], FEED, "$/channel/item/title"),
        (["--xml", "item"], FEED, "$/."),
    ],
    ids=range(6),
)
def test_a_key_that_leads_to_the_records_is_refused(recut, flags, text, key):
    recut.write("in", text)
    assert recut.codes("cat", *flags, "--fields", key, "in", status=2) == ["root-key"]


@pytest.mark.parametrize("split", SPLITS, ids=str)
@pytest.mark.parametrize("more", [[], ["--rejects", "bad"]], ids=str)
@pytest.mark.parametrize(
    ("flags", "text"),
    [
        (ROWS, '{"v":1,"rows":[1]}\n{"v":2,"rows":[2]}\n{"v":3,"rows":[3]}'),
        (ROWS, '{"rows":[1],"v":1}\n{"rows":[2],"v":2}'),
        (["--members", "/m"], '{"v":1,"m":{"a":1}}{"v":2,"m":{"b":1}}'),
        (["--json"], '{"v":1}\n[{"v":2}]'),
        (["--xml", "r"], "<s><v>1</v><r/></s><s><v>2</v><r/></s>"),
        (["--xml", "r"], "<s><r/><v>1</v></s><r><v>2</v></r>"),
        (["--xml", "r"], "<r><v>1</v></r><s><r><v>2</v></r></s>"),
    ],
    ids=range(7),
)
def test_a_second_document_is_refused(recut, split, more, flags, text):
    recut.write("in", text)
    done = recut("cat", *flags, *split, *more, "--fields", "v=$/v", "in", status=2, env={"RECUT_CODES": "1"})
    assert b"[several-documents]" in done.stderr
    assert len(done.stdout.splitlines()) <= 2


@pytest.mark.parametrize("split", SPLITS, ids=str)
def test_a_record_may_be_its_own_document(recut, split):
    pages = '{"rows":[{"n":1},{"n":2}],"v":1}\n{"v":2,"rows":[{"n":3}]}\n'
    for framing in ("--json", "--json-values"):
        assert rows_of(recut, [framing, *split], ["$/v"], stdin=pages) == [[1], [2]]
        flags = [framing, "--each", "rows", *split]
        assert rows_of(recut, flags, ["$/v", "n"], stdin=pages) == [[1, 1], [1, 2], [2, 3]]
    pages = '<s v="1"><l><r/><r/></l></s><s v="2"><l><r/></l></s>'
    assert rows_of(recut, ["--xml", "s", "--each", "l/r", *split], ["$/@v"], stdin=pages) == [
        ["1"],
        ["1"],
        ["2"],
    ]


def test_a_top_level_array_has_no_members(recut):
    assert recut.codes("cat", "--json", "--fields", "$/v", stdin='[{"v":1}]') == ["missing-key"]


def test_an_exact_name_wins(recut):
    text = '{"id":0,"rows":[{"$":{"id":1}},{},{"$/id":2},{"x":"$"}]}'
    assert rows_of(recut, ROWS, ["$/id"], stdin=text) == [[1], [0], [2], [0]]
    assert printed(recut, "cat", "--csv", "--fields", "$/id", stdin="a,$/id\nx,y\n") == "$/id\ny\n"


@pytest.mark.parametrize("text", [BEFORE, AFTER], ids=["before", "after"])
def test_every_verb_takes_it_from_each_file(recut, text):
    recut.write("a.gz", gzip.compress(text.encode()))
    recut.write("b.bz2", bz2.compress(text.replace("Acme", "Bolt").encode("utf-16")))
    with zipfile.ZipFile(recut.folder / "c.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("c", text.replace("Acme", "Core"))
    files = [*ROWS, "b.bz2", "a.gz", "c.zip"]
    assert printed(recut, "count", "--by", "$/name", *files) == "Acme\t2\nBolt\t2\nCore\t2\n"
    assert printed(recut, "grep", "--key", "$/name", "Co", *files) == '{"n":2}\n{"n":1}\n'
    order = ["--key", "$/name,n", "--fields", "name=$/name,n"]
    wanted = [(name, n) for name in ("Acme", "Bolt", "Core") for n in (1, 2)]
    assert printed(recut, "sort", *order, *files).split()[1:] == [f"{name},{n}" for name, n in wanted]
    recut("sort", *order, *files, "-o", "out.parquet")
    assert [tuple(row.values()) for row in pq.read_table(recut.folder / "out.parquet").to_pylist()] == wanted
    mapped = printed(recut, "run", "--fields", "$/name,n", "--map", "cat", "--quiet", *files)
    assert sorted(mapped.splitlines()) == [f"{name}\t{n}" for name, n in wanted]


def test_a_pipe_is_read_once(recut):
    assert rows_of(recut, ROWS, ["$/name"], stdin=gzip.compress(BEFORE.encode())) == [["Acme"]] * 2
    for output in ([], ["-o", "out.parquet"]):
        assert recut.codes("cat", *ROWS, "--fields", "$/name", *output, stdin=AFTER, status=2) == ["root-key"]
    recut("cat", *ROWS, "--fields", "$/name", "-o", "out.parquet", stdin=BEFORE)
    assert pq.read_table(recut.folder / "out.parquet").to_pydict() == {"$/name": ["Acme"] * 2}


def test_a_long_file(recut):
    rows = [{"n": n, "pad": "x" * 100} for n in range(50_000)]
    recut.write("in", json.dumps({"other": rows, "early": 1, "rows": rows, "late": 2}))
    keys = ["$/early", "$/late", "n"]
    assert rows_of(recut, [*ROWS, "--range", "50000"], keys, "in") == [[1, 2, 49_999]]
    assert rows_of(recut, [*ROWS, "--range", "1"], keys[:1], stdin=recut.read("in")) == [[1]]
    mapped = printed(
        recut,
        "run",
        *ROWS,
        "--fields",
        "$/late",
        "--map",
        "uniq",
        "--reduce",
        "uniq",
        "--split-size",
        "1M",
        "--quiet",
        "in",
    )
    assert mapped.split() == ["2"]


def test_an_index_does_not_hide_a_second_document(recut):
    recut.write("in", "".join(json.dumps({"v": v, "rows": [{"n": 1}] * 500}) for v in (1, 2)))
    recut("index", *ROWS, "--split-size", "1K", "in")
    assert rows_of(recut, [*ROWS, "--range", "400"], ["$/v"], "in") == [[1]]
    assert recut.codes("cat", *ROWS, "--range", "900", "--fields", "$/v", "in", status=2) == [
        "several-documents"
    ]


@pytest.mark.parametrize("split", SPLITS, ids=str)
def test_bad_records_do_not_hide_it(recut, split):
    recut.write("in", '{"rows":[\n{"n":1},\n{"n":[2,"name":"no"},\n{"n":3}\n],"name":"Acme"}')
    assert recut.codes("cat", *ROWS, *split, "--fields", "$/name", "in", status=2) == ["json-syntax"]
    flags = [*ROWS, *split, "--rejects", "bad"]
    assert rows_of(recut, flags, ["$/name", "n"], "in") == [["Acme", 1], ["Acme", 3]]
    recut.write("in", '{"rows":[{"n":1}],"name":{"a":"Ac')
    assert recut.codes("cat", *flags, "--fields", "$/name", "in", status=2) == ["root-key"]


@pytest.mark.parametrize("form", ["json", "excel"])
def test_a_root_value_that_is_not_utf8_stays_out_of_forms_that_promise_it(recut, form):
    recut.write("in", b'<r k="a\x83" j="b"><e>1</e></r>')
    flags = ("cat", "--xml", "e", "--as", form, "in", "--fields")
    assert recut.codes(*flags, "$/@k", status=2) == ["encoding"]
    assert b"b" in recut(*flags, "$/@j").stdout
