"""--each, ../ and * by example. test_each_random.py compares them with plain loops."""

import io
import json

import pyarrow.parquet
import pytest
from configs import every_config

ORDERS = """[{"items": [{"sku": "b", "n": 2},
   {"sku": "a", "n": 1, "tags": ["x", "y"]}], "id": 1},
 {"id": 2, "items": []},
 {"id": 3, "items": {"sku": "c", "n": 3}}]"""
NODES = """<osm>
<node id="1"><tag k="a"/><tag k="b"><v>1</v></tag></node>
<node id="2"><tag k="a"><v>2</v></tag><tag k="c"><v>3</v><v>4</v></tag></node>
<node id="3"><tag k="a"><v>5</v></tag></node>
</osm>"""


def table_of(content):
    return pyarrow.parquet.read_table(io.BytesIO(content))


@every_config
@pytest.mark.parametrize(
    ("args", "expected"),
    [
        (["cat", "--fields", "../id,sku"], "../id,sku\n1,b\n1,a\n3,c\n"),
        (
            ["cat", "--range", "2-3", "--fields", "sku", "--with", "number,line,offset"],
            "number,line,offset,sku\n2,2,37,a\n3,4,135,c\n",
        ),
        (["cat", "--as", "csv"], 'sku,n,tags\nb,2,\na,1,"[""x"",""y""]"\nc,3,\n'),
        (["cat", "--as", "raw", "--range", "1"], '{"sku": "b", "n": 2}\n'),
        (["grep", "1", "--key", "../id", "--fields", "sku", "--as", "tsv"], "sku\nb\na\n"),
        (["grep", "^y$", "--key", "tags/*", "--fields", "sku"], "sku\na\n"),
        (["grep", "-c", "sku"], "3\n"),
        (["sort", "--key", "../id:nr,sku", "--fields", "sku"], "sku\nc\na\nb\n"),
        (["count", "--by", "../id"], "1\t2\n3\t1\n"),
        (["run", "--fields", "../id,sku", "--map", "cat", "--reduce", "cat"], "1\tb\n1\ta\n3\tc\n"),
        (["run", "--fields", "sku,../id"], "a\t1\nb\t1\nc\t3\n"),
        (["schema", "--fields", "order=../id,n"], "recut schema 1\norder: int64\nn: int64\n"),
    ],
)
def test_items_take_the_place_of_records(recut, config, args, expected):
    recut.write("in.json", ORDERS)
    done = recut(*args, "in.json", "--each", "items", *config, *["--quiet"] * (args[0] == "run"))
    assert (done.stdout.decode(), done.stderr) == (expected, b"")


def test_check_finds_keys_that_repeat_among_items(recut):
    nodes = ["check", "--xml", "node", "--each", "tag"]
    recut(*nodes, "--unique", "../@id,@k", stdin=NODES)
    recut(*nodes, "--unique", "@k", stdin=NODES, status=1)


def test_an_index_does_not_number_items(recut):
    recut.write("in.jsonl", "".join(f'{{"a":[{2 * n + 1},{2 * n + 2}]}}\n' for n in range(500)))
    recut("index", "in.jsonl", "--split-size", "100")
    assert recut("cat", "in.jsonl", "--each", "a", "--range", "401").stdout == b"401\n"


def test_the_items_of_members_keep_their_key(recut):
    users = '{"u\\u00e9": {"id": 1, "orders": [{"n": 5}, {"n": 6}]}, "v": {"id": 2, "orders": [{"n": 7}]}}'
    each = ["cat", "--members", "", "--each", "orders"]
    assert recut(*each, stdin=users).stdout == b'{"n":5}\n{"n":6}\n{"n":7}\n'
    assert (
        recut(*each, "--fields", "../id", "--with", "key", stdin=users).stdout.decode()
        == "key,../id\nué,1\nué,1\nv,2\n"
    )
    assert table_of(recut(*each, "--as", "parquet", stdin=users).stdout).to_pydict() == {
        "key": ["ué", "ué", "v"],
        "n": [5, 6, 7],
    }


