"""The name of an output chooses its form, and one that promises what recut cannot write is refused."""

import csv
import gzip
import io
import json
import random

import pytest

INPUTS = {
    "a.csv": 'x,y\r\n"1",a\\b\r\n',
    "semi.csv": "x;y\n1,5;2\n",
    "semi.dat": "x;y\n1,5;2\n",
    "tabs.dat": "x\ty\n1\ta\\b\n",
    "a.tsv": "x\ty\n1\ta,b\n",
    "ends.dat": "x,y|1,a\nb|",
    "a.json": '[{"x":1.10,"a,b":"\\u00e9"},\n{"n":{"k":[1, null]},"x":null,"2":true}]',
    "plain.json": '[1,"a"]',
    "a.xml": '<d><r id="007"><t>a&amp;b</t><k>1</k><p c="EUR">5</p><k>2</k></r><r><p>6</p><t/></r></d>',
    "a.fq": "@r d\nA\n+\nI\n",
    "a.log": '[info] begun, "now"\n',
    "array.jsonl": '[{"x":1},\n{"x":2}]\n',
    "arrays.jsonl": "[1,2]\n[3]\n",
    "ids.txt": "a1\nb2\n",
    "lines.txt": '{"x":1}\n{"x":2}\n',
    "rows.txt": "id,name\n1,Ana\n2,Bo\n3,Chen\n",
}
OF_JSON = 'x,"a,b",n,2\n1.10,é,,\n,,"{""k"":[1,null]}",true\n'


@pytest.fixture(autouse=True)
def _inputs(recut):
    for name, text in INPUTS.items():
        recut.write(name, text)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("cat a.csv -o o.jsonl", '{"x":"1","y":"a\\\\b"}\n'),
        ("sort a.tsv -o o.JSON.gz", '{"x":"1","y":"a,b"}\n'),
        ("grep 1 a.tsv --output o.csv", 'x,y\n1,"a,b"\n'),
        ("cat a.csv -o o.TSV", "x\ty\n1\ta\\\\b\n"),
        ("cat --csv semi.dat -o o.csv", 'x,y\n"1,5",2\n'),
        ("cat a.tsv semi.csv -o o.csv", 'x,y\n1,"a,b"\n"1,5",2\n'),
        ("cat -d | --sep , --header ends.dat -o o.csv", 'x,y\n1,"a\nb"\n'),
        ("cat a.json --fields x -o o.ndjson", '{"x":1.10}\n{"x":null}\n'),
        ("cat a.tsv --with line -o o.csv", 'line,x,y\n2,1,"a,b"\n'),
        ("cat a.log -o o.jsonl", '"[info] begun, \\"now\\""\n'),
        # All the columns of trees.
        ("cat a.json -o o.csv", OF_JSON),
        ("cat a.json --as csv -o o.txt", OF_JSON),
        ("cat a.json --range 1 --with number -o o.tsv", "number\tx\ta,b\tn\t2\n1\t1.10\té\t\\N\t\\N\n"),
        ("grep true a.json --output o.csv", 'x,"a,b",n,2\n,,"{""k"":[1,null]}",true\n'),
        ("cat plain.json -o o.csv", "record\n1\na\n"),
        (
            "cat --xml r a.xml -o o.jsonl",
            '{"@id":"007","t":"a&b","k":["1","2"],"p":{"@c":"EUR","#text":"5"}}\n'
            '{"@id":null,"t":"","k":null,"p":{"#text":"6"}}\n',
        ),
        (
            "sort --xml r --key p -r a.xml -o o.csv",
            '@id,t,k,p\n,,,"{""#text"":""6""}"\n007,a&b,"[""1"",""2""]","{""@c"":""EUR"",""#text"":""5""}"\n',
        ),
        ("cat a.fq -o o.csv", "id,description,sequence,quality\nr,d,A,I\n"),
        ("cat array.jsonl -o o.csv", "x\n1\n2\n"),
        # Counts.
        ("count a.tsv --by y,x -o o.csv", 'y,x,count\n"a,b",1,1\n'),
        ("count a.json --by x -o o.jsonl", '{"x":"1.10","count":1}\n{"x":"null","count":1}\n'),
        ("count a.tsv --by y,x -o o.tsv", "a,b\t1\t1\n"),
        # Already of that kind.
        ("cat a.csv -o o.csv.gz", 'x,y\n"1",a\\b\n'),
        ("cat semi.csv -o o.csv", INPUTS["semi.csv"]),
        ("sort --csv tabs.dat -o o.tsv", INPUTS["tabs.dat"]),
        ("cat plain.json -o o.jsonl", '1\n"a"\n'),
        ("cat lines.txt -o o.jsonl", INPUTS["lines.txt"]),
        ("cat --lines 1 lines.txt -o o.jsonl", INPUTS["lines.txt"]),
        ("cat rows.txt -o o.csv", INPUTS["rows.txt"]),
        ("cat ids.txt -o o.csv", INPUTS["ids.txt"]),
        ("cat a.fq -o o.fastq", INPUTS["a.fq"]),
        # The options choose, or the name promises nothing.
        ("cat a.tsv --as json -o o.csv", '{"x":"1","y":"a,b"}\n'),
        ("cat --lines 2 --join , ids.txt -o o.csv", "a1,b2\n"),
        ("cat a.tsv -o csv", INPUTS["a.tsv"]),
        ("count a.csv -o o.json", "1\n"),
        ("grep -c 1 a.json --output o.csv", "2\n"),
    ],
)
def test_the_name_chooses_the_form(recut, line, expected):
    assert recut.codes(*line.split()) == []
    written = recut.read(line.split()[-1])
    assert (gzip.decompress(written) if line.endswith(".gz") else written).decode() == expected


