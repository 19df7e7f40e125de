"""What a table does with no options, and where its advice leads."""

import ast
import io
import re
from datetime import date, datetime
from pathlib import Path

import pytest

import recut

DATA = Path(__file__).resolve().parents[2] / "examples/data"


def columns(source, **options):
    return recut.read(source, **options).to_arrow().to_pydict()


def follow_each_hint(data, **options):
    """The columns under each keyword that the one warning offers. No further warning may come."""
    with pytest.warns(recut.ReadWarning) as caught:
        columns(data, **options)
    (warning,) = caught
    assert warning.message.code == "stays-text"
    offered = re.findall(r'(\w+)=(".*?")', str(warning.message))
    return [columns(data, **options | {name: ast.literal_eval(value)}) for name, value in offered]


@pytest.mark.parametrize(
    ("values", "options", "readings"),
    [
        (["1,234", "7"], {}, [[1234, 7], [1.234, 7]]),
        (["1.200", "7"], {}, [[1200, 7], [1.2, 7]]),
        (["1,234", "NA"], {"date_format": "%d/%m/%Y"}, [[1234, None], [1.234, None]]),
        (["1 200", "7"], {}, [[1200, 7]]),
        (["03/04/2024"], {}, [[date(2024, 4, 3)], [date(2024, 3, 4)]]),
        (["03.04.2024", "NULL"], {}, [[date(2024, 4, 3), None], [date(2024, 3, 4), None]]),
        (["2024-03-04", "04/25/2024"], {}, [[date(2024, 3, 4), date(2024, 4, 25)]]),
        (["31-Jan-24"], {}, [[date(2024, 1, 31)]]),
        (
            ["04/13/24 9:30 PM", "04/13/24 09:30:05"],
            {},
            [[datetime(2024, 4, 13, 21, 30), datetime(2024, 4, 13, 9, 30, 5)]],
        ),
    ],
)
def test_each_hint_gives_a_right_reading(values, options, readings):
    data = ("k;v\n" + "".join(f"x;{value}\n" for value in values)).encode()
    assert [read["v"] for read in follow_each_hint(data, csv=True, header=True, **options)] == readings


def test_one_column_settles_the_mark_of_another():
    assert follow_each_hint(b"a;b\n1,234;2,5\n", csv=True) == [{"a": [1.234], "b": [2.5]}]
    assert follow_each_hint(b"a;b\n1.234;2,5\n", csv=True) == [{"a": [1234], "b": [2.5]}]
    assert follow_each_hint(b"a;b\n1,234;1,000.5\n", csv=True) == [{"a": [1234], "b": [1000.5]}]
    assert follow_each_hint(b'a,b\n"1,5",2\n', csv=True) == [{"a": [1.5], "b": [2]}]


def test_na_is_null_among_numbers_and_stays_a_country():
    assert columns(b"country,n\nNA,NA\nPT,2\n", csv=True) == {"country": ["NA", "PT"], "n": [None, 2]}


def test_lists_of_nulls_and_of_formats():
    assert columns(b"a,b\n-,x\n?,\n1,-\n", csv=True, null=["-", "?"]) == {
        "a": [None, None, 1],
        "b": ["x", "", None],
    }
    formats = ["%d.%m.%Y", "%m/%d/%Y"]
    data = b"a,b\n03.04.2024,03/04/2024\n"
    assert columns(data, csv=True, date_format=formats) == {"a": [date(2024, 4, 3)], "b": [date(2024, 3, 4)]}
    with pytest.warns(recut.ReadWarning, match="stays text"):
        assert columns(data, csv=True, date_format=[*formats, "%d/%m/%Y"])["b"] == ["03/04/2024"]


