"""The verb `tables`. Joining its files again must give the nested table that `cat` writes."""

import collections
import csv
import datetime
import gzip
import io
import json
import random
import resource
import signal
import struct

import duckdb
import polars
import pyarrow
import pyarrow.parquet
import pytest
from processes import wait_until
from random_tables import SCALARS, as_json_lines, comparable_scalar, random_table

ORDERS = (
    '{"id":1,"customer":{"name":"Ana","phones":["7"]},"items":[{"sku":"a","tags":["x",null]},null]}\n'
    '{"id":2,"items":[]}\n'
    '{"id":3,"customer":null,"items":[{"sku":"c","tags":["z"]}]}\n'
)
ORDER_TABLES = {
    "main": "_id,id,customer_name\n1,1,Ana\n2,2,\n3,3,\n",
    "customer_phones": "_id,_parent,value\n1,1,7\n",
    "items": "_id,_parent,sku\n1,1,a\n2,1,\n3,3,c\n",
    "items_tags": "_id,_parent,value\n1,1,x\n2,1,\n3,3,z\n",
}


def written(recut, *args, **options):
    """The bytes of each file of a new directory."""
    folder = f"out{len(recut.names())}"
    assert recut("tables", *args, "-o", folder, **options).stdout == b""
    return {name: recut.read(f"{folder}/{name}") for name in recut.names(folder)}


def as_csv(recut, text, *args):
    files = written(recut, "--json-values", "--as", "csv", *args, stdin=text)
    return {name.removesuffix(".csv"): content.decode() for name, content in files.items()}


def table_of(content):
    return pyarrow.parquet.read_table(io.BytesIO(content), use_threads=False)


def joined(*names):
    return "_".join(filter(None, names))


class Join:
    """Puts related tables together as values of a nested type. It uses up their rows and their cells."""

    def __init__(self, files):
        self.rows = {}
        for name, content in files.items():
            rows = table_of(content).to_pylist()
            assert [row["_id"] for row in rows] == list(range(1, len(rows) + 1))
            self.rows[name.removesuffix(".parquet")] = collections.deque(rows)

    def records(self, kind):
        found = [self.item(kind, "", row) for row in self.rows.pop("main")]
        assert not any(self.rows.values())
        return found

    def item(self, kind, table, row):
        found = self.value(kind, table, row, "" if pyarrow.types.is_struct(kind) else "value")
        assert list(row) == ["_id"]
        return found

    def value(self, kind, table, row, name):
        if pyarrow.types.is_struct(kind):
            return {f.name: self.value(f.type, table, row, joined(name, f.name)) for f in kind}
        if not pyarrow.types.is_nested(kind):
            return comparable_scalar("", row.pop(name))
        table = joined(table, name)
        rows, items = self.rows[table], []
        while rows and rows[0]["_parent"] == row["_id"]:
            child = rows.popleft()
            del child["_parent"]
            if pyarrow.types.is_map(kind):
                items.append((child.pop("key"), self.item(kind.item_type, table, child)))
            else:
                items.append(self.item(kind.value_type, table, child))
        return items


def without_null_containers(kind, value):
    if pyarrow.types.is_struct(kind):
        return {f.name: without_null_containers(f.type, (value or {}).get(f.name)) for f in kind}
    if pyarrow.types.is_map(kind):
        return [(key, without_null_containers(kind.item_type, item)) for key, item in value or []]
    if pyarrow.types.is_list(kind):
        return [without_null_containers(kind.value_type, item) for item in value or []]
    return comparable_scalar("", value)


def assert_join_is_nested(recut, *args):
    nested = table_of(recut("cat", *args, "--as", "parquet").stdout)
    kind = pyarrow.struct(nested.schema)
    expected = [without_null_containers(kind, row) for row in nested.to_pylist()]
    assert Join(written(recut, *args, "--split-size", 2000)).records(kind) == expected


@pytest.mark.parametrize("seed", range(4))
def test_json_tables_join_to_the_nested_one(recut, seed):
    table, rows = random_table(random.Random(seed), 40, depth=4)
    recut.write("in.jsonl", as_json_lines(table, rows))
    assert_join_is_nested(recut, "in.jsonl", "--types", table.members())


def random_element(rng, name, depth):
    attributes = "".join(f' {key}="{rng.randrange(9)}"' for key in "pq" if rng.random() < 0.3)
    children = (random_element(rng, rng.choice("abc"), depth - 1) for _ in range(rng.randint(0, depth)))
    return f"<{name}{attributes}>{rng.choice(['', '', '7', 'x &amp; y'])}{''.join(children)}</{name}>"