def test_a_member_that_is_called_star_wins_in_a_key(recut):
    pages = '{"revisions": [{"user": "a", "*": "text"}], "*": 1} {"revisions": [{"user": "b"}]}'
    printed = recut("cat", "--json", "--fields", "r=revisions/0/*,*", "--as", "json", stdin=pages).stdout
    assert printed == b'{"r":"text","*":1}\n{"r":["b"],"*":null}\n'


def test_all_matches_are_a_typed_list(recut):
    written = recut(
        "cat", "--json", "--fields", "n=items/*/n", "--range", "1-2", "--as", "parquet", stdin=ORDERS
    )
    assert table_of(written.stdout).to_pydict() == {"n": [[2, 1], []]}


@pytest.mark.parametrize(
    ("document", "path", "expected"),
    [
        ("<r><m:t>1</m:t><t>2</t><m:t>3</m:t><t>4</t></r><r><m:t>5</m:t></r>", "t", "2\n4\n5\n"),
        ('<!DOCTYPE d [<!ENTITY e "&#233;">]><d><r><u>&e;</u><t>&e;</t></r></d>', "t", "é\n"),
        ('<!DOCTYPE d [<!ATTLIST t k CDATA "x">]><d><r><t k="y">1</t><t>2</t></r></d>', "t[@k=x]", "2\n"),
        ("<r><!-- <t>0</t> --><![CDATA[<t/>]]><t>1<t>2</t></t></r>", "t", "12\n"),
        ("<r>1</r>", ".", "1\n"),
    ],
)
def test_an_xml_path_matches_as_a_key_does(recut, document, path, expected):
    printed = recut("cat", "--xml", "r", "--each", path, "--fields", "t=.", stdin=document).stdout
    assert printed.decode() == "t\n" + expected


@pytest.mark.parametrize(
    ("args", "document", "code"),
    [
        (["cat", "--csv", "--each", "a"], "a\n1\n", "usage"),
        (["cat", "--xml", "node", "--each", "tag/@k"], NODES, "usage"),
        (["cat", "--xml", "node", "--fields", "../@id"], NODES, "usage"),
        (["cat", "--json", "--each", "items", "--as", "verbatim"], ORDERS, "usage"),
        (["cat", "--json", "--each", "items", "--with", "key"], ORDERS, "usage"),
        (["count", "--json", "--each", "items", "--by", "../../id"], ORDERS, "missing-key"),
        (["count", "--json", "--each", "items/*/tag"], ORDERS, "path-missing"),
        (["count", "--json", "--each", "id/*"], ORDERS, "path-missing"),
        (["count", "--xml", "r", "--each", "t"], "<r><t></u></r>", "xml-syntax"),
        (
            ["count", "--xml", "r", "--each", "t"],
            '<!DOCTYPE d [<!ENTITY e "<t/>">]><d><r>&e;<t/></r></d>',
            "xml-entity",
        ),
    ],
)
def test_refusals(recut, args, document, code):
    assert recut.codes(*args, stdin=document, status=2) == [code]


@pytest.mark.parametrize("verb", ["split", "index", "inspect"])
def test_verbs_of_whole_files_refuse_it(recut, verb):
    assert b"--each" in recut(verb, recut.write("in.json", ORDERS), "--each", "items", status=2).stderr


@every_config
@pytest.mark.parametrize(
    "verb", [["cat"], ["count"], ["schema"], ["cat", "-o", "out.parquet"], ["run", "--map", "cat"]]
)
def test_a_path_that_matches_nowhere_names_those_that_exist(recut, config, verb):
    done = recut(*verb, "--json", "--each", "tags", *config, stdin=ORDERS, status=2)
    assert b"have 'items/*/tags', 'items'\n" in done.stderr
    assert recut.names() == []


def test_having_no_items_is_no_fault(recut):
    for document in ("", '{"items": []}', '{"items": null} {}'):
        done = recut("count", "--json", "--each", "items", stdin=document)
        assert (done.stdout, done.stderr) == (b"0\n", b"")
    assert recut("count", "--json", "--each", "items/*/tags", stdin='{"items": []}').stdout == b"0\n"
    recut.write("tags.schema", "recut schema 1\nv: int64\n")
    pinned = ["cat", "--xml", "r", "--each", "tag", "--schema", "tags.schema", "-o", "out.parquet"]
    assert recut.codes(*pinned, stdin="<r><u/></r>") == ["path-missing"]
    assert table_of(recut.read("out.parquet")).to_pydict() == {"v": []}


