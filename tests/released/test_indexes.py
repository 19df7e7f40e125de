"""An index written by a release is used by today's command, and the other way round.

RECUT_RELEASE names the release's folder, and RECUT_BUILD today's build folder.

A command that ignores an index still prints the right records, so their being right proves nothing. These
tests put a line end into the file before a cut, where no check of the index sees it. Only a command that
starts from the cut still prints what it did before.
"""

import os
import random
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from corrected import is_since

sys.path.append(str(Path(__file__).resolve().parents[1] / "cli"))

from conftest import Recut  # noqa: E402
from test_index import rewrite  # noqa: E402

# Records are short beside this, so the middle of an interval is beyond the 128 bytes hashed around a cut.
INTERVAL = 1024
INTERVALS = 6
FILLER = b"xxx"


class Sample(NamedTuple):
    """HEAD, copies of BODY with SEPARATOR between them, and TAIL. BODY holds FILLER, and # for a count."""

    options: list[str]
    body: str
    head: str = ""
    separator: str = ""
    tail: str = ""
    name: str = "in"

    def content(self):
        copies = INTERVALS * INTERVAL // len(self.body + self.separator)
        bodies = (self.body.replace("#", str(count)) for count in range(copies))
        return (self.head + self.separator.join(bodies) + self.tail).encode()


OBJECT = '{"id": #,\n "tags": [{"é": "xxx\\"]}"}]}'
ROW = '#,"xxx\n""é"","\n'

SAMPLES = {
    "lines": Sample([], "# xxx\n"),
    "lines-5": Sample(["--lines", "5"], "#\nxxx\n\na\nb\n"),
    "lines-crlf-bom": Sample(["--lines", "2"], "#\r\nxxx\r\n", head="\ufeff"),
    "lines-cr": Sample(["--lines", "3"], "#\rxxx\r\r"),
    "lines-skip": Sample(["--lines", "2", "--skip", "3"], "#\nxxx\n", head="a\nb\nc\n"),
    "lines-max-record": Sample(["--max-record", "1K"], "# xxx\n"),
    "delimiter": Sample(["-d", "|-|"], "#\nxxx|-|"),
    "delimiter-crlf": Sample(["-d", r"\n\n"], "#\r\nxxx\r\n\r\n"),
    "delimiter-exact": Sample(["-d", r"\n\n", "--exact"], "#\r\n\r\nxxx\n\n\n"),
    "delimiter-cr": Sample(["-d", r";\r"], "\n# xxx;\r"),
    "json": Sample(["--json"], OBJECT + "\n"),
    "json-array": Sample([], OBJECT, "[\n", ",\n", "\n]\n", "in.json"),
    "json-arrays": Sample(["--json"], '["xxx", #,\n[1]]\n'),
    "json-values": Sample(["--json-values"], '["xxx",\n#] 1 "a"\n'),
    "json-values-by-extension": Sample([], '["xxx", #]\n', name="in.jsonl"),
    "path": Sample(["--path", "/a/1/b"], OBJECT, '{"a": [0, {"b": [', ",\n", ']}], "b": [1]}'),
    "path-in-each-value": Sample(["--path", "/a"], '{"b": [0], "a": [#,\n"xxx", {}]}\n'),
    "csv": Sample([], ROW, "id,note\n", name="in.csv"),
    "csv-crlf-bom": Sample(["--csv"], ROW.replace("\n", "\r\n"), "\ufeffid,note\r\n"),
    "csv-no-header": Sample(["--csv", "--no-header"], ROW),
    "csv-skip": Sample(["--csv", "--skip", "1"], ROW, "Title\nid,note\n"),
    "csv-tab": Sample([], '#\t"xxx\n"\n', "id\tnote\n", name="in.tsv"),
    "csv-detected-sep": Sample(["--csv"], '#;"xxx\n";1,5\n', "id;note;sum\n"),
    "csv-sep-line": Sample(["--csv"], '#|"xxx\n"\n', "sep=|\nid|note\n"),
    "csv-long-sep": Sample(["--csv", "--sep", "::"], '#::"xxx\n"\n', "id::note\n"),
    "csv-quote": Sample(["--csv", "--quote", "'"], "#,'xxx\n\"'\n", "id,note\n"),
    "csv-no-quote": Sample(["--csv", "--quote", ""], '#,"xxx\n', "id,note\n"),
    "csv-escape": Sample(["--csv", "--escape", "!"], '#,"xxx!"\n",a!\nb\n', "id,note,more\n"),
    "csv-row-end": Sample(["--csv", "--sep", ",", "--record-delimiter", ";;"], '#,"xxx;;\n";;', "id,note;;"),
    "start": Sample(["--start", r"^\d+ "], "# xxx\n  at a\n\n", "before\n"),
    "start-utf": Sample(["--start", "^é."], "é# xxx\r\n b\r\n"),
    "xml": Sample(["--xml", "r"], '<r id="#">xxx\n<r/><!-- </r> --></r>\n', "<a><b>\n", tail="</b></a>\n"),
    "xml-prefix": Sample(["--xml", "p:r"], "<g><p:r>#\n<![CDATA[xxx<]]></p:r></g>", "<a>", tail="</a>"),
    "fastq": Sample(["--fastq"], "@# xxx\nACGT\nAC\n+\n@III\n+I\n"),
    "fastq-by-extension": Sample([], "@# xxx\r\nACGT\r\n+\r\nIIII\r\n", name="in.fq"),
    "fasta": Sample(["--fasta"], "># xxx\nACGT\nAC\n\n"),
}
# The commands that store a file, for the releases that index compressed and decoded files.
PACKERS = {}
if is_since("0.2.0"):
    SAMPLES |= {
        "csv-comment": Sample(["--csv", "--comment", "%"], ROW + '% a, "b\n', "id,note\n"),
        "csv-unescape": Sample(["--csv", "--sep", r"\t", "--unescape"], "#\txxx\\n\t\\N\n", "id\ta\tb\n"),
        "delimiter-header": Sample(["-d", ";;", "--sep", "|", "--header"], "#|xxx\na;;", "id|note;;"),
        "json-nan": Sample(["--json", "--allow-nan"], '{"a": [#, NaN],\n"b": "xxx"}\n'),
        "xml-names": Sample(["--xml", "r,s"], "<r>#</r><s>xxx\n</s>\n", "<a>", tail="</a>"),
    }
    PACKERS = {
        "gzip": "gzip",
        "bgzip": "bgzip",
        "bzip2": "bzip2 -1",
        "zstd": "split --bytes=70K --filter='zstd -q -c'",
        "xz": "xz -0 --block-size=70K",
        "gbk": "iconv -f UTF-8 -t GBK",
        "utf-16": "iconv -f UTF-8 -t UTF-16",
        "gbk-gzip": "iconv -f UTF-8 -t GBK | gzip",
    }


