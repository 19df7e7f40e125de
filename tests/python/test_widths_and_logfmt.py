"""Typed tables from fixed widths and from logfmt."""

import datetime
import random

import pytest

import recut


def rows(source, **options):
    return recut.read(source, **options).to_arrow().to_pylist()


def orders(count):
    chance = random.Random(count)
    return [
        {
            "id": i,
            "day": datetime.date(2024, 1, 1) + datetime.timedelta(chance.randrange(400)),
            "name": chance.choice(["Ana Silva", "Müller", "城市", 'a "b"']),
            "total": chance.choice([None, chance.randrange(-9000, 9000) / 4]),
        }
        for i in range(count)
    ]


def aligned(row):
    return f"{row['id']:6} {row['day']} {row['name']:10}{'' if row['total'] is None else row['total']:>10}"


def paired(row):
    return " ".join(
        f'{key}="{str(value).replace(chr(34), chr(92) + chr(34))}"'
        for key, value in row.items()
        if value is not None
    )


@pytest.mark.parametrize(
    ("line", "options"),
    [
        (aligned, {"widths": "id:6,:1,day:10,name:11,total:10"}),
        (aligned, {"widths": {"id": 7, "day": 11, "name": 10, "total": "*"}}),
        (
            lambda row: aligned(row).rstrip(),
            {"widths": [("id", 6), (None, 1), ("day", 10), ("name", 11), "total:10"]},
        ),
        (paired, {"logfmt": True}),
        (paired, {}),
    ],
)
def test_values_and_their_own_schema(tmp_path, line, options):
    expected = orders(3000)
    path = tmp_path / "orders.txt"
    path.write_text("".join(f"{line(row)}\n" for row in expected), encoding="utf-8")
    table = recut.read(path, **options)
    assert table.to_arrow().to_pylist() == expected
    assert rows(path, schema=table.schema, **options) == expected


def test_an_aligned_table_needs_no_option(tmp_path):
    expected = orders(50)
    path = tmp_path / "orders.lst"
    lines = [f"{'id':>6} {'day':10} {'name':10}{'total':>10}", *map(aligned, expected)]
    path.write_text("\n".join(lines), encoding="utf-8")
    assert rows(path) == expected


def test_widths_without_names():
    assert rows(b"ab 12\n", widths=[2, 3]) == [{"1": "ab", "2": 12}]


def test_late_keys_and_repeats_widen_the_table():
    log = b"a=1 b=x\n" * 200_000 + b"a=2 a=- a=2.5 c\n"
    table = recut.read(log, logfmt=True, null="-").to_arrow()
    assert table.slice(199_999).to_pylist() == [
        {"a": [1.0], "b": "x", "c": None},
        {"a": [2.0, None, 2.5], "b": None, "c": True},
    ]


@pytest.mark.parametrize(("line", "code"), [(b"a=1 a=2", "misfit"), (b"a=1 b=2", "not-in-schema")])
def test_a_schema_loses_no_pair(line, code):
    with pytest.raises(recut.Error) as raised:
        rows(line, logfmt=True, schema={"a": int})
    assert raised.value.code == code
