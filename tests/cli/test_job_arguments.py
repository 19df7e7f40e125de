"""One list of refusals holds on both engines, and paths are compared by what they lead to."""

import os

import pytest

DATA = b'{"a":1}\n{"a":}\n'
OVERWRITES = b"would overwrite an input"
SHARED = b"--rejects both name"

REFUSALS = {
    "rejects are the input": (["d.json", "--rejects", "d.json"], OVERWRITES),
    "under another spelling": (["d.json", "--rejects", "in/../d.json"], OVERWRITES),
    "through a link": (["d.json", "--rejects", "to-input"], OVERWRITES),
    "in an input folder": (["in", "--rejects", "in/e.json"], OVERWRITES),
    "rejects are the output": (["d.json", "-o", "out", "--rejects", "./out"], SHARED),
    "with a slash": (["d.json", "-o", "out/", "--rejects", "out"], SHARED),
    "in a folder yet to be made": (["d.json", "-o", "new/out", "--rejects", "./new//out"], SHARED),
    "through a dangling link": (["d.json", "-o", "out", "--rejects", "to-out"], SHARED),
    "a reducer without a sort": (["d.json", "--reducers", "0", "--reduce", "cat"], b"nothing for --reduce"),
    "a combiner without a sort": (
        ["d.json", "--reducers", "0", "--combine", "cat"],
        b"nothing for --combine",
    ),
    "an unknown codec": (["d.json", "-o", "out", "--compress", "rar"], b"--compress rar"),
    "a codec without parts": (["d.json", "--compress", "gzip"], b"is for part files"),
    "a sort of what are not lines": (["d.json", "--as", "nul"], b"the sort takes lines"),
}


@pytest.fixture
def folder(recut):
    """Inputs, links, and a hadoop command that only prints its arguments."""
    recut.write("d.json", DATA)
    recut.write("in/e.json", DATA)
    (recut.folder / "to-input").symlink_to("d.json")
    (recut.folder / "to-out").symlink_to("out")
    recut.write("bin/hadoop", '#!/bin/sh\necho "$@"\n').chmod(0o755)
    return {"PATH": f"{recut.folder}/bin:{os.environ['PATH']}", "RECUT_JAR": "d.json"}


@pytest.mark.parametrize("engine", ["local", "hadoop"])
@pytest.mark.parametrize(("arguments", "why"), REFUSALS.values(), ids=REFUSALS.keys())
def test_both_engines_refuse(recut, folder, engine, arguments, why):
    before = recut.names()
    done = recut("run", "--engine", engine, *arguments, env=folder, status=2)
    assert why in done.stderr
    assert (done.stdout, recut.names()) == (b"", before)
    assert recut.read("d.json") == recut.read("in/e.json") == DATA


def test_hadoop_gets_inputs_that_are_not_here(recut, folder):
    recut.write("old-rejects", "")
    arguments = ["data/x.json", "--rejects", "old-rejects", "-o", "-"]
    passed = recut("run", "--engine", "hadoop", *arguments, env=folder).stdout
    assert b"input=" + b"data/x.json".hex().encode() in passed
    assert b"output=" not in passed


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize("rejects", ["./out", "in/../out", "to-out"])
@pytest.mark.parametrize("verb", [["cat"], ["sort"], ["split", "--records", "1"]], ids=lambda verb: verb[0])
def test_no_verb_lets_output_and_rejects_share_a_file(recut, verb, rejects):
    assert SHARED in recut(*verb, "d.json", "-o", "out", "--rejects", rejects, status=2).stderr
    assert "out" not in recut.names()


@pytest.mark.usefixtures("folder")
def test_rejects_do_not_replace_the_file_behind_standard_output(recut):
    with recut.write("out", "").open("wb") as out:
        assert SHARED in recut("cat", "d.json", "--rejects", "out", stdout=out, status=2).stderr
    assert recut("cat", "d.json", "--rejects", "/dev/stdout").stdout.count(b"\n") == 2
