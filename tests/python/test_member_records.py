"""The members of an object, as records and as a table."""

import json

import pytest

import recut

EXPORT = b'{"users": {"u1": {"n": 1}, "u2": {"n": 2}, "u3": {"n": 3}}}'


def test_a_record_is_json_by_itself():
    records = recut.records(EXPORT, members="/users")
    assert [json.loads(record.bytes) for record in records] == [{f"u{n}": {"n": n}} for n in (1, 2, 3)]


def test_a_table_starts_with_the_key(tmp_path):
    path = tmp_path / "export.json"
    path.write_bytes(EXPORT)
    assert recut.read(path, members="/users").to_arrow().to_pydict() == {
        "key": ["u1", "u2", "u3"],
        "n": [1, 2, 3],
    }
    assert recut.read(EXPORT, members="").to_arrow()["key"].to_pylist() == ["users"]
    with pytest.raises(recut.Error, match='members="/users"'):
        recut.read(path).to_arrow()
