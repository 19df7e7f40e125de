"""Seeded random tables, compared value for value with what Python's own parsers make of them."""

import csv
import io
import json
import random
from datetime import UTC, date, datetime, timedelta, timezone
from decimal import Decimal
from xml.etree import ElementTree

import pyarrow
import pytest

import recut

SEEDS = range(25)


def read(content, rng, **options):
    way = {"jobs": rng.choice([1, 2, 4]), "split_size": rng.choice([64, 1000, 1 << 20])}
    table = pyarrow.table(recut.read(content.encode(), **way, **options))
    table.validate(full=True)
    return table


def text(rng):
    return "".join(rng.choices('ab ,"\n<&é城😀\\', k=rng.randrange(70)))


def moment(rng):
    return datetime(2, 1, 1) + timedelta(microseconds=rng.randrange(9990 * 365 * 86400 * 10**6))


def zoned(rng):
    return moment(rng).replace(tzinfo=timezone(timedelta(minutes=rng.randrange(-1439, 1440))))


def integer(rng, bits=64):
    return rng.randrange(-(1 << bits - 1), 1 << bits - 1) >> rng.randrange(bits)


def floating(rng):
    return rng.choice(
        [round(rng.uniform(-1e4, 1e4), 2), rng.random(), rng.gauss() * 10.0 ** rng.randrange(-300, 300)]
    )


# For each type: how a value is written, and Python's parser of it.
COLUMNS = {
    "bool": (lambda rng: rng.choice(["true", "False", "TRUE"]), lambda value: value.lower() == "true"),
    "int64": (lambda rng: str(integer(rng)), int),
    "double": (lambda rng: repr(floating(rng)), float),
    "date32[day]": (lambda rng: moment(rng).date().isoformat(), date.fromisoformat),
    "timestamp[us]": (lambda rng: moment(rng).isoformat(rng.choice("T ")), datetime.fromisoformat),
    "timestamp[us, tz=UTC]": (
        lambda rng: zoned(rng).isoformat(),
        lambda value: datetime.fromisoformat(value).astimezone(UTC),
    ),
    "string": (lambda rng: "x" + text(rng), str),
}


def as_csv(names, rows):
    out = io.StringIO()
    csv.writer(out).writerows([names, *rows])
    return out.getvalue()


@pytest.mark.parametrize("seed", SEEDS)
def test_csv(seed):
    rng = random.Random(seed)
    kinds = ["int64", *rng.choices(list(COLUMNS), k=6)]
    names = [f"c{i}" for i in range(len(kinds))]
    rows = [
        [COLUMNS[kind][0](rng) if i == 0 or rng.random() < 0.9 else "" for i, kind in enumerate(kinds)]
        for _ in range(300)
    ]
    given = {"types": dict(zip(names, kinds, strict=True))} if seed % 3 == 0 else {}
    table = read(as_csv(names, rows), rng, csv=True, **given)
    assert [str(kind) for kind in table.schema.types] == kinds
    for kind, column, values in zip(kinds, table.columns, zip(*rows, strict=True), strict=True):
        assert column.to_pylist() == [
            COLUMNS[kind][1](value) if value or kind == "string" else None for value in values
        ]


def test_a_number_is_a_float_only_if_it_prints_the_same():
    rng = random.Random(1)
    numbers = [
        f"{floating(rng):.{rng.randrange(13, 19)}e}".replace("5", rng.choice("55556")) for _ in range(2000)
    ]
    table = read(as_csv(range(len(numbers)), [numbers]), rng, csv=True)

    def wanted(number):
        digits = len(Decimal(number).as_tuple().digits)
        return float(number) if Decimal(f"{float(number):.{digits - 1}e}") == Decimal(number) else number

    assert [column[0].as_py() for column in table.columns] == [wanted(number) for number in numbers]
    assert set(table.schema.types) == {pyarrow.float64(), pyarrow.string()}


def test_decimals_and_other_spellings():
    rng = random.Random(2)
    rows = [
        (Decimal(f"{integer(rng, 120)}e-9"), moment(rng).replace(year=2000, microsecond=0))
        for _ in range(500)
    ]
    written = [(f"{number:f}".replace(".", ","), f"{when:%d %b %Y %I:%M:%S %p}") for number, when in rows]
    spelling = {"decimal_mark": ",", "date_format": "%d %b %Y %I:%M:%S %p"}
    table = read(as_csv("ab", written), rng, csv=True, types={"a": "decimal(38,9)"}, **spelling)
    assert [tuple(row.values()) for row in table.to_pylist()] == rows


def random_shape(rng, depth):
    kind = rng.randrange(6 if depth < 4 else 4)
    if kind < 4:
        return [integer, floating, text, lambda rng: rng.random() < 0.5][kind]
    return [random_shape(rng, depth + 1)] if kind == 4 else random_members(rng, depth + 1)


def random_members(rng, depth):
    return {f"k{i}{text(rng)[:3]}": random_shape(rng, depth) for i in range(rng.randrange(1, 5))}


def value_of(shape, rng):
    if isinstance(shape, dict):
        keys = rng.sample(list(shape), rng.randrange(1, len(shape) + 1)) if rng.random() < 0.2 else shape
        return {key: value_of(shape[key], rng) if rng.random() < 0.9 else None for key in keys}
    if isinstance(shape, list):
        return [value_of(shape[0], rng) if rng.random() < 0.9 else None for _ in range(rng.randrange(3))]
    return shape(rng)


def without_nulls(value):
    if isinstance(value, dict):
        return {key: without_nulls(member) for key, member in value.items() if member is not None}
    return [without_nulls(item) for item in value] if isinstance(value, list) else (type(value), value)


@pytest.mark.parametrize("seed", SEEDS)
def test_json(seed):
    rng = random.Random(seed)
    shape = random_members(rng, 0)
    records = [value_of(shape, rng) for _ in range(200)]
    content = "".join(
        json.dumps(record, indent=rng.choice([None, 2, 2, 2]), ensure_ascii=seed % 2 == 0)
        for record in records
    )
    table = read(content, rng, json=True)
    assert table.column_names == list(dict.fromkeys(key for record in records for key in record))
    assert without_nulls(table.to_pylist()) == without_nulls(records)


@pytest.mark.parametrize("seed", SEEDS[:5])
def test_xml(seed):
    rng = random.Random(seed)
    root = ElementTree.Element("all")
    for _ in range(200):
        record = ElementTree.SubElement(root, "r", id=str(integer(rng)), note="x" + text(rng))
        for _ in range(rng.randrange(3)):
            ElementTree.SubElement(record, "price", unit=rng.choice("€$")).text = repr(floating(rng))
        ElementTree.SubElement(record, "title").text = "x" + text(rng)
    content = ElementTree.tostring(root, encoding="unicode")
    assert read(content, rng, xml="r").to_pylist() == [
        {
            "@id": int(record.get("id")),
            "@note": record.get("note"),
            "price": [{"@unit": p.get("unit"), "#text": float(p.text)} for p in record.iter("price")] or None,
            "title": record.findtext("title"),
        }
        for record in ElementTree.fromstring(content)
    ]