@pytest.mark.parametrize(
    "line",
    [
        "cat missing.csv -o o.orc",
        "cat a.csv --as csv -o o.XLSX",
        "count a.csv --by x -o o.xls.gz",
        "sort a.csv -o o.zip",
        "cat a.csv -o o.csv.lz4",
        "cat a.csv -o o.snappy",
        "cat a.csv -o o.parquet.snappy",
        "split --parts 2 a.csv -o o.parquet",
        "run a.csv -o o.orc",
        "cat a.json -o o.xml",
        "cat a.fq -o o.fasta",
        "cat a.csv -o o.yaml",
        "cat a.csv -o o.db",
        "check a.csv -o o.json",
        "cat a.log -o o.csv",
        "cat lines.txt -o o.csv",
        "cat rows.txt -o o.jsonl",
    ],
)
def test_a_false_promise_is_refused(recut, line):
    assert recut.codes(*line.split(), status=2) == ["output-name"]
    assert recut.names() == sorted(INPUTS)


def test_lines_that_are_no_table_are_kept_as_advised(recut):
    assert b"--as raw" in recut("cat", "a.log", "-o", "o.csv", status=2).stderr
    recut("cat", "a.log", "--as", "raw", "-o", "o.csv")
    assert recut.read("o.csv").decode() == INPUTS["a.log"]


def test_counts_as_json_need_utf8(recut):
    line = ["count", "--csv", "--header", "--by", "k", "-o", "o.json"]
    assert "encoding" in recut.codes(*line, stdin=b"k\n\xe9\n", status=2)
    recut(*line, "--encoding", "latin1", stdin=b"k\n\xe9\n")
    assert recut.read("o.json").decode() == '{"k":"é","count":1}\n'


def test_an_array_that_is_named_as_json_lines_gives_its_elements(recut):
    recut.write("array.ndjson.gz", gzip.compress(INPUTS["array.jsonl"].encode()))
    for line, count in [
        ("array.jsonl array.ndjson.gz", 4),
        ("--json-values array.jsonl", 1),
        ("arrays.jsonl", 2),
    ]:
        done = recut("count", *line.split())
        assert (int(done.stdout), done.stderr) == (count, b"")
    assert recut.codes("count", "array.jsonl", "arrays.jsonl", status=2) == ["framing-needed"]
    assert b"try --json" in recut("run", "array.jsonl").stderr


def test_the_advice_for_lines_that_have_fields_works(recut):
    assert b"add --csv --sep ,;" in recut("cat", "rows.txt", "-o", "o.jsonl", status=2).stderr
    recut("cat", "--csv", "rows.txt", "-o", "o.jsonl")
    assert recut.read("o.jsonl").startswith(b'{"id":"1","name":"Ana"}\n')


@pytest.mark.parametrize(
    ("flags", "name"), [([], "rows.txt"), (["--csv"], "rows.txt"), (["--json"], "a.json")]
)
def test_a_pipe_that_was_looked_at_loses_nothing(recut, flags, name):
    recut("cat", *flags, "-o", "o.csv", stdin=gzip.compress(INPUTS[name].encode()))
    assert recut.read("o.csv").decode() == (OF_JSON if name == "a.json" else INPUTS[name])


def test_a_pipe_beyond_memory_is_spooled_and_its_last_column_is_found(recut):
    count = 70
    text = "".join(f'{{"n":{n},"s":"{"x" * 2**20}"}}\n' for n in range(count)) + '{"late":1}'
    recut("cat", "--json", "--tmp", ".", "-o", "o.tsv", stdin=text)
    expected = "".join(f"{n}\t{'x' * 2**20}\t\\N\n" for n in range(count))
    is_whole = recut.read("o.tsv").decode() == f"n\ts\tlate\n{expected}\\N\t\\N\t1\n"
    assert is_whole
    assert recut.names() == sorted([*INPUTS, "o.tsv"])


def test_a_record_that_has_no_row_stops_the_run_or_is_set_aside(recut):
    recut.write("in.jsonl", '{"a":1}\n{"a":2,"a":3}\n{"a":,}\n{"a":4}\n')
    assert recut.codes("cat", "-o", "o.csv", "--json", stdin='{"a":1}\n{"a":2,"a":3}\n', status=2) == [
        "misfit"
    ]
    assert recut.codes("cat", "in.jsonl", "--rejects", "bad", "-o", "o.csv") == ["records-rejected"]
    assert recut.read("o.csv") == b"a\n1\n4\n"
    assert [json.loads(line)["line"] for line in recut.read("bad").splitlines()] == [2, 3]


@pytest.mark.parametrize("split_size", [7, 300, "1M"])
def test_sparse_objects_keep_every_value(recut, split_size):
    rng = random.Random(20)
    values = ['a,\n"b', "é", 7, 2.5, True, [1, "x"], {"k": {}}]
    records = [{f"k{rng.randrange(n + 1)}": rng.choice(values) for _ in range(3)} for n in range(200)]
    recut.write("in.json", json.dumps(records, indent=1, ensure_ascii=False))
    recut("cat", "in.json", "--split-size", split_size, "-j", 3, "-o", "o.csv")
    rows = csv.DictReader(io.StringIO(recut.read("o.csv").decode(), newline=""))
    assert [{name: cell for name, cell in row.items() if cell} for row in rows] == [
        {
            name: v if isinstance(v, str) else json.dumps(v, separators=(",", ":"))
            for name, v in record.items()
        }
        for record in records
    ]