@pytest.mark.parametrize(
    ("name", "data", "options", "expected"),
    [
        ("t", b"id,total\n1,2.5\n2,7\n", {}, {"id": [1, 2], "total": [2.5, 7]}),
        ("t.txt", b"id;total\n1;2.5\n2;7\n", {"sep": ";", "fields": "total"}, {"total": [2.5, 7]}),
        ("t.txt", b'{"a": 1}\n{"a": 2}\n', {}, {"a": [1, 2]}),
        (
            "t.txt",
            b"plain words\nand some more of them\n",
            {},
            {"record": ["plain words", "and some more of them"]},
        ),
        ("t.txt", b"id,total\n1,2.5\n", {"lines": 1}, {"record": ["id,total", "1,2.5"]}),
        ("t.xml", b'<all><note/><p id="1"/><p id="2"/></all>', {}, {"@id": [1, 2]}),
        ("t", b"", {}, {"record": []}),
        ("t.jsonl", b'\xef\xbb\xbf\n[{"a": 1},\n{"a": 2}]\n', {}, {"a": [1, 2]}),
        ("t.jsonl", b"[1, 2]\n[3]\n", {}, {"record": [[1, 2], [3]]}),
    ],
)
def test_the_framing_is_the_one_that_inspect_is_sure_of(name, data, options, expected):
    Path(name).write_bytes(data)
    assert columns(name, **options) == expected
    pipe = io.BytesIO(data)
    pipe.name, pipe.seekable = name, lambda: False
    assert columns(pipe, **options) == expected


PAST_THE_SAMPLE = 17_000
LONG_TEXT = b"x" * 1000


def test_a_guess_at_xml_records_stops_at_a_later_kind():
    nodes = b'<node id="1"><way>%s</way></node>\n' % LONG_TEXT * PAST_THE_SAMPLE
    start = b"<map><note/>" + nodes
    Path("map.xml").write_bytes(start + b"<note/></map>")
    assert recut.read("map.xml").to_arrow().num_rows == PAST_THE_SAMPLE
    Path("map.xml").write_bytes(start + b'<way id="2"/></map>')
    with pytest.raises(recut.Error, match="<way>") as refusal:
        recut.read("map.xml").to_arrow()
    assert refusal.value.code == "framing-needed"
    assert recut.read("map.xml", xml="node,way").to_arrow().num_rows == PAST_THE_SAMPLE + 1


def test_no_guess_is_made_at_a_wrapper_whose_end_is_unseen():
    images = b",".join([b'{"id":1,"name":"%s"}' % LONG_TEXT] * PAST_THE_SAMPLE)
    Path("set").write_bytes(b'{"images":[%s],"notes":[{"a":1}]}' % images)
    with pytest.raises(recut.Error, match="/images") as refusal:
        recut.read("set").to_arrow()
    assert refusal.value.code == "framing-needed"


def test_a_part_that_holds_only_the_header_has_no_say():
    header, rows = b"id,total\n", b"id,total\n1,2.5\n2,7\n"
    for parts in ([header, rows], [rows, header], [b"", header, header, rows, header]):
        assert columns(parts) == {"id": [1, 2], "total": [2.5, 7]}


def test_a_given_separator_and_header_settle_a_doubt():
    data = b"fig,red\nlime,green\nplum,blue\n"
    assert columns(data, sep=",", header=True) == {"fig": ["lime", "plum"], "red": ["green", "blue"]}
    assert columns(data, sep=",", header=False)["1"] == ["fig", "lime", "plum"]


def test_an_export_is_read_as_inspect_says():
    export = DATA / "export.dat"
    assert columns(export) == columns(export, **recut.inspect(export))


@pytest.mark.parametrize(
    "source",
    [
        b"fig,red\nlime,green\nplum,blue\n",
        DATA / "export-gbk.dat",
        [b"id,total\n1,2.5\n2,7\n", b"no such header\n"],
        [b"id,total\n1,2.5\n2,7\n", b'{"a": 1}\n{"a": 2}\n'],
    ],
)
def test_a_framing_in_doubt_stops_it(source):
    with pytest.raises(recut.Error) as caught:
        columns(source)
    assert caught.value.code == "framing-needed"
