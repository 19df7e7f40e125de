"""Columns as people write them: seeded ones against Python's own parsers, and each rule by example."""

import csv
import io
import json
import random
import warnings
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal

import pyarrow
import pytest

import recut

WAYS = [{"jobs": 1}, {"jobs": 2, "split_size": 64}, {"jobs": 4, "split_size": 1000}]


def as_csv(columns, sep):
    out = io.StringIO()
    csv.writer(out, delimiter=sep).writerows([columns, *zip(*columns.values(), strict=True)])
    return out.getvalue().encode()


def read(data, **options):
    """The types, the columns and the warnings, which must not depend on threads or splits."""
    results = []
    for way in WAYS:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            table = recut.read(data, **way, **options)
            rows = table.to_arrow()
        rows.validate(full=True)
        results.append((dict(table.schema), rows, [warning.message for warning in caught]))
    types, rows, said = results[0]
    for other_types, other_rows, other_said in results[1:]:
        assert (other_types, list(map(str, other_said))) == (types, list(map(str, said)))
        assert other_rows.equals(rows)
    return types, rows, said


def read_column(values, sep=";", **options):
    data = as_csv({"k": ["x"] * len(values), "v": values}, sep)
    types, rows, said = read(data, csv=True, sep=sep, header=True, **options)
    return types["v"], rows["v"], said


DATE_FORMATS = [
    *("%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d-%m-%Y", "%m-%d-%Y", "%Y/%m/%d", "%Y.%m.%d", "%Y-%m-%d"),
    *("%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%d%b%Y", "%b %d, %Y", "%B %d %Y", "%a, %d %b %Y"),
]
TIME_FORMATS = {
    "": "date32",
    " %H:%M": "timestamp[us]",
    " %I:%M %p": "timestamp[us]",
    ", %I:%M:%S %p": "timestamp[us]",
    "T%H:%M:%S.%f": "timestamp[us]",
    " %H:%M:%S UTC": "timestamp[us,UTC]",
    " %H:%M:%S -03:30:15": "timestamp[us,UTC]",
}


def by_strptime(value, form):
    if form.endswith("UTC"):
        return datetime.strptime(value, form).replace(tzinfo=UTC)
    parsed = datetime.strptime(value, form.replace("-03:30:15", "%z"))
    return parsed if "%M" in form else parsed.date()


@pytest.mark.parametrize("date_format", DATE_FORMATS)
def test_the_last_date_settles_the_column(date_format):
    rng = random.Random(date_format)

    def moment(day):
        start = datetime(rng.randrange(1000, 9999), rng.randrange(1, 13), day)
        return start + timedelta(microseconds=rng.randrange(86400 * 10**6))

    moments = [*(moment(rng.randrange(1, 13)) for _ in range(60)), None, moment(25)]
    forms = {date_format + time_format: kind for time_format, kind in TIME_FORMATS.items()}
    written = {form: [f"{when:{form}}" if when else "NA" for when in moments] for form in forms}
    for given in ({}, {"types": forms}):
        types, rows, said = read(as_csv(written, ","), csv=True, header=True, **given)
        assert (types, said) == (forms, [])
        assert rows.to_pydict() == {
            form: [by_strptime(value, form) if value != "NA" else None for value in values]
            for form, values in written.items()
        }


@pytest.mark.parametrize("sep", [",", ";", "\t"])
@pytest.mark.parametrize("marks", [",.", ".,"])
def test_the_last_number_settles_the_column(sep, marks):
    rng = random.Random(sep + marks)
    integers = [*(rng.randrange(-(10**6), 10**6) for _ in range(200)), 1234567]
    amounts = [Decimal(number) / 100 for number in integers]
    spelled = str.maketrans(",.", marks)
    written = {
        "n": [f"{number:,}".translate(spelled) for number in integers],
        "x": [f"{amount:,.2f}".translate(spelled) for amount in amounts],
        "given": [
            f"{'({})' if a < 0 else '{}'}".format(f"€{abs(a):,.2f}").translate(spelled) for a in amounts
        ],
    }
    types, rows, said = read(as_csv(written, sep), csv=True, sep=sep, types={"given": "decimal(9,2)"})
    assert (types, said) == ({"n": "int64", "x": "float64", "given": "decimal(9,2)"}, [])
    assert rows.to_pydict() == {"n": integers, "x": list(map(float, amounts)), "given": amounts}


