"""`inspect` names the right options for files of many kinds, and the command that it prints reads them."""

import json
import shlex

import pytest
from inspect_exports import EXPORTS
from inspect_kinds import KINDS


@pytest.mark.parametrize("example", KINDS + EXPORTS, ids=lambda example: example.name)
def test_options(recut, example):
    recut.write("unknown", example.stored())
    found = json.loads(recut("inspect", "--as", "json", "unknown").stdout)
    wanted = example.options()
    assert {name: "..." if wanted.get(name) == "..." else v for name, v in found["options"].items()} == wanted
    assert (found["not_utf8"] is None or "--bytes" in example.flags) == (example.encoding == "utf-8")
    decoding = [] if example.encoding == "utf-8" else ["--encoding", example.encoding]
    counted = int(recut("count", *decoding, *shlex.split(found["command"])[2:]).stdout)
    assert counted == found["sample"]["records"]
    assert example.records in (None, counted)
