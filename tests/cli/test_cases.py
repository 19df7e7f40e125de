"""Runs each line of data/command-cases.jsonl at several split sizes and thread counts.

recut gets `args` and then `file`, which holds `input`. It must exit with `exit`, print `stdout`, mention each
of `stderr` (or, with `silent`, write nothing there), and name the offsets `rejects` in the file `bad`.
A case with `shell` in place of `args` runs that script once, in bash, with recut on its PATH.
`input_hex` and `stdout_hex` give bytes in hexadecimal.
"""

import json
import os
import subprocess
from pathlib import Path

import pytest

CASES = list(
    map(json.loads, (Path(__file__).parents[1] / "data/command-cases.jsonl").read_bytes().splitlines())
)
CONFIGS = [[]] + [
    ["-j", jobs, "--split-size", size] for jobs, size in [(3, 1), (2, 2), (1, 3), (4, 7), (3, 16)]
]


def bytes_of(case, key):
    if f"{key}_hex" in case:
        return bytes.fromhex(case[f"{key}_hex"])
    return case[key].encode() if key in case else None


def run_script(recut, script):
    return subprocess.run(
        ["bash", "-c", script],
        cwd=recut.folder,
        env=os.environ | {"PATH": f"{recut.program.parent}:{os.environ['PATH']}"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=60,
        check=False,
    )


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_case(recut, case):
    name = case.get("file", "in")
    recut.write(name, bytes_of(case, "input"))
    for config in [[]] if "shell" in case else CONFIGS:
        if "shell" in case:
            done = run_script(recut, case["shell"])
        else:
            done = recut(*case["args"], *config, name, status=None)
        assert done.returncode == case.get("exit", 0), (config, done.stderr)
        if (stdout := bytes_of(case, "stdout")) is not None:
            assert done.stdout == stdout, config
        for words in case.get("stderr", []):
            assert words in done.stderr.decode(), config
        if case.get("silent"):
            assert done.stderr == b"", config
        if "rejects" in case:
            offsets = [json.loads(row)["offset"] for row in recut.read("bad").splitlines()]
            assert offsets == case["rejects"], config
            (recut.folder / "bad").unlink()
