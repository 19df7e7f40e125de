"""The option `schema`: what a schema file says, and what it makes of other files."""

import datetime
import decimal
import io
import json
from pathlib import Path

import pyarrow
import pytest

import recut

DATA = Path(__file__).resolve().parents[1] / "data" / "schema"


def schema(*lines):
    return "\n".join(["recut schema 1", *lines, ""])


def rows(source, **options):
    return recut.read(source, **options).to_arrow().to_pylist()


def failure(source, **options):
    with pytest.raises(recut.Error) as raised:
        rows(source, **options)
    return raised.value


def test_version_1_keeps_its_meaning():
    table = recut.read(DATA / "version-1.xml", xml="item", schema=DATA / "version-1.schema")
    assert table.schema.text == (DATA / "version-1.schema").read_text()
    assert table.to_arrow().to_pylist() == [
        {
            "line": 2,
            "@id": 7,
            "dc:title": "Tea at Home",
            "paid": True,
            "small": -8,
            "price": decimal.Decimal("1234.50"),
            "views": 1200,
            "weight": 1000.5,
            "ratio": 0.5,
            "born": datetime.date(2024, 4, 3),
            "seen": datetime.datetime(2024, 3, 4, 21, 30),
            "due": datetime.date(2025, 2, 1),
            "at": datetime.datetime(2024, 1, 31, 9, tzinfo=datetime.UTC),
            "opens": datetime.time(10, 30),
            "author": [{"@role": "editor", "#text": "Ana"}],
            "body": "<body><p>x</p></body>",
            'odd "name"\n\x1b': None,
        }
    ]


CLEAN = schema("id: int64", "dc:who: struct", "  first name: string", "  tags: list<string>", '"#": date32')
EDITED = """
# Orders
Recut Schema 1  # the version

id:INT64   # a "comment
dc:who : struct
\t"first name":utf8
# gone: bool

\ttags: list<item: string>  \n\
"\\x23": date"""


@pytest.mark.parametrize(
    "saved",
    [
        EDITED.encode(),
        EDITED.replace("\n", "\r\n").encode("utf-8-sig"),
        EDITED.replace("\n", "\r").encode(),
        EDITED.replace("\n", "\r\n").encode("utf-16"),
        "".join(f"    {line}\n" for line in CLEAN.splitlines()).encode(),
        schema("id: int64", "dc:who:struct<first name:string,tags:list<string>>", '"#": date32').encode(),
    ],
)
def test_a_file_as_people_save_it(saved):
    Path("a.schema").write_bytes(saved)
    assert recut.read(b"", json=True, schema="a.schema").schema.text == CLEAN


@pytest.mark.parametrize(
    ("lines", "line", "words"),
    [
        (["a: int64", "", "b: int65"], 4, "int65"),
        (["a: int64", "a: string"], 3, "twice"),
        (["a int64"], 2, "colon"),
        (["a:"], 2, "needs a type"),
        (['"a: int64'], 2, "quote"),
        (['"a\\x00": int64'], 2, "NUL"),
        (["a: int64 as day-first"], 2, "decimal-comma"),
        (["a: int64, b: int64"], 2, "b: int64"),
        (["a: int64", "  b: int64"], 3, "indented"),
        (["a: struct", "    b: int64", "  c: int64"], 4, "indented"),
        (["# none", "a: list<struct>", "b: int64"], 3, "members"),
        (["a: struct<b\0:bool>"], 2, "NUL"),
        (["a: struct<b:struct>"], 2, "<"),
        (["sep = ,", "a: int64"], 2, "sep"),
        (["with = name", "a: int64"], 2, "name"),
        (['date-format = "%Q"', "a: int64"], 2, "%Q"),
        (["whole-record = true", "a: int64", "b: int64"], 4, "one column"),
        ([], 1, "no column"),
        ([f"{' ' * depth}a: struct" for depth in range(70)], 62, "60 levels"),
    ],
)
def test_a_mistake_names_its_line(lines, line, words):
    Path("a.schema").write_text(schema(*lines), newline="\r\n")
    error = failure(b"{}", json=True, schema="a.schema")
    assert (error.code, error.option, Path(error.file).name) == ("schema-file", "schema", "a.schema")
    assert f"line {line} " in str(error)
    assert words in str(error)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("recut schema 2\nwhatever comes then\n", "schema-version"),
        ("recut schema 10\n", "schema-version"),
        ("id: int64\n", "schema-file"),
        ("", "schema-file"),
        (schema(*(f"c{i}: bool" for i in range(70_000))), "schema-file"),
        (schema("a: bool", "#" * (17 << 20)), "schema-file"),
    ],
    ids=range(6),
)
def test_what_is_no_schema_of_this_version_is_refused(text, code):
    Path("a.schema").write_text(text)
    assert failure(b"{}", json=True, schema="a.schema").code == code


