"""Hints name the option that a file seems to need. They change nothing else."""

import gzip
import json
import os

import pytest

CSV = 'id,n\n2,"b\nz"\n1,a\n3,"c\nd"\n4,e\n'
WRAPPED = json.dumps({"meta": 1, "data": {"rows": [{"a": i} for i in range(30_000)]}})
SPLITS = [[], ["--split-size", "7", "-j", "2"]]


def hint(recut, *arguments, **options):
    """What is said beyond what --quiet leaves, which must change neither the output nor the status."""
    loud = recut(*arguments, status=None, **options)
    quiet = recut(*arguments, "--quiet", status=loud.returncode, **options)
    assert loud.stdout == quiet.stdout
    return loud.stderr.replace(quiet.stderr, b"").decode() if quiet.stderr else loud.stderr.decode()


@pytest.mark.parametrize("split", SPLITS)
@pytest.mark.parametrize(
    ("content", "flags"),
    [
        (CSV, "--csv --sep ,"),
        ("name\tcity\nAna\tFaro\nBo\tOslo\n", "--csv --sep '\\t'"),
        ('1,"a\nb"\n2,c\n3,d\n', "--csv --sep , --no-header"),
        ('{"a":1}\n{"a":2}\n', "--json"),
        (json.dumps([{"a": 1}] * 2000, indent=1), "--json"),
    ],
    ids=range(5),
)
def test_a_pipe_without_a_framing(recut, content, flags, split):
    said = hint(recut, "sort", *split, stdin=content)
    assert said.endswith(f"try {flags}\n")
    assert said.count("\n") == 1


@pytest.mark.parametrize(
    ("content", "flags"),
    [
        ('b, then c\na "x\n', []),
        ("apple\t1\nfig\t2\nplum\t3\n", []),
        ("1,2\n3,4\n5,6\n", []),
        ("[1] started\n[2] done\n", []),
        ("2024-03-01 09:00:01,123 INFO up\n2024-03-01 09:00:02,456 INFO down\n", []),
        ("", []),
        (CSV, ["--lines", "1"]),
        (CSV, ["--sep", ","]),
        (CSV, ["--csv"]),
    ],
)
def test_other_pipes_draw_none(recut, content, flags):
    assert recut("sort", *flags, stdin=content).stderr == b""


def test_a_named_file_read_as_lines_draws_none(recut):
    recut.write("in.txt", CSV)
    assert recut("count", "in.txt").stderr == b""


def test_no_hint_holds_back_the_records_of_a_pipe(recut):
    child = recut.start("cat", bufsize=0)
    for line in (b"id,n\n", b"1,2\n", b"3,4\n"):
        child.stdin.write(line)
        assert child.stdout.readline() == line
    assert b"--csv" in child.communicate()[1]


@pytest.mark.parametrize("flags", [[], ["--max-record", "40"], ["--split-size", "1K", "-j", "2"]])
@pytest.mark.parametrize("name", ["in.json", "-"])
def test_a_big_wrapped_document_names_its_path(recut, name, flags):
    recut.write("in.json", WRAPPED)
    assert hint(recut, "count", "--json", *flags, name, stdin=WRAPPED).endswith("try --path /data/rows\n")


@pytest.mark.parametrize(
    ("content", "flags"),
    [
        ('{"rows": [{"a": 1}, {"a": 2}]}', []),
        (f"{WRAPPED}\n{WRAPPED}\n", []),
        (json.dumps({"text": "x" * 500_000, "tags": [{}, {}]}), []),
        (WRAPPED, ["--path", "/data/rows"]),
        (WRAPPED, ["--json-values"]),
    ],
    ids=range(5),
)
def test_other_json_draws_none(recut, content, flags):
    recut.write("in.json", content)
    assert recut("count", *flags, "in.json").stderr == b""


XML = b"<w><site/>" + b"<page><title/><rev/><rev/></page>" * 3 + b"</w>"


@pytest.mark.parametrize(
    ("name", "content"), [("a.xml", XML), ("a.xml.gz", gzip.compress(XML))], ids=range(2)
)
def test_an_xml_file_lists_its_elements(recut, name, content):
    recut.write(name, content)
    assert recut("count", name, status=2).stderr.endswith(b"page; rev; try --xml page\n")
    assert "try --xml page\n" in hint(recut, "count", "--xml", "Page", name)
    assert recut("count", "--xml", "page", name).stderr == b""


def test_a_named_pipe_is_not_waited_on_for_its_elements(recut):
    os.mkfifo(recut.folder / "a.xml")
    assert b"--xml NAME" in recut("count", "a.xml", status=2, timeout=20).stderr


@pytest.mark.parametrize(
    "head", ["# made today\nid,n\n", "##version=4\n#CHROM,POS\n", "# made today\n#id,n\n"]
)
def test_comments_above_a_plain_header_are_a_title(recut, head):
    assert recut.codes("count", "--csv", stdin=head + "1,2\n3,4\n") == ["title"]
    assert recut("count", "--csv", stdin=head + "1,2\n3,4\n").stdout == b"2\n"


@pytest.mark.parametrize("header", ["#,name", "#id,name", "# of pets,name"])
def test_a_header_that_starts_with_a_hash_draws_none(recut, header):
    assert recut("count", "--csv", stdin=f"{header}\n1,Ana\n2,Bo\n").stderr == b""


ORDERS = [{"id": i, "tags": ["a", "b"], "status": "paid" if i < 4999 else "failed"} for i in range(5000)]


@pytest.mark.parametrize("pattern", ['"status":"paid"', '"status":"failed"', '"a","b"'])
def test_a_pattern_for_compact_json_names_key(recut, pattern):
    recut.write("in.json", json.dumps(ORDERS, indent=1))
    assert "--key" in hint(recut, "grep", pattern, "in.json")
    recut.write("in.json", json.dumps(ORDERS, separators=(",", ":")))
    assert recut("grep", pattern, "in.json").stderr == b""


@pytest.mark.parametrize("pattern", ["lost", '"status": "lost"', '"status": ?"paid"'])
def test_other_patterns_draw_none(recut, pattern):
    recut.write("in.json", json.dumps(ORDERS, indent=1))
    assert recut("grep", pattern, "in.json", status=None).stderr == b""


@pytest.mark.parametrize("output", ["out.csv", "out.parquet"])
@pytest.mark.parametrize("rows", [3, 40_000])
def test_a_table_of_a_wrapper_hints_at_its_path_once(recut, output, rows):
    recut.write("in.json", '{"count":3,"data":[' + ",".join(['{"a":1}'] * rows) + "]}")
    assert recut("cat", "in.json", "-o", output).stderr.count(b"try --path /data\n") == 1
    assert recut("cat", "in.json", "--path", "/data", "-o", output).stderr == b""
