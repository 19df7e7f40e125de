"""`inspect` shows the types that a table would have for its sample."""

import json

import pytest

CASES = {
    "csv": (
        "id,zip,day,price\n" + "1,7,2024-01-31,2\n" * 2000 + "2,007,2024-02-01,2.5\n",
        {"id": "int64", "zip": "string", "day": "date32", "price": "float64"},
    ),
    "json": (
        '{"id":1,"a/b":true,"user":{"age":2.5},"tags":["x"],"mixed":1}\n{"id":2,"mixed":"x"}\n',
        {"id": "int64", "/a~1b": "bool", "/user/age": "float64", "tags": "list<string>", "mixed": "string"},
    ),
    "xml": (
        "<all>" + '<r id="1"><n>1</n><n>2</n><price unit="EUR">2.5</price></r>' * 3 + "</all>",
        {"@id": "int64", "n[*]": "list<int64>", "price": "float64", "price/@unit": "string"},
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