def test_any_name_survives():
    names = ["", " ", " a", "a ", "...", "#", "a #b", 'a"b', "a\\", "\\n", "a: b", "a:", ":a", "with = line"]
    names += ["a\nb", "\r", "\x1b[2J", "\x7f\x9b", "\ufeff", "名", "a<b:c", "a,b", "int64", "a:int64", "x::y"]
    record = json.dumps({name: dict.fromkeys(names, 1) for name in names}).encode()
    text = recut.read(record, json=True).schema.text
    assert not set(text) & set("\r\x1b\x7f\x9b")
    assert rows(record, json=True, schema=text) == [json.loads(record)]


def test_columns_bind_by_name_in_each_file():
    files = [b"b,a\nx,1\n", b"a,c\n2,true\n", b"C,A,B\nfalse,3,y\n", b"a\n", b""]
    assert rows(files, csv=True, schema=schema("a: int8", "b: string", "c: bool")) == [
        {"a": 1, "b": "x", "c": None},
        {"a": 2, "b": None, "c": True},
        {"a": 3, "b": "y", "c": False},
    ]


def test_rows_without_a_header_bind_by_number_or_else_in_order():
    options = {"csv": True, "header": False}
    assert rows(b"1,x\n", schema=schema("2: string", "1: int8"), **options) == [{"2": "x", "1": 1}]
    assert rows(b"1,x\n", schema=schema("n: int8", "s: string"), **options) == [{"n": 1, "s": "x"}]
    assert rows(b"1,x,y\n", schema=schema("2: string", "..."), **options) == [{"2": "x"}]
    assert failure(b"1,x\n", schema=schema("2: string"), **options).code == "not-in-schema"
    assert isinstance(failure(b"1,x\n", schema=schema("n: int8"), **options), recut.BadRecord)


@pytest.mark.parametrize(
    ("framing", "good", "bad", "code", "named"),
    [
        ({"csv": True}, "n\n1\n", "n,new\n2,x\n", "not-in-schema", "'new'"),
        ({"csv": True}, "n\n1\n", "n\n2.5\n", "misfit", "'n'"),
        ({"json": True}, '{"n":1}', '{"n":2,"new":null}', "not-in-schema", "'new'"),
        ({"json": True}, '{"n":1}', '{"l":[{"a":"x"},{"new":1}]}', "not-in-schema", "'l[].new'"),
        ({"json": True}, '{"n":1}', '{"l":{"a":"x"}}', "misfit", "'l'"),
        ({"json": True}, '{"n":1}', "7", "misfit", "no object"),
        ({"xml": "r"}, "<r><n>1</n></r>", '<r new="2"/>', "not-in-schema", "'@new'"),
        ({"xml": "r"}, "<r><n>1</n></r>", '<r><n unit="kg">2</n></r>', "not-in-schema", "'n'"),
        ({"xml": "r"}, "<r><n>1</n></r>", "<r><l><a>x<b/></a></l></r>", "not-in-schema", "'l[].a'"),
        ({"xml": "r"}, "<r><n>1</n></r>", "<r><l>text</l></r>", "not-in-schema", "'l[].#text'"),
        ({"xml": "r"}, "<r><n>1</n></r>", "<r><n>1</n><n>2</n></r>", "misfit", "'n'"),
    ],
)
def test_what_has_no_place_is_a_bad_record(framing, good, bad, code, named):
    files = [good.encode(), bad.encode(), good.encode()]
    options = {**framing, "schema": schema("n: int64", "l: list<struct>", "  a: string")}
    error = failure(files, **options)
    assert (type(error), error.code) == (recut.BadRecord, code)
    assert named in str(error)
    assert rows(files, rejects="bad.jsonl", quiet=True, **options) == [{"n": 1, "l": None}] * 2
    assert named in json.loads(Path("bad.jsonl").read_text())["reason"]


