"""A name from a file stays text in file names, schema files, Parquet and the commands that inspect offers."""

import json
import os
import re
import subprocess

import pyarrow.parquet
import pytest

NAMES = [
    *("a/b", "../up", "..", "", " a", "-x", "#c", "...", "a: b", "a,b", "~0", "$", "*", "\\", "%s%n"),
    *('"q"', "it's", "l\nf", "\x1b[31m", "\x9b31m", "\u202eab", "$(touch ran)", "`touch ran`", "é" * 150),
]
CONTROL_CODE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e]")


@pytest.mark.parametrize("name", NAMES, ids=lambda name: ascii(name[:12]))
def test_a_name_stays_text(recut, build, name):
    record = {"id": 1, name: [{name: 5}, {name: 6}]}
    recut.write("in.jsonl", f"{json.dumps(record)}\n" * 3)
    report, schema = (recut(verb, "in.jsonl").stdout.decode() for verb in ("inspect", "schema"))
    assert not CONTROL_CODE.search(report + schema)

    recut.write("schema", schema)
    recut("cat", "in.jsonl", "--schema", "schema", "-o", "out.parquet")
    assert pyarrow.parquet.ParquetFile(recut.folder / "out.parquet").read().to_pylist() == [record] * 3

    offered = re.findall(r"^ *(recut cat .*--each .*)", report, re.MULTILINE)
    assert len(offered) == (name != "*")  # which is a wildcard there
    for command in offered:
        shell = {"cwd": recut.folder, "env": os.environ | {"PATH": f"{build}:{os.environ['PATH']}"}}
        items = subprocess.check_output(["bash", "-c", command], **shell).splitlines()
        assert list(map(json.loads, items)) == record[name] * 3

    recut("tables", "in.jsonl", "-o", "tables")
    (child,) = set(os.listdir(recut.folder / "tables")) - {"main.parquet"}
    assert re.fullmatch(r"\w[\w-]*\.parquet", child)
    assert recut.names() == ["in.jsonl", "out.parquet", "schema", "tables"]
