"""Runs Streaming command lines through Hadoop's local runner, all in one JVM, and through recut.

Needs Maven and a JDK. RECUT_BUILD names the build folder (default: build).
"""

import json
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

import pytest

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "cli"))

from streaming_cases import BY_FIELDS, CASES, COMPARATOR, IO, N_LINE, Case  # noqa: E402

RECUT = Path(os.environ.get("RECUT_BUILD", HERE.parents[1] / "build")).resolve() / "recut"


class Hadoop:
    """A JVM cannot change its directory, so one folder is emptied for each job."""

    def __init__(self, server, folder):
        self.server = server
        self.folder = folder

    def lay_out(self, case):
        for path in self.folder.iterdir():
            shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink()
        case.lay_out(self.folder)

    def run(self, case):
        self.lay_out(case)
        print(*(quote(word, safe="") for word in case.arguments), file=self.server.stdin, flush=True)
        return int(self.server.stdout.readline())

    def compare(self, case):
        assert self.run(case) == 0
        theirs = case.written(self.folder)
        self.lay_out(case)
        subprocess.run([RECUT, "streaming", *case.arguments], cwd=self.folder, check=True, timeout=60)
        assert case.written(self.folder) == theirs, case.line


@pytest.fixture(scope="module")
def hadoop(tmp_path_factory):
    folder, temporary = tmp_path_factory.mktemp("job"), tmp_path_factory.mktemp("hadoop")
    classpath = subprocess.run([HERE / "classpath"], stdout=subprocess.PIPE, text=True, check=True).stdout
    options = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", f"-Djava.io.tmpdir={temporary}"]
    with subprocess.Popen(
        ["java", *options, "-cp", classpath.strip(), HERE / "StreamingServer.java"],
        cwd=folder,
        env=os.environ | {"LC_ALL": "C.UTF-8"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        yield Hadoop(server, folder)


@pytest.mark.parametrize("name", CASES)
def test_the_table_is_hadoops(hadoop, name):
    case = CASES[name]
    assert hadoop.run(case) == case.status
    if case.status == 0:
        assert case.written(hadoop.folder) == case.expected(hadoop.folder)


def random_specs(rng, flags):
    def place():
        return str(rng.randint(1, 4)) + rng.choice(["", "", ".1", ".2", ".5"])

    ends = [rng.choice(["", f",{place()}", f",{place()}"]) for _ in range(rng.randint(1, 3))]
    return " ".join(f"-k{place()}{end}{rng.choice(flags)}" for end in ends)


@pytest.mark.parametrize("seed", range(12))
def test_partitions_by_fields(hadoop, seed):
    rng = random.Random(seed)
    separator = rng.choice([",", ",", "::", "é"])
    pieces = [b"a", b"bc", b"\x00", b"\x80", b"\xe2\x82", b"\xed\xa0", b"\xf0\x9f\x98", b"\xc0", b":"]
    pieces += [text.encode() for text in ("é", "😀", separator, separator, separator, separator)]
    keys = {b"".join(rng.choices(pieces, k=rng.randint(0, 9))) for _ in range(400)}
    specs = random_specs(rng, [""]) if seed % 6 else ""
    line = f"-D map.output.key.field.separator={separator} -D mapred.text.key.partitioner.options='{specs}'"
    text = b"first\n" + b"".join(key + b"\n" for key in sorted(keys))
    hadoop.compare(Case(f"{line} {IO} -mapper cat -numReduceTasks 5 {BY_FIELDS}", text))


def sort_line(specs):
    """The whole key comes last, since Hadoop promises no order among keys that compare equal."""
    options = f"-D mapred.text.key.comparator.options='{specs} -k1' -D map.output.key.field.separator=,"
    return f"{COMPARATOR} {options} {IO} -mapper cat"


@pytest.mark.parametrize("seed", range(10))
def test_order_of_text_fields(hadoop, seed):
    rng = random.Random(seed)
    pieces = [b"a", b"b", b"\x00", b"\x01", b"\xff", b""]
    keys = {b",".join(b"".join(rng.choices(pieces, k=3)) for _ in range(4)) + b",zzzzz" for _ in range(300)}
    fields = [rng.randint(1, 4) for _ in range(2)]
    specs = " ".join(
        f"-k{field}{rng.choice(['', '.2'])},{rng.randint(field, 5)}{rng.choice(['', '.3'])}{rng.choice('r ')}"
        for field in fields
    )
    hadoop.compare(Case(sort_line(specs), b"\n".join(sorted(keys))))


@pytest.mark.parametrize("seed", range(6))
def test_order_of_numbers(hadoop, seed):
    rng = random.Random(seed)

    def number():
        whole = str(rng.randint(0, 10 ** rng.choice([1, 1, 2, 25])))
        return rng.choice(["", "-"]) + whole + rng.choice(["", "", ".0", ".5", ".50", ".05", "."])

    keys = {f"{number()},{number()}" for _ in range(400)}
    specs = f"-k2,2{rng.choice(['n', 'nr'])} -k1,1{rng.choice(['n', 'nr'])}"
    hadoop.compare(Case(sort_line(specs), "\n".join(sorted(keys))))


@pytest.mark.parametrize("seed", range(4))
def test_aggregates(hadoop, seed):
    rng = random.Random(seed)

    def text():
        return b"".join(rng.choices([b"a", b"b", b"\xff", b"\xfe", "\ue000".encode(), "😀".encode()], k=2))

    values = {
        b"LongValue" + kind: lambda: b"%d" % rng.randint(-(2**62), 2**62) for kind in (b"Sum", b"Max", b"Min")
    }
    values |= dict.fromkeys((b"StringValueMax", b"StringValueMin", b"UniqValueCount"), text)
    values[b"ValueHistogram"] = lambda: text() + rng.choice([b"", b"\t%d" % rng.randint(0, 99)])
    # Sums of eighths are exact, so the order in which they are added cannot show.
    values[b"DoubleValueSum"] = lambda: b"%r" % (rng.randint(-800, 800) / 8)
    pairs = [
        b"%s:%d\t%s" % (kind, rng.randint(0, 20), make()) for kind, make in values.items() for _ in range(200)
    ]
    pairs += [
        b"DoubleValueSum:one%d\t%r" % (i, rng.random() * 10 ** rng.randint(-12, 12)) for i in range(300)
    ]
    files = {f"in/{i}": b"\n".join(pairs[i::2]) for i in range(2)}
    hadoop.compare(Case(f"{IO} -mapper cat -reducer aggregate -numReduceTasks 2", files))


@pytest.mark.parametrize("seed", range(8))
def test_splits_and_their_numbers(hadoop, seed):
    rng = random.Random(seed)
    ends = ["<>"] if seed % 4 == 1 else ["\n", "\r\n"]
    files = {
        name: "".join("x" * rng.randint(1, 5) + rng.choice(ends) for _ in range(rng.randint(5, 20)))
        for name in ("a", "b")
    }
    how = f"-D fs.file.impl.disable.cache=true -D fs.local.block.size={rng.randint(16, 40)}"
    how += " -D 'textinputformat.record.delimiter=<>'" if seed % 4 == 1 else ""
    how += f" -D mapred.line.input.format.linespermap={rng.randint(2, 6)} {N_LINE}" if seed % 2 == 0 else ""
    files["tell"] = "echo $mapred_task_partition $map_input_file $map_input_start $map_input_length; cat"
    hadoop.compare(Case(f"{how} -input b,a -output out -mapper 'sh tell' -reducer NONE", files))


def test_input_of_several_blocks(hadoop):
    rng = random.Random(0)
    rows = [json.dumps([rng.random(), "x" * rng.randint(500, 1500)]) + "\n" for _ in range(1000)]
    hadoop.compare(Case(f"-D mapred.map.tasks=9 {IO} -mapper 'wc -lc' -reducer NONE", "".join(rows) * 70))
