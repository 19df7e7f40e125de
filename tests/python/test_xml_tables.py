"""XML as tables: keys that match twice, nil, mixed text and entities."""

import json
from pathlib import Path

import pytest

import recut

every_way = pytest.mark.parametrize(
    "way", [{"jobs": 1}, {"jobs": 3, "split_size": 16}], ids=["whole", "split"]
)


def columns(records, way, prolog="", **options):
    Path("in.xml").write_text(f"{prolog}<d>{records}</d>", encoding="utf-8")
    table = recut.read("in.xml", xml="r", **way, **options).to_arrow()
    table.validate(full=True)
    return table.to_pydict()


@every_way
def test_a_key_that_matches_twice_is_a_list(way):
    records = "<r><k a='x'>1</k></r><r/><r><k a='y'>2</k><k xsi:nil='true'/><k a='&lt;'>3</k><j>4</j></r>"
    assert columns(
        records, way, fields=["k", "k/@a", "one=k[1]", "j[*]", "k[@a='x,']", "n=~(\\d{1,2})"], quiet=True
    ) == {
        "k": [[1], None, [2, None, 3]],
        "k/@a": [["x"], None, ["y", "<"]],
        "one": [1, None, 2],
        "j[*]": [[], [], [4]],
        "k[@a='x,']": [None, None, None],
        "n": [1, None, 2],
    }


def test_a_second_match_does_not_fit_a_given_type():
    with pytest.raises(recut.Error) as failure:
        columns("<r><k>1</k><k>2</k></r>", {}, fields="k", types={"k": int})
    assert failure.value.code == "misfit"


@every_way
def test_nil_is_null_and_no_member(way):
    nil = "xsi:nil='true'"
    records = (
        f"<r><s {nil}/><n {nil}/><g {nil}/><p u='m' {nil}/><k {nil}/><k>b</k></r>"
        "<r><s>a</s><n xsi:nil='false'>1</n><g><x>2</x></g><p u='g'>3</p><k/></r>"
    )
    assert columns(records, way) == {
        "s": [None, "a"],
        "n": [None, 1],
        "g": [None, {"x": 2}],
        "p": [{"@u": "m", "#text": None}, {"@u": "g", "#text": 3}],
        "k": [[None, "b"], [""]],
    }


@every_way
@pytest.mark.parametrize(("first", "text"), [("a <i>b</i>", "a b"), ("5", "5")])
def test_text_wholly_in_markup_is_in_a_mixed_column(way, first, text):
    rest = ["<i>x</i>", "<i/>"]
    nested = columns("".join(f"<r><t>{t}</t></r>" for t in [first, *rest]), way)
    assert [t["#text"] for t in nested["t"]] == [text, "x", None]
    assert columns("".join(f"<r>{t}</r>" for t in [first, *rest]), way)["#text"] == [text, "x", None]
    assert columns("<r><t><i>x</i></t></r>", way) == {"t": [{"i": "x"}]}


@every_way
def test_a_table_has_the_declared_entities_and_defaults(way):
    Path("r.dtd").write_text("<!ATTLIST r v CDATA '7'>")
    prolog = "<!DOCTYPE d SYSTEM 'd.dtd' [<!ENTITY n '12'><!ENTITY by '<by>&Eacute;</by>'>]>"
    assert columns("<r><n>&n;</n>&by;</r><r v='8'/>", way, prolog, dtd=Path("r.dtd")) == {
        "@v": [7, 8],
        "n": [12, None],
        "by": ["É", None],
    }


@every_way
def test_an_unknown_entity_makes_a_bad_record(way):
    bad = "<r><t>&no;</t><u>1</u></r>"
    with pytest.raises(recut.Error) as failure:
        columns(bad, way)
    assert (failure.value.code, failure.value.option) == ("xml-entity", "dtd")
    assert columns(f"<r><t>a</t></r>{bad}", way, rejects="bad", quiet=True) == {"t": ["a"], "u": [None]}
    assert json.loads(Path("bad").read_text())["text"] == bad
