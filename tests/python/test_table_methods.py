"""head, to_polars, lazy, pickling, and how a table shows itself."""

import gc
import html.parser
import io
import os
import pickle
from pathlib import Path

import duckdb
import polars
import pyarrow
import pytest

import recut

NUMBERS = b"a,b\n" + b"".join(b"%d,x%d\n" % (i, i) for i in range(1000))
# Only the column b has a misfit, in the third row.
MISFIT = {"csv": True, "types": {"a": int, "b": int}}
MISFITTING = b"a,b\n1,1\n2,2\n3,x\n"


class Pipe(io.RawIOBase):
    def __init__(self, content):
        self.content = io.BytesIO(content)

    def read(self, size):
        return self.content.read(size)


@pytest.mark.parametrize("count", [0, 1, 333, 1000, 10**30])
@pytest.mark.parametrize("jobs", [1, 3])
def test_head_is_the_first_rows(count, jobs):
    source = b"".join(b'{"a":%d,"b":[{"c":"%d"},null]}\n{}\n' % (i, i) for i in range(500))
    whole = recut.read(source, json=True, jobs=jobs, split_size=500)
    first = whole.head(count).to_arrow()
    first.validate(full=True)
    assert first == whole.to_arrow().slice(0, min(count, 1000))


def test_head_goes_with_select():
    table = recut.read(NUMBERS, csv=True)
    assert pyarrow.table(table.head()).num_rows == 5
    assert table.head(2).select("b").head(3).to_arrow().to_pydict() == {"b": ["x0", "x1"]}
    with pytest.raises(ValueError, match="negative"):
        table.head(-1)


def test_head_reads_little_and_meets_no_later_fault():
    pipe = Pipe(b"a,b\n" + b"1,2\n" * (10 << 20))
    assert pyarrow.table(recut.read(pipe, **MISFIT, jobs=2).head(3)).num_rows == 3
    assert pipe.content.tell() < 10 << 20
    assert recut.read(MISFITTING, **MISFIT).head(2).to_arrow().num_rows == 2
    assert recut.read(b'{"a":1}\n{"a":}\n{', json=True, schema={"a": int}).head(1).to_arrow().num_rows == 1
    with pytest.raises(recut.BadRecord):
        recut.read(MISFITTING, **MISFIT).head(3).to_arrow()


def test_a_look_leaves_the_rejects_alone():
    table = recut.read(b"a,b\nx,1\n" + b"1,1\n" * 9 + b"y,1\n", **MISFIT, rejects="bad", quiet=True)
    assert table.to_arrow().num_rows == 9
    assert table.head(2).to_arrow().num_rows == 2
    repr(table.select("b"))
    assert len(Path("bad").read_text().splitlines()) == 2


def test_to_polars():
    assert recut.read(NUMBERS, csv=True).to_polars().row(7) == (7, "x7")
    assert recut.read(b"a,b\n", **MISFIT).to_polars().schema == {"a": polars.Int64, "b": polars.Int64}
    with pytest.raises(recut.BadRecord, match="line 4"):
        recut.read(MISFITTING, **MISFIT).to_polars()


QUERIES = [
    lambda frame: frame,
    lambda frame: frame.select("b", "a"),
    lambda frame: frame.select(polars.len()),
    lambda frame: frame.filter(polars.col("a") % 100 == 7).select("b"),
    lambda frame: frame.filter(polars.col("a") > 500).head(3),
    lambda frame: frame.head(503).filter(polars.col("a") > 500),
    lambda frame: frame.filter(polars.col("a") < 0),
    lambda frame: frame.head(0),
    lambda frame: frame.slice(10, 2),
    lambda frame: frame.tail(2),
    lambda frame: frame.sort("a", descending=True).head(2),
    lambda frame: frame.join(frame.select("a", c="b"), on="a").sort("a"),
]


@pytest.mark.parametrize("query", QUERIES)
@pytest.mark.parametrize("engine", ["in-memory", "streaming"])
def test_a_lazy_query_gives_what_an_eager_one_does(query, engine):
    table = recut.read(NUMBERS, csv=True)
    lazy = query(table.lazy())
    for _ in range(2):
        assert lazy.collect(engine=engine).equals(query(table.to_polars().lazy()).collect())


def test_lazy_has_the_types_of_to_polars():
    types = "m:map<string,int8>,d:decimal(5,2),t:time[us],z:timestamp[ns,UTC]"
    source = b'{"m":{"k":1},"d":1.5,"t":"10:30:00","z":"2024-01-31T10:00:00Z","j":[{"x":1},2]}\n{}'
    table = recut.read(source, json=True, types=types)
    assert table.lazy().collect_schema() == table.to_polars().schema
    assert table.lazy().collect().equals(table.to_polars())


def test_lazy_builds_only_the_columns_and_rows_of_a_query():
    frame = recut.read(MISFITTING, **MISFIT).lazy()
    assert frame.select(polars.sum("a")).collect().item() == 6
    assert frame.head(2).collect().height == 2
    assert duckdb.sql("select sum(a) from frame where a > 1").fetchall() == [(5,)]
    with pytest.raises(recut.BadRecord, match="line 4"):
        frame.collect()
    with pytest.raises(duckdb.Error, match="line 4"):
        duckdb.sql("select sum(b) from frame").fetchall()


def test_a_few_columns_of_many_are_those_of_the_whole():
    rows = (
        [f"c{i}" for i in range(40)],
        *([f'"{row}""\n{i}"', str(row * i)] * 20 for row in range(300) for i in range(3)),
    )
    files = ["\r\n".join(",".join(row[::step]) for row in rows).encode() for step in (1, -1)]
    table = recut.read(files, csv=True)
    for names in (["c39", "c0"], ["c7", "c8", "c20"]):
        assert table.lazy().select(names).collect().equals(table.to_polars().select(names))