@pytest.fixture(params=["released-writes", "today-writes"])
def commands(request, tmp_path):
    """The command that writes the index, and the one that reads it."""
    released = Recut(Path(os.environ["RECUT_RELEASE"]) / "usr/bin/recut", tmp_path)
    today = Recut(Path(os.environ["RECUT_BUILD"]) / "recut", tmp_path)
    return (released, today) if request.param == "released-writes" else (today, released)


def records_from(recut, sample, number):
    arguments = ("--range", f"{number}-", "--with", "number,line,offset", *sample.options, sample.name)
    done = recut("cat", *arguments, status=None)
    return done.returncode, done.stdout, done.stderr


def first_record_past_cut(listing, multiple):
    """The cut for a multiple of the interval lies before the second record that starts at or after it."""
    places = [line.split(b"\t") for line in listing.splitlines() if line[:1].isdigit()]
    return [int(number) for number, _, offset, *_ in places if int(offset) >= multiple][1]


@pytest.mark.parametrize("sample", SAMPLES.values(), ids=SAMPLES)
def test_reading_starts_from_each_cut(commands, sample):
    writer, reader = commands
    content = sample.content()
    path = writer.write(sample.name, content)
    status, listing, warnings = records_from(writer, sample, 1)
    assert (status, warnings) == (0, b"")
    writer("index", "--split-size", INTERVAL, *sample.options, sample.name)
    index = path.with_name(f".{sample.name}.recut")
    stored = index.read_bytes()
    assert records_from(reader, sample, 1) == (0, listing, b"")

    for multiple in range(INTERVAL, INTERVALS * INTERVAL, INTERVAL):
        number = first_record_past_cut(listing, multiple)
        index.unlink()
        rewrite(path, content)
        expected = records_from(writer, sample, number)

        edit = content.index(FILLER, multiple - INTERVAL // 2) + 1
        rewrite(path, content[:edit] + b"\n" + content[edit + 1 :])
        assert records_from(reader, sample, number)[1] != expected[1], "the edit must show without an index"
        index.write_bytes(stored)
        assert records_from(reader, sample, number) == expected, f"from the cut after byte {multiple}"


if PACKERS:

    @pytest.mark.parametrize("packer", PACKERS)
    def test_decoding_starts_from_a_stored_point(commands, packer):
        """The damage lies past the head, so only a reading from the start meets it."""
        writer, reader = commands
        rng = random.Random(1)
        text = "id,note\n" + "".join(f'{n},"北京\n{rng.getrandbits(96):x}"\n' for n in range(30000))
        stored = subprocess.check_output(PACKERS[packer], shell=True, input=text.encode())
        path = writer.write("in", stored)
        sample = Sample(["--csv", *(["--encoding", "GBK"] if "gbk" in packer else [])], "")
        expected = records_from(writer, sample, 29999)
        assert expected[1].count("北京".encode()) == 2
        writer("index", "--split-size", "16K", *sample.options, "in")

        at = len(stored) * 7 // 10
        rewrite(path, stored[:at] + b"\xdc" * 7 + b"\xff" + stored[at + 8 :])
        assert records_from(reader, sample, 29999) == expected
        path.with_name(".in.recut").unlink()
        assert records_from(reader, sample, 29999) != expected
