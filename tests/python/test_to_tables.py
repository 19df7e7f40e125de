"""to_tables(). The command's tests cover the names of tables and columns."""

import io
import json
import random

import pytest

import recut

RECORDS = b"""
{"_id":"a","who":{"name":"Ana","seen":[[1,2],[]]},"prices":{"tea":{"n":2,"tags":["hot"]},"cup":null}}
{"_id":"b"}
{"_id":"c","who":{"seen":[null,[3]]},"prices":{"pot":{"tags":[null]}}}
"""
TYPES = {"prices": "map<string,struct<n:int8,tags:list<string>>>"}
TABLES = {
    "main": {"_id": [1, 2, 3], "_id_2": ["a", "b", "c"], "who_name": ["Ana", None, None]},
    "who_seen": {"_id": [1, 2, 3, 4], "_parent": [1, 1, 3, 3]},
    "who_seen_value": {"_id": [1, 2, 3], "_parent": [1, 1, 4], "value": [1, 2, 3]},
    "prices": {"_id": [1, 2, 3], "_parent": [1, 1, 3], "key": ["tea", "cup", "pot"], "n": [2, None, None]},
    "prices_tags": {"_id": [1, 2], "_parent": [1, 3], "value": ["hot", None]},
}


def as_dicts(table):
    tables = table.to_tables()
    for each in tables.values():
        each.validate(full=True)
    return {name: each.to_pydict() for name, each in tables.items()}


@pytest.mark.parametrize("source", [bytes, io.BytesIO])
def test_each_list_and_map_is_a_table(source):
    assert as_dicts(recut.read(source(RECORDS), json=True, types=TYPES)) == TABLES


def test_selections_choose_the_tables_and_their_rows():
    table = recut.read(RECORDS, json=True, types=TYPES)
    assert as_dicts(table.select("prices")) == {
        "main": {"_id": [1, 2, 3]},
        **{name: TABLES[name] for name in ("prices", "prices_tags")},
    }
    assert as_dicts(table.head(0)) == {name: {c: [] for c in columns} for name, columns in TABLES.items()}
    assert as_dicts(table.head(2))["who_seen"] == {"_id": [1, 2], "_parent": [1, 1]}


def test_ids_go_on_across_batches():
    rng = random.Random(1)
    texts = [[["x" * 200] * rng.randrange(3) for _ in range(rng.randrange(4))] for _ in range(10_000)]
    source = "".join(json.dumps({"a": [{"b": b} for b in a]}) + "\n" for a in texts).encode()
    tables = recut.read(source, json=True).to_tables()
    assert tables["a_b"]["value"].num_chunks > 1
    for name, lists in ("a", texts), ("a_b", [b for a in texts for b in a]):
        parents = [number for number, items in enumerate(lists, 1) for _ in items]
        assert tables[name]["_parent"].to_pylist() == parents
        assert tables[name]["_id"].to_pylist() == list(range(1, len(parents) + 1))


def test_failures_are_raised_as_themselves():
    with pytest.raises(recut.BadRecord):
        recut.read(b'{"a":[1,"x"]}', json=True, types={"a": "list<int8>"}).to_tables()
    with pytest.raises(recut.Error) as failure:
        recut.read(json.dumps({f"k{n}": [] for n in range(1000)}).encode(), json=True).to_tables()
    assert failure.value.code == "too-many-tables"
