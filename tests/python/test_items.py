"""The items within records, as records and as tables."""

import json

import pytest

import recut

ORDERS = b'[{"items": [{"n": 1}, {"n": 2}], "id": "a"},\n{"id": "b"},\n{"id": "c", "items": [{"n": "x"}]}]'


def test_records():
    found = [(r.number, r.line, r.bytes) for r in recut.records(ORDERS, json=True, each="items")]
    assert found == [(1, 1, b'{"n": 1}'), (2, 1, b'{"n": 2}'), (3, 3, b'{"n": "x"}')]
    rows = recut.records(ORDERS, json=True, each="items", fields=["../id"], form="json")
    assert [json.loads(row.bytes) for row in rows] == [{"../id": name} for name in "aac"]


def test_a_table_whose_framing_is_found():
    table = recut.read(ORDERS, each="items", fields=["order=../id", "n"])
    assert table.to_arrow().to_pydict() == {"order": ["a", "a", "c"], "n": ["1", "2", "x"]}
    assert table.head(1).to_arrow().num_rows == 1
    assert table.select(["order"]).to_polars()["order"].to_list() == ["a", "a", "c"]


def test_a_bad_item_is_reported_as_its_record():
    with pytest.raises(recut.BadRecord) as failure:
        recut.read(ORDERS, json=True, each="items", types={"n": int}).to_arrow()
    assert (failure.value.code, failure.value.offset) == ("misfit", ORDERS.index(b'{"id": "c"'))


@pytest.mark.parametrize(
    "read",
    [lambda **how: list(recut.records(ORDERS, **how)), lambda **how: recut.read(ORDERS, **how).to_arrow()],
)
def test_a_path_that_matches_nowhere(read):
    with pytest.raises(recut.Error, match="'items'") as failure:
        read(json=True, each="item")
    assert failure.value.code == "path-missing"


@pytest.mark.parametrize("form", [None, "line"])
def test_a_record_of_more_items_than_a_batch_holds(form):
    numbers = range(300_000)
    records = recut.records(json.dumps({"n": list(numbers)}).encode(), json=True, each="n", form=form)
    assert [int(record.bytes) for record in records] == list(numbers)