@pytest.mark.parametrize("seed", range(4))
def test_xml_tables_join_to_the_nested_one(recut, seed):
    rng = random.Random(seed)
    recut.write("in.xml", f"<all>{''.join(random_element(rng, 'r', 4) for _ in range(60))}</all>")
    assert_join_is_nested(recut, "in.xml", "--xml", "r", "--with", "number")


@pytest.mark.parametrize(
    ("text", "flags", "expected"),
    [
        (ORDERS, [], ORDER_TABLES),
        (
            ORDERS,
            ["--fields", "n=/id,/customer/phones"],
            {"main": "_id,n\n1,1\n2,2\n3,3\n", "customer_phones": ORDER_TABLES["customer_phones"]},
        ),
        ("", [], {"main": "_id,record\n"}),
        ('{"a":{},"b":1}{"b":[1]}', [], {"main": "_id,a,b\n1,{},1\n2,,[1]\n"}),
        (
            '{"m":[[1,2],[],[3]]}',
            [],
            {
                "main": "_id\n1\n",
                "m": "_id,_parent\n1,1\n2,1\n3,1\n",
                "m_value": "_id,_parent,value\n1,1,1\n2,1,2\n3,3,3\n",
            },
        ),
        (
            '{"m":{"x":{"key":1},"y":null}}',
            ["--types", "m:map<string,struct<key:int8>>"],
            {"main": "_id\n1\n", "m": "_id,_parent,key,key_2\n1,1,x,1\n2,1,y,\n"},
        ),
        (
            '{"_id":7,"_Parent":8,"a":{"b":1},"a_b":2,"A_B":3,"a_b_2":4,"É":5,"é":6}',
            [],
            {"main": "_id,_id_2,_Parent_2,a_b,a_b_3,A_B_4,a_b_2,É,é_2\n1,7,8,1,2,3,4,5,6\n"},
        ),
    ],
)
def test_examples(recut, text, flags, expected):
    assert as_csv(recut, text, *flags) == expected


@pytest.mark.parametrize(
    ("flags", "text", "main"),
    [
        (["--members", "/u"], '{"u":{"a":{"t":[7]},"b":{"t":[8,9]}}}', "_id,key\n1,a\n2,b\n"),
        (
            ["--json", "--each", "u", "--fields", "n=../n,t"],
            '{"n":5,"u":[{"t":[7]},{"t":[8,9]}]}',
            "_id,n\n1,5\n2,5\n",
        ),
    ],
)
def test_members_and_items_are_the_rows_of_main(recut, flags, text, main):
    files = written(recut, *flags, "--as", "csv", stdin=text)
    assert files == {"main.csv": main.encode(), "t.csv": b"_id,_parent,value\n1,1,7\n2,2,8\n3,2,9\n"}


def test_no_name_is_a_path_a_pattern_or_hidden(recut):
    names = {
        "Main": "Main_2",
        "../up": "up",
        "/etc/x": "etc_x",
        "..": "list",
        "": "list_2",
        "_links": "links",
        "-rf": "rf",
        "a*[b]?{c},d=e": "a__b___c__d_e",
        "\x1b[2J\n\x85\u202e.": "2J____",
        "Ж": "Ж",
        "ж": "ж_2",
        "日" * 200: "日" * 66,
        "日" * 201: "日" * 66 + "_2",
    }
    found = as_csv(recut, json.dumps({name: [number] for number, name in enumerate(names)}))
    expected = {stem: f"_id,_parent,value\n1,1,{number}\n" for number, stem in enumerate(names.values())}
    assert found == {"main": "_id\n1\n", **expected}
    assert recut.names() == ["out0"]


def test_duckdb_and_polars_read_the_files(recut):
    recut("tables", "--json-values", "-o", "t", stdin=ORDERS)
    main, items, tags = (recut.folder / f"t/{name}.parquet" for name in ("main", "items", "items_tags"))
    query = f"""select id, sku, value from '{main}' m join '{items}' i on i._parent = m._id
                join '{tags}' t on t._parent = i._id order by t._id"""
    assert duckdb.connect().sql(query).fetchall() == [(1, "a", "x"), (1, "a", None), (3, "c", "z")]
    assert polars.read_parquet(items).rows() == [(1, 1, "a"), (2, 1, None), (3, 3, "c")]


