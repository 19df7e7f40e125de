"""An output that is named as something else than it holds draws a warning, and is written all the same."""

import pytest

INPUTS = {
    "a.csv": "x,y\n1,2\n",
    "tabs.csv": "x\ty\n1\t2\n",
    "a.tsv": "x\ty\n1\t2\n",
    "a.json": '[{"x":1}]',
    "a.fq": "@r\nA\n+\nI\n",
    "a.log": "2024 begun\n",
    "lines.txt": '{"x":1}\n',
}


@pytest.fixture(autouse=True)
def _inputs(recut):
    for name, text in INPUTS.items():
        recut.write(name, text)


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ("cat a.csv -o o.jsonl", "--as json"),
        ("sort a.csv -o o.JSON.gz", "--as json"),
        ("grep 1 a.tsv --output o.csv", "--as csv\n"),
        ("cat a.csv -o o.tsv", "--as tsv\n"),
        ("cat a.csv --as json -o o.csv", "--as csv\n"),
        ("cat a.json -o o.csv", "--as csv --fields LIST"),
        ("cat a.json --fields x -o o.ndjson", "--as json"),
        ("cat a.json --with file -o o.json", "--as json"),
        ("cat a.json -o o.xml", "name it .json"),
        ("cat a.fq -o o.jsonl", "--as json"),
        ("cat a.log -o o.jsonl", "--as json"),
        ("cat a.csv -o o.parquet", "recut.read"),
        ("count a.csv --by x -o o.xlsx", "--as excel"),
        ("cat a.csv -o o.zip", ".gz"),
        ("cat a.csv -o o.csv.lz4", ".zst"),
    ],
)
def test_the_warning_names_the_fix(recut, line, fix):
    said = recut(*line.split()).stderr.decode()
    assert (said.count("\n"), fix in said) == (1, True)
    assert recut.read(line.split()[-1])


@pytest.mark.parametrize(
    "line",
    [
        "cat a.csv -o o.csv.gz",
        "cat a.csv -o o.txt",
        "cat a.csv -o csv",
        "cat a.csv --as json -o o.jsonl",
        "cat a.csv --as excel -o o.csv",
        "cat a.csv --as tsv -o o.tsv",
        "cat tabs.csv -o o.csv",
        "cat tabs.csv -o o.tsv",
        "sort tabs.csv -o o.tsv",
        "cat a.json -o o.jsonl",
        "cat a.json --fields x -o o.csv",
        "cat a.fq -o o.fastq",
        "cat lines.txt -o o.jsonl",
        "cat a.log -o o.csv",
        "count a.csv -o o.json",
        "count a.json --by x -o o.tsv",
    ],
)
def test_a_name_that_may_be_true_draws_none(recut, line):
    assert recut(*line.split()).stderr == b""