def test_three_dots_skip_other_names_at_their_own_level():
    text = schema("s: struct", "  a: int64", "  ...")
    assert rows(b'{"s":{"a":1,"b":2}}', json=True, schema=text) == [{"s": {"a": 1}}]
    assert failure(b'{"s":{},"b":2}', json=True, schema=text).code == "not-in-schema"
    assert rows(b"a,b\n1,2\n", csv=True, schema=schema("b: int64", "...")) == [{"b": 2}]


def test_the_spelling_of_history_reads_a_day_that_could_not_tell():
    history = recut.read(b"day;price;due\n13/04/2024;1.234,5;01.02.25\n", csv=True, date_format="%d.%m.%y")
    today = b"day;price;due\n03/04/2024;1.200;02.01.25\n2024-04-05;2;3 Jan 2025\n"
    assert rows(today, csv=True, schema=history.schema) == [
        {"day": datetime.date(2024, 4, 3), "price": 1200, "due": datetime.date(2025, 1, 2)},
        {"day": datetime.date(2024, 4, 5), "price": 2, "due": datetime.date(2025, 1, 3)},
    ]
    other = b"day,due\n20240403,02.01.25\n"
    assert rows(other, csv=True, schema=history.schema, date_format="%Y%m%d") == [
        {"day": datetime.date(2024, 4, 3), "price": None, "due": datetime.date(2025, 1, 2)}
    ]


def test_an_order_of_day_and_month_is_not_guessed():
    assert failure(b"day\n03/04/2024\n", csv=True, schema=schema("day: date32")).code == "misfit"


def test_nor_is_the_point_in_an_integer():
    source = b"n\n2.000\n"
    assert failure(source, csv=True, schema=schema("n: int64")).code == "misfit"
    assert rows(source, csv=True, schema=schema("n: int64 as decimal-comma")) == [{"n": 2000}]
    assert rows(source, csv=True, schema=schema("n: int64 as thousands-comma")) == [{"n": 2}]
    assert rows(b"n\n2.0\n0.000\n", csv=True, schema=schema("n: int64")) == [{"n": 2}, {"n": 0}]


def test_a_column_that_had_no_value_is_marked_and_loses_none():
    text = recut.read(b'{"a":null,"b":[],"c":""}', json=True).schema.text
    unseen = "  # no value was seen"
    assert text == schema(f"a: string{unseen}", f"b: list<string>{unseen}", "c: string")
    assert recut.read(b"a\n", lines=1).schema.text == schema("record: string")
    assert rows(b'{"a":1.50,"b":[{"x":1}]}', json=True, schema=text) == [
        {"a": "1.50", "b": ['{"x":1}'], "c": None}
    ]


@pytest.mark.filterwarnings("error")
def test_a_chosen_column_that_a_file_lacks_is_null():
    text = schema("id: int64", "n: int64")
    for source, options in (b"id\n1\n", {"csv": True, "header": True}), (b'{"id":1}', {"json": True}):
        assert rows(source, schema=text, fields="id,n", **options) == [{"id": 1, "n": None}]
        assert rows(source, schema=text, fields="n", **options) == [{"n": None}]
    assert failure(b"id\n1\n", csv=True, schema=text, fields="id,n=typo").code == "missing-key"
    assert failure(b"a,b\n1,2\n", csv=True, schema=text, fields="id,n").code == "missing-key"