def test_text_holds_the_values_of_parquet(recut):
    rng = random.Random(1)
    table, rows = random_table(rng, 300, depth=1)
    table.children = dict(list(table.children.items())[: len(SCALARS)])
    rows = [{name: child.value(rng) for name, child in table.children.items()} for _ in rows]
    recut.write("in.jsonl", as_json_lines(table, rows))
    flags = ["in.jsonl", "--types", table.members()]
    expected = table_of(written(recut, *flags)["main.parquet"])
    recut.write("main.csv", written(recut, *flags, "--as", "csv")["main.csv"])
    types = table.members().replace(":json", ":string")
    found = table_of(recut("cat", "main.csv", "--types", types, "--as", "parquet").stdout)
    for name in expected.column_names:
        values = ([comparable_scalar("", v) for v in side[name].to_pylist()] for side in (found, expected))
        assert next(values) == [b"" if v is None and is_text(found[name]) else v for v in next(values)], name


def is_text(column):
    return column.type in (pyarrow.string(), pyarrow.binary())


def test_numbers_and_dates_are_written_as_python_writes_them(recut):
    rng = random.Random(2)
    numbers = [round(rng.uniform(-1, 1) * 10 ** rng.randint(-3, 14), rng.randint(0, 17)) for _ in range(3000)]
    numbers += [n for (n,) in struct.iter_unpack("d", rng.randbytes(8000)) if n == n]  # noqa: PLR0124
    last = datetime.date.max.toordinal()
    days = [
        str(datetime.date.fromordinal(n)) for n in (1, last, *range(693_000, 695_000), *range(2, last, 997))
    ]
    types = "n:list<float64>,d:list<date32>"
    found = as_csv(recut, json.dumps({"n": numbers, "d": days}), "--types", types)
    texts = {name: [row["value"] for row in csv.DictReader(io.StringIO(found[name]))] for name in "nd"}
    assert (list(map(float, texts["n"])), texts["d"]) == (numbers, days)
    plain = [(text, n) for text, n in zip(texts["n"], numbers, strict=True) if 1e-4 < abs(n) < 1e15]
    assert [text for text, _ in plain] == [repr(n).removesuffix(".0") for _, n in plain]


@pytest.mark.parametrize(
    ("form", "name", "expected"),
    [
        ("csv", "main.csv", '_id,@k,t,n,x\n1,=1,"a\t""b""",-2,-Infinity\n2,,,,\n'),
        ("tsv", "main.tsv", '_id\t@k\tt\tn\tx\n1\t=1\ta\\t"b"\t-2\t-Infinity\n2\t\t\\N\t\\N\t\\N\n'),
        ("excel", "main.csv", '\ufeff_id,\'@k,t,n,x\r\n1,\'=1,"a\t""b""",-2,\'-Infinity\r\n2,,,,\r\n'),
    ],
)
def test_forms(recut, form, name, expected):
    text = '{"@k":"=1","t":"a\\t\\"b\\"","n":-2,"x":-Infinity}{"@k":""}'
    flags = ["--json-values", "--allow-nan", "--as", form]
    assert written(recut, *flags, stdin=text) == {name: expected.encode()}


@pytest.mark.parametrize("flags", [[], ["--as", "csv"], ["--as", "tsv", "--compress", "gzip"]])
def test_threads_splits_pipes_and_a_late_type_change_no_byte(recut, flags):
    text = ORDERS * 8000 + '{"id":2.5,"late":[true]}\n'
    recut.write("in.jsonl", text)
    files = written(recut, "in.jsonl", *flags, "-j", 1)
    assert len(files) == len(ORDER_TABLES) + 1
    assert written(recut, "in.jsonl", *flags, "-j", 5, "--split-size", 3000) == files
    assert written(recut, "--json-values", *flags, stdin=text) == files
    recut("schema", "in.jsonl", "-o", "in.schema")
    assert written(recut, "in.jsonl", *flags, "--schema", "in.schema") == files