def test_a_key_that_matches_twice_points_here(recut):
    assert b"--each" in recut("cat", "--xml", "node", "--fields", "tag/@k", stdin=NODES, status=2).stderr


@every_config
@pytest.mark.parametrize(
    ("args", "expected"),
    [
        (["cat", "--fields", "../@id,v"], "../@id,v\n1,\n1,1\n3,5\n"),
        (["sort", "--key", "v", "-r", "--fields", "@k"], "@k\na\nb\na\n"),
        (["count", "--by", "v"], "\t1\n1\t1\n5\t1\n"),
        (["run", "--fields", "../@id,v", "--map", "cat"], "1\t\\N\n1\t1\n3\t5\n"),
    ],
)
def test_a_record_with_a_bad_item_is_set_aside_whole(recut, config, args, expected):
    args = [*args, recut.write("in.xml", NODES), "--xml", "node", "--each", "tag", *config]
    assert recut(*args, "--rejects", "bad").stdout.decode() == expected
    reject = json.loads(recut.read("bad"))
    assert (reject["line"], reject["text"]) == (3, NODES.splitlines()[2])
    assert b"2" not in recut(*args, status=2).stdout


def test_the_limit_on_rejects_counts_records(recut):
    many = "<r>" + "<t><v/></t>" * 50 + "</r>"
    document = many + "<r/>" * 8 + "<r><t><v/></t><t><v/><v/></t></r>"
    args = ["cat", "--xml", "r", "--each", "t", "--fields", "v", "--rejects", "bad", "--max-rejects"]
    recut(*args, "10%", stdin=document)
    assert recut.codes(*args, "9%", stdin=document, status=2)[-1] == "too-many-rejects"


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_record_whose_rows_fill_several_batches_is_set_aside_whole(recut, jobs):
    note = "x" * 20_000
    records = [[1], [2] * 1000 + ["bad"], [3] * 1000, [4]]
    recut.write("in.jsonl", "".join(json.dumps({"n": n, "note": note}) + "\n" for n in records))
    options = ["--each", "n", "--fields", "n=.,../note", "--types", "n:int64", "--rejects", "bad", "-j", jobs]
    table = table_of(recut("cat", "in.jsonl", *options, "--as", "parquet").stdout)
    assert table["n"].to_pylist() == [1, *records[2], 4]
    assert table["../note"].unique().to_pylist() == [note]
    assert json.loads(recut.read("bad"))["line"] == 2


def test_long_keys_of_a_parent_sort_and_count_its_items(recut):
    records = [{"n": list(range(300)), "note": letter * 20_000} for letter in "ba"]
    recut.write("in.jsonl", "".join(json.dumps(record) + "\n" for record in records))
    each = ["in.jsonl", "--each", "n"]
    written = recut("sort", *each, "--key", "../note,.:nr", "--with", "number", "--as", "parquet").stdout
    assert table_of(written)["number"].to_pylist() == list(range(600, 0, -1))
    counted = recut("count", *each, "--by", "../note,.").stdout.decode().splitlines()
    assert counted == sorted(f"{record['note']}\t{n}\t1" for record in records for n in record["n"])


@every_config
def test_typed_keys_keep_their_rows_around_escapes_nulls_and_misfits(recut, config):
    texts = ["plain", "", 'a "b"', None, "é" * 70, *["x"] * 200]
    items = [{"n": i if i % 7 else None, "s": texts[i % len(texts)], "l": [i]} for i in range(900)]
    items[450] = {"s": "\ud800"}
    records = [{"id": f"r{i}", "items": items[i : i + 3]} for i in range(0, 900, 3)]
    recut.write("in.json", json.dumps({"by": "me", "rows": records}))
    how = ("--path", "/rows", "--each", "items", "--fields", "by=$/by,id=../id,n,s,l", *config)
    recut("cat", *how, "in.json", "-o", "out.parquet", "--rejects", "bad")
    expected = [{"by": "me", "id": r["id"], **i} for r in records if r["id"] != "r450" for i in r["items"]]
    assert pyarrow.parquet.read_table(recut.folder / "out.parquet").to_pylist() == expected
