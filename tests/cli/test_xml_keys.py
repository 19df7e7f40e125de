"""Keys into XML: names with prefixes, keys that match twice, and nil."""

import json
import re

import pytest


def row(recut, record, keys):
    done = recut("cat", "--xml", "r", "--fields", keys, "--as", "json", "--quiet", stdin=record)
    return list(json.loads(done.stdout).values())


@pytest.mark.parametrize(
    ("record", "keys", "expected"),
    [
        ("<r><m:t>1</m:t><t>2</t><n:t>3</n:t></r>", "t,m:t,t[1],t[*]", ["2", "1", "2", ["2"]]),
        ("<r><m:t>1</m:t></r>", "t", ["1"]),
        ("<r m:a='1' a='2' m:b='3'/>", "@a,@b", ["2", "3"]),
        ("<r><m:g><t>1</t></m:g><g><u/></g></r>", "g/t", [None]),
        ("<r><g><m:t>1</m:t></g><g><m:t>2</m:t><t>3</t></g></r>", "g[*]/t", [["1", "3"]]),
        ("<r><g><u/></g><g><t>1</t></g></r>", "g/t", ["1"]),
        ('<r><k>a&amp;</k><k/><k>"</k></r>', "k[*],k[3],k[4],j[*]", [["a&", "", '"'], '"', None, []]),
        ("<r><t k='a,b=]' v='1'/><t k='x/y' v='2'/></r>", "n=t[@k='a,b=]']/@v,t[@k=x/y]/@v", ["1", "2"]),
        ('<r><t k="it\'s &amp;">1</t></r>', 't[@k="it\'s &"]', ["1"]),
        ("<r><t m:k='a' k='b'>1</t><t xml:k='a'>2</t></r>", "t[@k=a]", ["2"]),
        ("<r><t k='b'/><t k='a'>1</t><t k='a'>2</t></r>", "t[@k=a][2],t[@k=a][*]", ["2", ["1", "2"]]),
        ("<r><name:en>1</name:en><en>2</en></r>", "name:en", ["1"]),
        ("<r><k xsi:nil='true' u='m'/><j i:nil='1'>\r\n</j></r>", "k,k/@u,k/@nil,j", [None, "m", None, None]),
        ("<r><k xsi:nil='false'/><j nil='true'/><l xsi:nil='true'>1</l></r>", "k,j,l", ["", "", "1"]),
        ("<r><k>1</k><k xsi:nil='true'/></r>", "k[*]", [["1", None]]),
    ],
)
def test_a_key_finds_its_matches(recut, record, keys, expected):
    assert row(recut, record, keys) == expected


@pytest.mark.parametrize("verb", [["cat", "--fields"], ["count", "--by"], ["sort", "--key"]])
def test_a_key_that_matches_twice_makes_the_record_bad(recut, verb):
    twice = "<r><k>1</k><k>2</k></r>"
    args = [*verb, "k", "--xml", "r"]
    assert recut.codes(*args, stdin=twice, status=2) == ["repeated-key"]
    assert b"3" in recut(*args, "--rejects", "bad", stdin=twice + "<r><k>3</k></r>").stdout
    assert json.loads(recut.read("bad"))["text"] == twice


@pytest.mark.parametrize(
    ("record", "key"),
    [
        ("<r><k>1</k><k>2</k></r>", "k"),
        ("<r><g><k>1</k></g><g><k>2</k></g></r>", "g/k"),
        ("<r><g><k>1</k><k>2</k></g></r>", "g/k"),
        ("<r><t k='a' v='1'/><t k='b'/><t k='a' v='2'/></r>", "t[@k=a]/@v"),
        ("<r m:a='1' n:a='2'/>", "@a"),
    ],
)
def test_the_advice_for_a_repeat_works(recut, record, key):
    message = recut("cat", "--xml", "r", "--fields", key, stdin=record, status=2).stderr.decode()
    _, first, every = re.findall("'(.*?)'", message)
    assert row(recut, record, f"{first},{every}") == ["1", ["1", "2"]]


@pytest.mark.parametrize("key", ["k", "k[*]"])
def test_grep_tries_each_match(recut, key):
    records = ["<r><k>a</k><k>&lt;</k><k>&gt;</k></r>", "<r><k>b</k><k>c</k></r>", "<r><k>&#60;</k></r>"]
    done = recut("grep", "--xml", "r", "--key", key, "^<$", stdin="".join(records))
    assert done.stdout.decode().splitlines() == [records[0], records[2]]


def test_a_list_is_a_json_array_in_a_cell(recut):
    done = recut("cat", "--xml", "r", "--fields", "k=k[*]", "--as", "tsv", stdin="<r><k>a</k><k>b</k></r>")
    assert done.stdout == b'k\n["a","b"]\n'


def test_the_fields_that_inspect_lists_can_be_picked(recut):
    recut.write(
        "in.xml", "<d>" + "<r><n>&x;</n><k>1</k><k>2</k><g><v>a</v></g><g><v>b</v></g></r>" * 9 + "</d>"
    )
    fields = json.loads(recut("inspect", "--xml", "r", "--as", "json", "in.xml").stdout)["fields"]
    assert [(field["name"], field["type"]) for field in fields] == [
        ("n", "string"),
        ("k[*]", "list<int64>"),
        ("g[*]", "list<struct>"),
        ("g[*]/v", "string"),
    ]


def test_repeated_names_of_records_add_up(recut):
    assert recut("count", "--xml", "a", "--xml", "b,c", stdin="<r><a/><b/><c/><d/></r>").stdout == b"3\n"