def test_ids_go_on_across_row_groups_and_inputs(recut):
    recut.write("a.jsonl", '{"rare":[1]}\n' + '{"n":[1,2]}\n' * 700_000)
    recut.write("b.jsonl", '{"n":[3],"rare":[2]}\n')
    files = written(recut, "a.jsonl", "b.jsonl")
    assert pyarrow.parquet.read_metadata(io.BytesIO(files["n.parquet"])).num_row_groups > 1
    found = polars.read_parquet(files["n.parquet"])
    assert found["_id"].equals(polars.int_range(1, 1_400_002, eager=True))
    assert found["_parent"].equals((found["_id"] + 3) // 2)
    assert polars.read_parquet(files["rare.parquet"]).rows() == [(1, 1, 1), (2, 700_002, 2)]


def test_a_schema_gives_the_same_tables_on_a_day_without_items(recut):
    recut("schema", "--json-values", "-o", "orders.schema", stdin=ORDERS)
    flags = ["--json-values", "--schema", "orders.schema"]
    full, quiet, empty = (written(recut, *flags, stdin=text) for text in (ORDERS, '{"id":9}', ""))
    for day, records in (quiet, 1), (empty, 0):
        assert list(day) == list(full)
        for name, content in day.items():
            assert table_of(content).schema == table_of(full[name]).schema
            assert table_of(content).num_rows == (records if name == "main.parquet" else 0)


def test_a_record_with_a_bad_item_is_set_aside_whole(recut):
    bad = '{"id":4,"customer":{"phones":["8"]},"items":[{"sku":"d","tags":["y"]},{"tags":7}]}\n'
    recut("schema", "--json-values", "-o", "orders.schema", stdin=ORDERS)
    text = ORDERS.replace("\n", "\n" + bad, 1)
    recut("tables", "--json-values", "--schema", "orders.schema", "-o", "t", stdin=text, status=2)
    assert recut.names() == ["orders.schema"]
    assert as_csv(recut, text, "--schema", "orders.schema", "--rejects", "bad") == ORDER_TABLES
    assert json.loads(recut.read("bad"))["line"] == 2


def lists(count, value):
    return (
        json.dumps({f"{half}": {f"k{n}": [value] for n in range(half, count, 2)} for half in (0, 1)}) + "\n"
    )


def few_descriptors():
    resource.setrlimit(resource.RLIMIT_NOFILE, (32, 32))


def test_the_most_tables_need_few_descriptors_and_one_more_is_refused(recut):
    flags = ["--json-values", "--as", "csv", "--compress", "gzip"]
    files = written(recut, *flags, stdin=lists(999, "") + lists(1, "x" * 99_999), preexec_fn=few_descriptors)
    assert len(files) == 1000
    assert gzip.decompress(files["0_k0.csv.gz"]) == b"_id,_parent,value\n1,1,\n2,2," + b"x" * 99_999 + b"\n"
    assert recut.codes("tables", *flags, "-o", "t", stdin=lists(1000, 1), status=2) == ["too-many-tables"]
    assert recut.names() == ["out0"]


def test_footers_share_the_file_in_which_they_wait(recut):
    item = {f"{'long' * 60}{n}": n for n in range(200)}
    record = {"a": [item], "b": [item], **{f"k{n}": [] for n in range(60)}}
    files = written(recut, "--json-values", stdin=json.dumps(record), preexec_fn=few_descriptors)
    for name in "a.parquet", "b.parquet":
        assert table_of(files[name]).to_pylist() == [{"_id": 1, "_parent": 1, **item}]


@pytest.mark.parametrize("form", ["parquet", "csv"])
def test_a_full_disk_leaves_nothing(recut, form):
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    recut.write("in.jsonl", json.dumps({"n": [n * n for n in range(5000)]}))
    flags = ["in.jsonl", "--as", form, "--rejects", "bad", "-o", "t"]
    done = recut("tables", *flags, status=2, preexec_fn=limit_file_size)
    assert f"t/n.{form}: cannot write".encode() in done.stderr
    assert recut.names() == ["in.jsonl"]


def test_a_signal_leaves_nothing(recut):
    with recut.start("tables", "--json-values", "-o", "t") as child:
        child.stdin.write(ORDERS.encode() * 20_000)
        child.stdin.flush()
        wait_until(recut.names)
        assert "t" not in recut.names()
        child.send_signal(signal.SIGTERM)
        assert child.wait(timeout=30) == -signal.SIGTERM
    assert recut.names() == []


@pytest.mark.parametrize(
    "flags",
    [
        [],
        ["-o", "-"],
        ["-o", "old"],
        ["-o", "."],
        ["-o", "old/in.jsonl"],
        ["-o", "t", "--as", "json"],
        ["-o", "t", "--compress", "xz"],
        ["-o", "t", "--rejects", "t"],
    ],
)
def test_what_cannot_be_done_is_refused(recut, flags):
    recut.write("old/in.jsonl", ORDERS)
    assert recut.codes("tables", "old/in.jsonl", *flags, status=2) == ["usage"]
    assert (recut.names(), recut.names("old")) == (["old"], ["in.jsonl"])
