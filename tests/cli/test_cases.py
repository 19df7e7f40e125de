"""Runs each line of data/command-cases.jsonl at several split sizes and thread counts.

recut gets `args` and then `file`, which holds `input` (or `input_hex`). It must exit with `exit`, print
`stdout`, mention each of `stderr`, and name the offsets `rejects` in the file `bad`.
"""

import json
from pathlib import Path

import pytest

CASES = list(
    map(json.loads, (Path(__file__).parents[1] / "data/command-cases.jsonl").read_bytes().splitlines())
)
CONFIGS = [[]] + [["-j", jobs, "--split-size", size] for jobs, size in [(3, 1), (2, 2), (1, 3), (4, 7), (3, 16)]]


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_case(recut, case):
    name = case.get("file", "in")
    recut.write(name, case["input"] if "input" in case else bytes.fromhex(case["input_hex"]))
    for config in CONFIGS:
        done = recut(*case["args"], *config, name, status=case.get("exit", 0))
        if "stdout" in case:
            assert done.stdout.decode() == case["stdout"], config
        for words in case.get("stderr", []):
            assert words in done.stderr.decode(), config
        if "rejects" in case:
            offsets = [json.loads(row)["offset"] for row in recut.read("bad").splitlines()]
            assert offsets == case["rejects"], config
            (recut.folder / "bad").unlink()