def test_chosen_columns_bind_in_any_letter_case():
    source, text = b"ID,Name\n1,a\n", schema("id: int64", "name: string", "n: int64")
    assert rows(source, csv=True, schema=text, fields="name,id") == [{"name": "a", "id": 1}]
    assert rows(source, csv=True, schema=text, fields="n") == [{"n": None}]
    assert failure(b"ID,Id\n1,2\n", csv=True, schema=text, fields="ID,Id").option == "fields"


def test_a_number_with_one_group_names_its_cure():
    source, text = b'id,n\n1,"1,234"\n', schema("id: int64", "n: int64")
    assert "thousands" in str(failure(source, csv=True, schema=text))
    assert rows(source, csv=True, schema=text, thousands=",") == [{"id": 1, "n": 1234}]


def test_options_beside_a_schema():
    source, text = b"line;b\n1,5;2\n", schema("line: float64 as decimal-comma", "b: int64")
    assert rows(source, csv=True, schema=text, fields="b") == [{"b": 2}]
    assert rows(source, csv=True, schema=text, with_="line") == [{"line": 2, "line_2": 1.5, "b": 2}]
    assert rows(source, csv=True, schema=text, types={"line": "decimal(3,1)", "b": str}) == [
        {"line": decimal.Decimal("1.5"), "b": "2"}
    ]
    assert rows(source, csv=True, schema=text, fields="c=b", types={"c": int}) == [{"c": 2}]
    assert failure(source, csv=True, schema=text, fields="c=b").option == "fields"
    assert failure(source, csv=True, schema=text, types={"c": int}).option == "types"
    assert failure(b"text\n", lines=1, schema=text).code == "usage"


def test_the_schema_of_a_selection_skips_the_rest():
    source = b"a,line,c\n1,2,3\n"
    table = recut.read(source, csv=True, with_="number,line")
    assert rows(source, csv=True, schema=table.select("c", "a").schema) == [{"line": 2, "c": 3, "a": 1}]
    assert rows(source, csv=True, schema=table.select("line_2").schema) == [{"line": 2, "line_2": 2}]


@pytest.mark.parametrize(
    "given",
    [
        {'a\\"\n': "int8", "b": "list<string>"},
        pyarrow.schema([('a\\"\n', pyarrow.int8()), ("b", pyarrow.list_(pyarrow.string()))]),
    ],
)
def test_other_schemas_are_taken(given):
    assert dict(recut.read(b"", json=True, schema=given).schema) == {'a\\"\n': "int8", "b": "list<string>"}


@pytest.mark.parametrize(
    ("framing", "content"), [("csv", b"a\n1\n"), ("json", b'{"a":1}'), ("xml", b"<r><a>1</a></r>")]
)
def test_the_input_is_read_once(framing, content):
    class Counted(io.BytesIO):
        taken = 0

        def read(self, size):
            self.taken += len(data := super().read(size))
            return data

    file = Counted(content)
    table = recut.read(file, schema={"a": int}, **{framing: "r" if framing == "xml" else True})
    assert (list(table.schema), file.taken) == (["a"], 0)
    assert (pyarrow.table(table).to_pylist(), file.taken) == ([{"a": 1}], len(content))


def test_the_file_is_read_when_the_table_is_opened_and_never_overwritten():
    Path("a.schema").write_text(schema("a: int8"))
    assert failure(b"a\nx\n", csv=True, schema="a.schema", rejects="a.schema").code == "usage"
    table = recut.read(b"a\n1\n", csv=True, schema="a.schema")
    assert dict(table.schema) == {"a": "int8"}
    Path("a.schema").unlink()
    assert table.to_arrow().to_pylist() == [{"a": 1}]