def test_nanoseconds_and_times():
    rng = random.Random(1)
    counts = [rng.randrange(-(9 * 10**18), 9 * 10**18) for _ in range(200)]
    moments = [datetime(1970, 1, 1) + timedelta(microseconds=count // 1000) for count in counts]
    fine = [
        f"{when:%Y-%m-%d %H:%M:%S.%f}{count % 1000:03}" for when, count in zip(moments, counts, strict=True)
    ]
    written = {"n": fine, "z": [f"{value}Z" for value in fine], "t": [str(when.time()) for when in moments]}
    types, rows, _ = read(as_csv(written, ","), csv=True)
    assert types == {"n": "timestamp[ns]", "z": "timestamp[ns,UTC]", "t": "time[us]"}
    assert rows["n"].cast("int64").to_pylist() == rows["z"].cast("int64").to_pylist() == counts
    assert rows["t"].to_pylist() == [time.fromisoformat(value) for value in written["t"]]


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (["1,5", "2", "2,50"], [1.5, 2, 2.5]),
        (["1,234", "0,5"], [1.234, 0.5]),
        (["1.200", "1,5"], [1200, 1.5]),
        (["1 234,5", "\u22121\u00a0000"], [1234.5, -1000]),
        (["1'234.50", "7"], [1234.5, 7]),
        (["1\u202f200", "7"], [1200, 7]),
        (["12,34,567"], [1234567]),
        (["1.10", "2.25", "3", "0.0"], [1.1, 2.25, 3, 0]),
        (["1.0", "2.25"], [1, 2.25]),
        (["2E10", "1.5"], [2e10, 1.5]),
        (["2E+10", "1e-5"], [2e10, 1e-5]),
        (["04/04/2024", "1/1/2024"], [date(2024, 4, 4), date(2024, 1, 1)]),
        (["3 Sept 2024", "31 JANUARY 2024"], [date(2024, 9, 3), date(2024, 1, 31)]),
        (["31/Jan/2024:10:00:00 +0100"], [datetime(2024, 1, 31, 9, tzinfo=UTC)]),
        (["0001-01-01T00:00:00.0000000"], [datetime(1, 1, 1)]),
        (["9:30 PM", "NULL", "0:00:01"], [time(21, 30), None, time(0, 0, 1)]),
    ],
)
def test_what_has_one_reading(values, expected):
    _, column, said = read_column(values)
    assert (column.to_pylist(), said) == (expected, [])


@pytest.mark.parametrize(
    "values",
    [
        ["1.9", "1.10"],
        ["2E10", "7"],
        ["0e123"],
        ["912 345 678", "110 001"],
        ["192.168.100.200", "10.100.100.100"],
        ["1,5", "2.5"],
        ["2024.1.5"],
        ["13/04/2024", "04/13/2024"],
        ["13/04/2024", "14.04.2024"],
        ["Mon, 31 Jan 2024"],
        ["2024-01-31 10:00:00 EST"],
        ["9999-12-31", "2024-01-31 10:00:00.000000001"],
        ["10:30", "11:45"],
        ["25:00:00"],
    ],
)
def test_what_is_text(values):
    kind, column, said = read_column(values)
    assert (kind, column.to_pylist(), said) == ("string", values, [])


@pytest.mark.parametrize(
    ("values", "options", "first"),
    [
        ([f"{n},5" for n in range(90)], {"decimal_mark": ","}, "2.5"),
        ([f"{n} 000" for n in range(1, 90)], {"thousands": " "}, "12 34"),
        ([f"{n % 12 + 1}/4/20{n:02}" for n in range(90)], {"date_format": "%d/%m/%Y"}, "04/13/2024"),
        ([f"20{n:02}0131" for n in range(90)], {"date_format": "%Y%m%d"}, "20240132"),
    ],
)
def test_the_first_of_a_few_misfits_is_named(values, options, first):
    kind, _, (said,) = read_column([*values[:40], first, *values[40:], "soon"], **options)
    assert (kind, said.code) == ("string", "stays-text")
    assert f"'{first}'" in str(said)
    assert read_column([*values[:40], first, *values[40:]], null=first, **options)[0] != "string"
    assert read_column([*values[:2], *(f"word {n}" for n in range(200))], **options)[2] == []


@pytest.mark.parametrize(
    ("given", "values", "expected"),
    [
        (
            "float64",
            ["$5", "-$5", "$-5", "5 €", "(5.00)", "5.00-", "(£1,234.50)"],
            [5, -5, -5, 5, -5, -5, -1234.5],
        ),
        ("float64", ["1.9", "1.10", "2E1"], [1.9, 1.1, 20]),
        ("int32", ["1 200"], [1200]),
        ("int32", ["1,234", "₹7"], [1234, 7]),
        ("bool", ["t", "F", "y", "N", "Yes", "no", "1", "0"], [True, False] * 4),
        ("bool", ["TRUE", "NA"], [True, None]),
        ("time[us]", ["10:30"], [time(10, 30)]),
        ("date32 as month-first", ["03/04/2024"], [date(2024, 3, 4)]),
        ("decimal(5,3) as decimal-comma", ["1,234"], [Decimal("1.234")]),
    ],
)
def test_what_a_given_type_takes(given, values, expected):
    assert read_column(values, types={"v": given})[1].to_pylist() == expected


