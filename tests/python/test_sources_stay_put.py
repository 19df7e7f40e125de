"""A source means what it meant when it was given, and one that has nothing left says so."""

import io
import json
import os
from pathlib import Path

import pytest

import recut


@pytest.fixture(autouse=True)
def _two_folders():
    for folder in ("here", "there"):
        os.makedirs(f"{folder}/parts")
        for name in ("t.csv", "parts/1.csv", "parts/2.csv"):
            Path(folder, name).write_text(f"where,n\n{folder},1\nbad,1.5\n")
    os.chdir("here")


def test_a_table_keeps_its_paths_and_their_names_after_chdir():
    whole = os.path.abspath("t.csv")
    table = recut.read(["t.csv", whole], with_="file", types={"n": int}, rejects="bad", quiet=True)
    os.chdir("../there")
    assert table.to_arrow().to_pydict() == {"file": ["t.csv", whole], "where": ["here"] * 2, "n": [1, 1]}
    assert [json.loads(line)["file"] for line in Path("../here/bad").read_text().splitlines()] == [
        "t.csv",
        whole,
    ]
    assert not os.path.exists("bad")


def test_records_keep_theirs_while_they_are_read():
    Path("parts/1.csv").write_text("where,n\n" + f"here,{'1' * 1000}\n" * 40_000)
    records = recut.records("parts", jobs=1)
    next(records)
    os.chdir("../there")
    assert [(r.file, r.text) for r in records][-2:] == [("parts/2.csv", "here,1"), ("parts/2.csv", "bad,1.5")]


@pytest.mark.parametrize(
    "use", [lambda f: recut.read(f, csv=True).to_arrow(), lambda f: list(recut.records(f))]
)
def test_a_file_object_at_its_end_is_refused(use):
    with open("t.csv", "rb") as plain, open("new", "w+b") as written:
        memory = io.BytesIO()
        plain.read()
        for file in (written, memory):
            file.write(b"a\n1\n")
        for file in (plain, written, memory):
            with pytest.raises(recut.Error, match=r"at its end: seek\(0\)"):
                use(file)
            file.seek(0)
            assert len(use(file)) > 0
    assert len(use(io.BytesIO())) == 0


def test_a_pipe_that_recut_has_read_is_not_taken_for_empty():
    reading, writing = os.pipe()
    os.write(writing, b"a\n1\n")
    os.close(writing)
    with open(reading, "rb") as pipe:
        assert recut.read(pipe, csv=True).to_arrow().num_rows == 1
        with pytest.raises(recut.Error, match="already taken"):
            recut.read(pipe, csv=True)
