"""`inspect` shows the tree of types that a table would have for its sample."""

import collections
import json
import os
import random
import subprocess

import pytest

CASES = {
    "csv": (
        "id,zip,day,price\n" + "1,7,2024-01-31,2\n" * 2000 + "2,007,2024-02-01,2.5\n",
        {"id": "int64", "zip": "string", "day": "date32", "price": "float64"},
    ),
    "json": (
        '{"id":1,"a/b":true,"user":{"age":2.5},"tags":["x"],"mixed":1}\n{"id":2,"mixed":"x"}\n',
        {
            "id": "int64",
            "/a~1b": "bool",
            "user": "struct",
            "/user/age": "float64",
            "tags": "list<string>",
            "mixed": "string",
        },
    ),
    "xml": (
        "<all>" + '<r id="1"><n>1</n><n>2</n><price unit="EUR">2.5</price></r>' * 3 + "</all>",
        {
            "@id": "int64",
            "n[*]": "list<int64>",
            "price": "struct",
            "price/@unit": "string",
            "price/#text": "float64",
        },
    ),
}


@pytest.mark.parametrize("kind", CASES)
def test_fields_have_types(recut, tmp_path, kind):
    content, wanted = CASES[kind]
    path = tmp_path / f"in.{kind}"
    path.write_text(content)
    found = json.loads(recut("inspect", "--as", "json", path).stdout)
    assert {field["name"]: field["type"] for field in found["fields"]} == wanted
    assert "float64" in recut("inspect", path).stdout.decode()


def test_the_options_of_a_table_bear_on_the_types(recut):
    text = "id;price;day\n1;1.200,5;25/04/2024\n2;7,5;26/04/2024\n"
    flags = ["--thousands", ".", "--date-format", "%d/%m/%Y", "--types", "id:int8"]
    shown = recut("inspect", "--as", "json", *flags, stdin=text).stdout
    assert [field["type"] for field in json.loads(shown)["fields"]] == ["int8", "float64", "date32"]
    recut("inspect", "--types", "id:whole", stdin=text, status=2)


def fields_of(recut, content, *flags):
    recut.write("in", content)
    return json.loads(recut("inspect", "--as", "json", *flags, "in").stdout)["fields"]


def random_value(rng, depth):
    kind = rng.choice(["number", "text"] + ["object", "object", "array"] * (depth < 3))
    if kind == "object":
        return {name: random_value(rng, depth + 1) for name in rng.sample("abcdefgh", rng.randint(1, 3))}
    if kind == "array":
        return [random_value(rng, depth + 1)] * rng.randint(1, 3)
    return rng.randint(0, 9) if kind == "number" else "x"


def as_element(name, value):
    if isinstance(value, list):
        return "".join(as_element(name, item) for item in value)
    if not isinstance(value, dict):
        return f'<{name} u="1">{value}</{name}>' if name < "d" else f"<{name}>{value}</{name}>"
    return f"<{name}>{''.join(as_element(*member) for member in value.items())}</{name}>"


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("flags", [["--json"], ["--xml", "r"]], ids=["json", "xml"])
def test_the_tree_is_the_schema_of_the_table(recut, flags, seed):
    rng = random.Random(seed)
    records = [{name: random_value(rng, 0) for name in rng.sample("abcdefgh", 4)} for _ in range(2)]
    text = json.dumps(records) if flags == ["--json"] else f"<all>{as_element('r', records)}</all>"
    fields = fields_of(recut, text, *flags)
    lines = recut("schema", *flags, "in").stdout.decode().splitlines()[1:]
    assert [(f["depth"], f["type"]) for f in fields] == [
        ((len(line) - len(line.lstrip())) // 2, line.split(": ")[1]) for line in lines
    ]
    assert [f["repeats"] for f in fields] == ["list<" in line for line in lines]
    assert recut.codes("cat", *flags, "--fields", ",".join(f["name"] for f in fields), "in") == []


def test_the_page_shows_a_tree(recut):
    record = {"id": 1, "items": [{"sku": "a", "tags": ["x"]}]}
    lines = recut("inspect", stdin=json.dumps([record] * 2)).stdout.decode().split("\n\n")[1].splitlines()
    assert [line.split()[:2] for line in lines[1:]] == [
        ["id", "int64"],
        ["items/*", "list<struct>"],
        ["sku", "string"],
        ["tags/*", "list<string>"],
    ]
    assert [len(line) - len(line.lstrip()) for line in lines[1:]] == [2, 2, 4, 4]


def test_a_large_tree_loses_its_deepest_levels(recut):
    leaves = dict.fromkeys("abcdefghij", 1)
    record = {f"c{i}": {f"m{j}": leaves for j in range(20)} for i in range(20)}
    fields = fields_of(recut, json.dumps([record] * 2), "--json")
    assert collections.Counter(field["depth"] for field in fields) == {0: 20, 1: 400}
    assert "and 400 more fields" in recut("inspect", "--json", "in").stdout.decode()


def test_names_that_are_data_are_not_listed(recut):
    records = [{"few": {f"k{i}": 1 for i in range(200)}, "many": {f"k{i}": {"n": 1} for i in range(2000)}}]
    assert [(f["name"], f["type"]) for f in fields_of(recut, json.dumps(records * 2), "--json")] == [
        ("few", "struct"),
        ("many", "map<string,struct>"),
        ("/many/*/n", "int64"),
    ]


@pytest.mark.parametrize(
    "name",
    ["a b", "-x", "it's", "$(touch hit)", "\x1b]0;t\x07\n", "a/b~,=", "..", "7", "", "订单"],
    ids=ascii,
)
def test_the_commands_for_lists_work_when_pasted(recut, name):
    recut.write("in", json.dumps([{"id": 1, name: [{name: [{"n": 1}, {"n": 2}]}]}] * 2))
    shown = recut("inspect", "in").stdout.decode()
    assert shown.replace("\n", "").isprintable()
    commands = json.loads(recut("inspect", "--as", "json", "in").stdout)["other_commands"]
    assert shown.split("\n\n")[-2].splitlines()[1:] == [f"  {command}" for command in commands]
    path = {"PATH": f"{recut.program.parent}:{os.environ['PATH']}"}
    printed = [subprocess.check_output(["bash", "-c", c], cwd=recut.folder, env=path) for c in commands]
    assert [len(text.splitlines()) for text in printed] == [2, 4, 0]
    assert recut.names() == ["in", "tables"]
    assert len(recut.names("tables")) == 3


def test_a_field_that_comes_late_has_an_example(recut):
    fields = fields_of(recut, '{"a":1}\n' * 2500 + '{"b":2}\n')
    assert [field["examples"] for field in fields] == [["1"] * 3, ["2"]]