@pytest.mark.parametrize(
    ("given", "value"),
    [
        *(("float64", value) for value in ["$5€", "(-5)", "-5-", "(5", "$", "5%", "1,234"]),
        ("bool", "2"),
        ("date32", "03/04/2024"),
        ("timestamp[us]", "2024-01-31 10:00:00.0000001"),
        ("timestamp[ns]", "9999-12-31"),
    ],
)
def test_what_a_given_type_refuses(given, value):
    with pytest.raises(recut.BadRecord) as raised:
        read_column([value], types={"v": given})
    assert raised.value.code == "misfit"


def test_the_spelling_is_found_when_every_type_is_given():
    data = b"d;n\n03/04/2024;1,234\n25/04/2024;0,5\n"
    inferred, rows, _ = read(data, csv=True)
    assert read(data, csv=True, types=inferred)[1].equals(rows)
    nested = b"<r><a on='03/04/2024'>1,234</a><a on='25/04/2024'>0,5</a></r>"
    inferred, rows, _ = read(nested, xml="r")
    assert rows["a"][0][0].as_py() == {"@on": date(2024, 4, 3), "#text": 1.234}
    assert read(nested, xml="r", types=inferred)[1].equals(rows)


def test_an_element_has_one_spelling_with_attributes_or_without():
    data = b"<r><a>03/04/2024</a></r><r><a k='1'>25/04/2024</a></r>"
    days = [date(2024, 4, 3), date(2024, 4, 25)]
    _, rows, said = read(data, xml="r")
    assert ([a["#text"] for a in rows["a"].to_pylist()], said) == (days, [])
    assert read(data, xml="r", types="a:date32")[1]["a"].to_pylist() == days
    assert [said.code for said in read(b"<r>03/04/2024</r>", xml="r")[2]] == ["stays-text"]


def read_json(records, **options):
    return read("".join(map(json.dumps, records)).encode(), json=True, **options)


def test_json_keeps_its_kinds():
    types, rows, _ = read(
        b'{"s":"a\\n","j":"a","d":"13/04/2024","v":1.9}{"s":1.50,"j":[1],"v":1.10}{"s":true,"j":2}', json=True
    )
    assert types == {"s": "string", "j": "json", "d": "string", "v": "float64"}
    assert rows["s"].to_pylist() == ["a\n", "1.50", "true"]
    assert rows["j"].to_pylist() == ['"a"', "[1]", "2"]


@pytest.mark.parametrize("keys", [1000, 1001, 3000])
def test_objects_with_many_keys_are_maps(keys):
    rng = random.Random(keys)
    groups = [range(first, min(first + 7, keys)) for first in range(0, keys, 7)]
    records = [
        {
            "n": {f"k{i}": i for i in group},
            "o": {f"k{i}": {rng.choice("zyx"): [i]} for i in group},
            "mixed": {f"k{i}": i or "0" for i in group},
        }
        for group in groups
    ]
    types, rows, _ = read_json(records)
    if keys <= 1000:
        assert all(kind.startswith("struct<") for kind in types.values())
        return
    assert types == {
        "n": "map<string,int64>",
        "o": "map<string,struct<x:list<int64>,y:list<int64>,z:list<int64>>>",
        "mixed": "json",
    }
    assert rows.schema.field("n").type == pyarrow.map_(pyarrow.string(), pyarrow.int64())
    assert rows["n"].to_pylist() == [list(record["n"].items()) for record in records]
    assert rows["o"].to_pylist() == [
        [(key, dict.fromkeys("xyz") | value) for key, value in record["o"].items()] for record in records
    ]
    assert read_json(records, types=types)[1].equals(rows)


@pytest.mark.parametrize("place", [0, 1000, 1500])
def test_an_object_with_a_repeated_key_is_no_map(place):
    records = [f'{{"m":{{"k{i}":1}}}}' for i in range(1500)]
    records.insert(place, '{"m":{"k1":1,"new":2,"k1":3}}')
    assert read("".join(records).encode(), json=True)[0] == {"m": "json"}


def test_records_with_too_many_keys_for_columns_are_refused_with_the_cure():
    data = "".join(f'{{"k{i}":{i}}}' for i in range(20000)).encode()
    with pytest.raises(recut.Error, match='types="record:map<string,int64>"') as raised:
        recut.read(data, json=True).to_arrow()
    assert raised.value.code == "too-many-columns"
    rows = read(data, json=True, types="record:map<string,int64>")[1]
    assert rows["record"].to_pylist() == [[(f"k{i}", i)] for i in range(20000)]