@pytest.mark.parametrize(
    ("markup", "early", "harmless", "telling"),
    [
        ("{},{}\n", "1.9", "12.25", "1.10"),
        ("{},{}\n", "1.200", "0", "987"),
        ("{},{}\n", "25/04/2024", "03/04/2024", "2024-03-04"),
        ("<r><v k='1'>{}</v><w>{}</w></r>", "1.9", "7", "1.10"),
    ],
)
def test_a_pipe_stops_at_a_value_that_would_have_kept_its_column_text(markup, early, harmless, telling):
    framing = {"xml": "r"} if "<" in markup else {"csv": True, "header": False}
    count = 3400  # which is past the sample
    late = [markup.format(value, "") for value in (harmless, telling)]
    source = (markup.format(early, "x" * 10_000) * count + "".join(late)).encode()
    table = recut.read(Pipe(source), **framing, rejects="bad", quiet=True)
    assert pyarrow.table(table).num_rows == count + 1
    with open("bad", encoding="utf-8") as rejects:
        assert f"'{telling}' does not fit" in rejects.read()


def test_a_pipe_serves_one_lazy_query():
    frame = recut.read(Pipe(NUMBERS), csv=True).lazy()
    gc.collect()
    assert frame.collect().height == 1000
    with pytest.raises(recut.Error, match="once"):
        frame.collect()


def test_neither_library_is_needed_for_the_other_or_for_repr(run_python):
    script = """
        import sys
        sys.modules["pyarrow"] = None
        import recut
        table = recut.read(b"a\\n41\\n", csv=True)
        print("41" in repr(table), "polars" in sys.modules)
        print(table.to_polars().item(), table.lazy().collect().item())
    """
    assert run_python(script) == "True False\n41 41\n"


def test_repr_shows_every_type():
    columns = {
        "int8": ("-8", "-8"),
        "float32": ("0.1", "0.1"),
        "float64": ("1e300", "1e+300"),
        "bool": ("true", "True"),
        "decimal(38,10)": ("-0.0000000001", "-0.0000000001"),
        "binary": ('"é"', r"b'\xc3\xa9'"),
        "date32": ('"0001-01-01"', "0001-01-01"),
        "time[us]": ('"10:30:00.25"', "10:30:00.25"),
        "timestamp[us]": ('"1969-12-31 23:59:50"', "1969-12-31 23:59:50"),
        "timestamp[ns,UTC]": ('"2024-01-31T10:00:00.000000001Z"', "2024-01-31 10:00:00.000000001Z"),
        "list<struct<a:int16>>": ('[{"a":1},null]', "[{'a': 1}, None]"),
        "map<string,json>": ('{"k":[1]}', "{'k': '[1]'}"),
        "string": (f'"{"é" * 999}"', f"'{'é' * 38}…"),
    }
    source = "{" + ",".join(f'"{i}":{written}' for i, (written, _) in enumerate(columns.values())) + "}\n{}"
    lines = repr(recut.read(source.encode(), json=True, schema=dict(enumerate(columns)))).splitlines()
    assert lines[0] == "recut.Table: 13 columns, 2 rows"
    assert [line.split(None, 2) for line in lines[1:]] == [
        [str(i), kind, f"{shown}, None"] for i, (kind, (_, shown)) in enumerate(columns.items())
    ]


def test_names_and_values_stay_text():
    class Page(html.parser.HTMLParser):
        tags, text = frozenset(), ""

        def handle_starttag(self, tag, _):
            self.tags |= {tag}

        def handle_data(self, data):
            self.text += data

    table = recut.read(b'{"<b>\\u001b":{"<i>\\n\\u009b":"<script>\\u202e"}}', json=True)
    page = Page()
    page.feed(table._repr_html_())
    assert page.tags == {"div", "p", "table", "thead", "tbody", "tr", "th", "td"}
    for shown in (page.text, *repr(table).splitlines()[1:]):
        assert shown.isprintable()
        assert r"<b>\x1b" in shown
        assert r"'<script>\u202e'" in shown


def test_repr_is_short_never_fails_and_spares_a_pipe():
    wide = recut.read(",".join(f"c{i}" for i in range(5000)).encode() + b"\n", csv=True)
    assert repr(wide).endswith("and 4900 more columns")
    assert "missing.csv" in repr(recut.read("missing.csv"))
    assert "'x' does not fit" in repr(recut.read(MISFITTING, **MISFIT))
    table = recut.read(Pipe(NUMBERS), csv=True)
    assert "once" in repr(table)
    assert table.schema.names == ["a", "b"]
    assert "int64" in repr(table)
    assert table.to_arrow().num_rows == 1000


def test_a_table_of_paths_can_be_pickled():
    Path("a.csv").write_bytes(NUMBERS)
    table = recut.read(["a.csv"], schema=recut.read(NUMBERS, csv=True, types={"a": str}).schema)
    assert table.to_arrow().num_rows == 1000
    pickled = pickle.dumps(table.select("a").head(2))
    os.chdir("/")
    assert pickle.loads(pickled).to_arrow().to_pydict() == {"a": ["0", "1"]}


@pytest.mark.parametrize("source", [NUMBERS, io.BytesIO(NUMBERS), "-"], ids=["bytes", "file", "stdin"])
def test_no_other_can(source):
    with pytest.raises(TypeError, match="paths"):
        pickle.dumps(recut.read(source, csv=True))
