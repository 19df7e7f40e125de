"""Giving a table its own schema changes nothing, whatever its types and spellings."""

import csv
import datetime
import io
import json
import os
import random
import re
from xml.sax.saxutils import escape, quoteattr

import pyarrow.ipc
import pytest

import recut

SEED = int(os.environ.get("RECUT_TEST_SEED", 0))
NAMES = ["id", "a", "b", "record", "line", "item", "value", "dc:title", "é", "x-y"]


def moments(pattern):
    start = datetime.datetime(1990, 1, 1)
    return lambda rng: (start + datetime.timedelta(seconds=rng.uniform(0, 2e9))).strftime(pattern)


def amounts(pattern, marks=",."):
    return lambda rng: pattern.format(rng.uniform(-1e7, 1e7)).translate(str.maketrans(",.", marks))


def any_of(*texts):
    return lambda rng: rng.choice(texts)


TEXTS = [
    *map(moments, ["%F", "%FT%T", "%F %T.%f", "%FT%TZ", "%FT%T.%f123+01:00", "%F %T.%f7", "%T", "%F %T UTC"]),
    *map(moments, ["%d/%m/%Y", "%m/%d/%Y %I:%M %p", "%d.%m.%Y", "%Y/%m/%d", "%d %b %Y", "%b %d, %Y"]),
    *map(moments, ["%d.%m.%y", "0%w/0%w/%Y"]),
    *map(amounts, ["{:.0f}", "{:.2f}", "{}", "{:e}", "{:,.2f}", "{:,.0f}"]),
    *(amounts(pattern, marks) for pattern in ("{:,.2f}", "{:,.0f}", "{:.1f}") for marks in (".,", "'.")),
    any_of("true", "FALSE"),
    any_of("007", "12"),
    any_of("1.9", "1.10"),
    any_of("1.200", "987"),
    any_of("1,200", "3"),
    any_of("NaN", "-inf", "2.5", "-0.0"),
    any_of("tea", " two\nlines ", 'a "b", <c>'),
    any_of(""),
]
LITERALS = [
    lambda rng: rng.randrange(-(2**63), 2**63),
    lambda rng: rng.uniform(-9, 9),
    any_of(1, 2.5),
    any_of(True, False),
    any_of(2**70, 1),
    any_of(None),
    any_of([], None),
    any_of({}),
    any_of("a", 1, True),
    any_of("a", [1], {"b": 2}),
    any_of("2024-01-31", "5", ""),
]
SPELLINGS = [{}, {}, {"date_format": ["%d.%m.%y", "%m/%d/%Y"]}, {"decimal_mark": ","}, {"thousands": "'"}]


def text_maker(rng):
    usual, other = rng.choice(TEXTS), rng.choice([*TEXTS, *[any_of("", "NA", "null")] * 200])
    return lambda rng: (other if rng.random() < 0.1 else usual)(rng)


def csv_table(rng):
    makers = [text_maker(rng) for _ in range(12)]
    has_header, sep, out = rng.random() < 0.8, rng.choice(",;\t"), io.StringIO()
    writer = csv.writer(out, delimiter=sep)
    writer.writerows([rng.choices(NAMES, k=len(makers))] * has_header)
    writer.writerows([make(rng) for make in makers] for _ in range(rng.choice([1, 3, 40])))
    return out.getvalue(), {"csv": True, "sep": sep, "header": has_header}


def json_maker(rng, depth, kind=None):
    kind = kind or rng.choice(["scalar", "list", "object", "object", "map"] if depth else ["scalar"])
    if kind == "scalar":
        return rng.choice(LITERALS)
    item = json_maker(rng, depth - 1 if kind != "map" else 0)
    if kind == "list":
        return lambda rng: [item(rng) for _ in range(rng.randrange(3))]
    if kind == "map":
        return lambda rng: {f"k{rng.random()}": item(rng) for _ in range(rng.choice([0, 90]))}
    members = {name: json_maker(rng, depth - 1) for name in rng.sample(NAMES, rng.choice([1, 4]))}
    return lambda rng: {name: make(rng) for name, make in members.items() if rng.random() < 0.8}


def json_table(rng):
    make = json_maker(rng, 3, rng.choice(["scalar", "list", *["object"] * 6]))
    return "\n".join(json.dumps(make(rng)) for _ in range(30)), {"json_values": True}


def element_maker(rng, tag, depth):
    attributes = {name: text_maker(rng) for name in rng.sample(NAMES, rng.choice([0, 0, 2]))}
    names = rng.sample(NAMES, rng.choice([0, 1, 4]) if depth else 0)
    children = [(element_maker(rng, name, depth - 1), rng.choice([2, 2, 4])) for name in names]
    text = text_maker(rng) if not children or rng.random() < 0.2 else any_of("", "\n  ")

    def make(rng):
        start = "".join(
            f" {name}={quoteattr(a(rng))}" for name, a in attributes.items() if rng.random() < 0.7
        )
        inside = "".join(child(rng) for child, most in children for _ in range(rng.randrange(most)))
        return f"<{tag}{start}>{escape(text(rng)) if rng.random() < 0.9 else ''}{inside}</{tag}>"

    return make


def xml_table(rng):
    make = element_maker(rng, "r", 3)
    return f"<all>{''.join(make(rng) for _ in range(20))}</all>", {"xml": "r"}


def comparable(table):
    """NaN equals nothing, but its bytes do."""
    out = io.BytesIO()
    arrow = table.to_arrow().combine_chunks()
    with pyarrow.ipc.new_stream(out, arrow.schema) as writer:
        writer.write(arrow)
    return arrow.schema, out.getvalue()


def variations(rng, names):
    """Options that change which columns there are, and those of them that must be given again."""
    name = rng.choice(names)
    keys = {"fields": rng.sample([name for name in names if name not in ("record", "#text")] or ["a"], 1)}
    return rng.choice(
        [({}, {}), ({"with_": "line,file"}, {}), ({"types": {name: "source"}}, {}), (keys, keys)]
    )


@pytest.mark.parametrize(
    ("make", "expected"),
    [
        (
            csv_table,
            "bool|int64|time\\[|date32|timestamp.ns|UTC|day-first|month-first|decimal-comma|thousands-",
        ),
        (json_table, "map<|list<struct|json|whole-record|float64|was seen"),
        (xml_table, "list<struct|#text|whole-record|day-first|decimal-comma|source"),
    ],
)
def test_nothing_changes(make, expected):
    texts = []
    for seed in range(SEED * 1000, SEED * 1000 + 80):
        rng = random.Random(seed)
        content, framing = make(rng)
        source, framing["quiet"] = content.encode(), True
        spelled = rng.choice(SPELLINGS)
        options, again = variations(rng, recut.read(source, **framing).schema.names)
        inferred = recut.read(source, **framing, **spelled, **options)
        try:
            wanted = comparable(inferred)
        except recut.Error:
            assert options, seed  # such as a key that this file lacks, or a type for what repeats
            continue
        texts.append(inferred.schema.text)
        pinned = recut.read(source, **framing, **again, schema=texts[-1], split_size=rng.choice([500, "1M"]))
        assert comparable(pinned) == wanted, seed
        assert pinned.schema.text == texts[-1].replace("  # no value was seen", ""), seed
    assert len(texts) > 60
    assert [word for word in expected.split("|") if not re.search(word, "".join(texts))] == []
