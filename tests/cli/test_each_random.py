"""--each equals a plain loop over what Python's json and ElementTree read, for seeded random documents."""

import collections
import io
import json
import os
import random
from xml.etree import ElementTree

import pyarrow.parquet
import pytest
from configs import every_config

SEED = int(os.environ.get("RECUT_TEST_SEED", 1))
NAMES = ["a", "b", "é"]
TEXTS = ["", "x", 'a "]}, \\', "é\n", "<a>&"]
Item = collections.namedtuple("Item", "value parents key")


def random_value(rng, depth):
    kind = rng.choice("sn0ooaa" if depth > 0 else "sn0")
    if kind == "o":
        return {name: random_value(rng, depth - 1) for name in rng.sample(NAMES, rng.randint(0, 3))}
    if kind == "a":
        return [random_value(rng, depth - 1) for _ in range(rng.randint(0, 4))]
    return {"s": rng.choice(TEXTS), "n": rng.randint(-9, 999), "0": None}[kind]


def children(value):
    return value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()


def json_items(value, steps, parents=(), key=None, is_wild=False):
    if not steps:
        values = value if isinstance(value, list) else [value] * (is_wild or value is not None)
        yield from (Item(each, parents, key) for each in values)
        return
    is_object = isinstance(value, dict)
    for name, child in children(value):
        if steps[0] in ("*", str(name)):
            around = (value, *parents) if is_object else parents
            named = name if is_object and steps[0] == "*" else key
            yield from json_items(child, steps[1:], around, named, steps[0] == "*")


def member(item, levels_up, name):
    holder = (item.value, *item.parents, None, None)[levels_up]
    return holder.get(name) if isinstance(holder, dict) else None


def json_file(rng):
    records = [random_value(rng, 5) for _ in range(400)]
    layouts = [{"indent": 1}, {"separators": (",", ":"), "ensure_ascii": False}, {}]
    return records, "[" + ",\n".join(json.dumps(record, **rng.choice(layouts)) for record in records) + "]"


def objects(output):
    return [json.loads(line) for line in output.splitlines()]


@every_config
@pytest.mark.parametrize("path", ["", "a", "*", "a/*/b", "*/*", "é/1", "*/a/*/é"])
def test_json(recut, config, path):
    records, text = json_file(random.Random(f"{SEED} {path}"))
    recut.write("in.json", text)
    items = [item for record in records for item in json_items(record, path.split("/") if path else [])]
    assert items
    each = ["--each", path, "--quiet", *config]
    assert objects(recut("cat", "in.json", *each).stdout) == [item.value for item in items]
    assert recut("count", "in.json", *each).stdout == b"%d\n" % len(items)

    fields = ["--fields", "it=.,a,../b,../../a", "--as", "json", "--with", "number"]
    fields += ["--with", "key"] * ("*" in path)
    rows = [
        {"number": number, "it": item.value, "a": member(item, 0, "a")}
        | {"../b": member(item, 1, "b"), "../../a": member(item, 2, "a")}
        | ({"key": item.key} if "*" in path else {})
        for number, item in enumerate(items, 1)
    ]
    assert objects(recut("cat", "in.json", *each, *fields).stdout) == rows
    assert objects(recut("run", "--json", *each, *fields, "--reducers", 0, stdin=text).stdout) == rows


@pytest.mark.parametrize("path", ["a/*", "*/b", "/*/*/é", "b/*/0"])
def test_a_json_key_takes_all_its_matches(recut, path):
    def matches(value, steps):
        if not steps:
            return [value]
        chosen = (child for name, child in children(value) if steps[0] in ("*", str(name)))
        return [found for child in chosen for found in matches(child, steps[1:])]

    records, text = json_file(random.Random(f"{SEED} {path}"))
    steps = path.lstrip("/").split("/")
    start = steps[: steps.index("*")]
    has_list = [any(isinstance(found, dict | list) for found in matches(record, start)) for record in records]
    expected = [
        {"all": matches(record, steps) if has else None}
        for record, has in zip(records, has_list, strict=True)
    ]
    assert (
        objects(recut("cat", "--json", "--fields", f"all={path}", "--as", "json", stdin=text).stdout)
        == expected
    )


def random_element(rng, name, depth):
    element = ElementTree.Element(name, {"n": str(rng.randint(0, 9999)), "k": rng.choice(TEXTS)})
    element.text = rng.choice(TEXTS)
    element.extend(
        random_element(rng, rng.choice(NAMES), depth - 1) for _ in range(rng.randint(0, 4 * (depth > 0)))
    )
    return element


@every_config
@pytest.mark.parametrize("encoding", ["utf-8", "iso-8859-1"])
@pytest.mark.parametrize("path", ["a", "é/b", "a[@k='x']/é", "b[2]/a/a"])
def test_xml(recut, config, encoding, path):
    rng = random.Random(f"{SEED} {path}")
    document = ElementTree.Element("all")
    document.extend(random_element(rng, "r", 3) for _ in range(200))
    recut.write("in.xml", ElementTree.tostring(document, encoding, xml_declaration=True))
    parent_of = {child: parent for record in document for parent in record.iter() for child in parent}
    rows = [
        {"key": item.tag, "@n": int(item.get("n")), "text": "".join(item.itertext())}
        | {
            "up": int(parent_of[item].get("n")),
            "../b[*]/@n": [int(b.get("n")) for b in parent_of[item].findall("b")],
        }
        for record in document
        for item in record.findall(path)
    ]
    assert rows
    options = [
        "--xml",
        "r",
        "--each",
        path,
        "--fields",
        "@n,text=.,up=../@n,../b[*]/@n",
        "--with",
        "key",
        *config,
    ]
    for verb, expected in [
        (["cat"], rows),
        (["sort", "-n", "--key", "../@n"], sorted(rows, key=lambda row: row["up"])),
    ]:
        written = recut(*verb, "in.xml", *options, "--as", "parquet").stdout
        assert pyarrow.parquet.read_table(io.BytesIO(written)).to_pylist() == expected

    counts = collections.Counter(str(row["up"]) for row in rows)
    printed = recut("count", "in.xml", "--xml", "r", "--each", path, "--by", "../@n", *config).stdout.decode()
    assert printed == "".join(f"{key}\t{count}\n" for key, count in sorted(counts.items()))


@every_config
@pytest.mark.parametrize(
    "verb", [["cat"], ["sort", "-n", "--key", "n"], ["grep", "."]], ids=lambda verb: verb[0]
)
@pytest.mark.parametrize("fields", [[], ["--fields", "n"]], ids=["members", "keys"])
def test_a_misfit_takes_its_whole_record_along(recut, config, verb, fields):
    rng = random.Random(SEED)
    numbers = iter(range(10**6))
    records = [
        [{"n": "x" if rng.random() < 0.004 else next(numbers)} for _ in range(rng.choice([0, 1, 5, 200]))]
        for _ in range(200)
    ]
    recut.write("in.jsonl", "".join(json.dumps({"items": items}) + "\n" for items in records))
    options = [
        "--each",
        "items",
        *fields,
        "--types",
        "n:int64",
        "--rejects",
        "bad",
        "--as",
        "parquet",
        *config,
    ]
    table = pyarrow.parquet.read_table(io.BytesIO(recut(*verb, "in.jsonl", *options).stdout))
    bad = [items for items in records if {"n": "x"} in items]
    assert table.to_pylist() == [item for items in records if items not in bad for item in items]
    assert [json.loads(reject["text"])["items"] for reject in objects(recut.read("bad"))] == bad != []
