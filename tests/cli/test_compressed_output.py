"""Compressed output is what the usual tools read, and is the same at any number of threads."""

import bz2
import lzma
import os
import random
import struct
import subprocess
import zlib
from pathlib import Path

import pytest
from processes import wait_until

TOOLS = {
    "gz": ["gzip", "-dc"],
    "bgz": ["bgzip", "-dc"],
    "deflate": ["pigz", "-dzc"],
    "bz2": ["bzip2", "-dc"],
    "zst": ["zstd", "-dc"],
    "xz": ["xz", "-dc"],
}
CHUNKS = {"gz": 522_240, "bgz": 522_240, "deflate": 522_240, "bz2": 719_000, "zst": 2 << 20, "xz": 3 << 20}
ONE_STREAM = {
    "gz": lambda: zlib.decompressobj(31),
    "deflate": zlib.decompressobj,
    "bz2": bz2.BZ2Decompressor,
    "xz": lzma.LZMADecompressor,
}
BGZF_END = bytes.fromhex("1f8b08040000000000ff0600424302001b0003000000000000000000")
every_codec = pytest.mark.parametrize("suffix", TOOLS)


def text_of(length):
    """Noise, which is stored as it is; runs of four, which bzip2 first lengthens; and numbers."""
    rng = random.Random(length)
    noise = rng.randbytes(min(length, 600_000)).replace(b"\r", b"r")
    runs = bytearray(min(length, 1_000_000) // 4 * 4)
    letters = rng.randbytes(len(runs) // 4).replace(b"\r", b"r")
    for place in range(4):
        runs[place::4] = letters
    numbers = b"".join(b"%d\n" % rng.randrange(10**9) for _ in range(50_000))
    text = b"first\n" + noise + runs + numbers * (length // len(numbers))
    return text[: length - 1] + b"\n" if length > 0 else b""


def unpacked(suffix, stored):
    return subprocess.run(TOOLS[suffix], input=stored, capture_output=True, check=True).stdout


@every_codec
@pytest.mark.parametrize(("chunks", "more"), [(0, 0), (0, 1), (2, 0), (3, 1)])
def test_the_tools_read_it_and_threads_do_not_change_it(recut, suffix, chunks, more):
    text = text_of(chunks * CHUNKS[suffix] + more)
    recut.write("in", text)
    stored = set()
    for jobs in (1, 3) if more else (2,):
        recut("cat", "in", "-o", f"out.{suffix}", "-j", jobs)
        stored.add(recut.read(f"out.{suffix}"))
    [packed] = stored
    assert unpacked(suffix, packed) == text
    assert recut("cat", f"out.{suffix}").stdout == text
    if suffix in ONE_STREAM:
        first = ONE_STREAM[suffix]()
        assert (first.decompress(packed) == text, first.eof, first.unused_data) == (True, True, b"")


def test_bzip2_blocks_join_at_every_bit(recut):
    for length in range(1, 40):
        text = b"%d\n" % 7**length
        recut("cat", "-o", "out.bz2", stdin=text)
        assert recut.read("out.bz2") == bz2.compress(text)


def test_bgzf_members_give_their_sizes_and_end_with_the_marker(recut):
    recut("cat", "-o", "out.bgz", stdin=text_of(1_000_000))
    stored = recut.read("out.bgz")
    at = 0
    while at < len(stored):
        assert stored[at : at + 16] == BGZF_END[:16]
        at += struct.unpack_from("<H", stored, at + 16)[0] + 1
        assert struct.unpack_from("<I", stored, at - 4)[0] <= 1 << 16
    assert (at, stored[-len(BGZF_END) :]) == (len(stored), BGZF_END)


@pytest.mark.parametrize(("suffix", "listing"), [("zst", ["zstd", "-lv"]), ("xz", ["xz", "--robot", "-lvv"])])
def test_frames_and_blocks_give_their_sizes(recut, suffix, listing):
    recut("cat", "-o", f"out.{suffix}", stdin=b"a line of text\n" * (CHUNKS[suffix] // 6))
    said = subprocess.run([*listing, recut.folder / f"out.{suffix}"], capture_output=True, check=True).stdout
    if suffix == "xz":
        assert said.count(b"\tcu\t") == 3
    else:
        assert b"Zstandard Frames: 3" in said
        assert b"Decompressed Size" in said


@pytest.mark.parametrize(
    "args",
    [
        ["sort", "-o", "out/part.gz"],
        ["split", "--parts", "2", "--compress", "gzip", "-o", "out"],
        ["run", "--compress", "gzip", "-o", "out"],
        ["run", "--compress", "bgzf", "--reducers", "3", "--reduce", "cat", "-o", "out"],
        ["run", "--compress", "gzip", "--reducers", "0", "--split-size", "3M", "-o", "out"],
    ],
    ids=["sort", "split", "one reducer", "three reducers", "mappers"],
)
def test_each_verb_writes_the_same_bytes_at_any_number_of_threads(recut, args):
    lines = [b"%099d\n" % (number * 7919 % 60_000) for number in range(60_000)]
    recut.write("in", b"".join(lines))
    results = []
    for jobs in (1, 4):
        if args[0] == "sort":
            (recut.folder / "out").mkdir()
        recut(*args, "in", "-j", jobs)
        folder = (recut.folder / "out").rename(recut.folder / f"out{jobs}")
        results.append([part.read_bytes() for part in sorted(folder.glob("part*"))])
    assert results[0] == results[1]
    assert sorted(unpacked("gz", b"".join(results[0])).splitlines(keepends=True)) == sorted(lines)


@pytest.mark.parametrize("jobs", [1, 3])
def test_compression_takes_no_threads_beyond_the_pool(recut, jobs):
    """The output is a pipe that nobody drains, so the run stalls with all its threads."""
    recut.write("in", text_of(600_000) * 12)
    os.mkfifo(recut.folder / "out.gz")
    with (
        recut.start("cat", "in", "-o", "out.gz", "-j", jobs) as child,
        (recut.folder / "out.gz").open("rb") as out,
    ):
        out.read(1)
        names = Path(f"/proc/{child.pid}/task")
        wait_until(lambda: len(list(names.iterdir())) >= jobs)
        assert len(list(names.iterdir())) <= jobs + (
            jobs > 1 and b"tsan" in (names.parent / "maps").read_bytes()
        )
        child.terminate()


@every_codec
def test_a_failure_amid_the_chunks_leaves_nothing(recut, suffix):
    recut.write("in.json", '{"a":"some text"}\n' * 300_000 + "{")
    recut("cat", "in.json", "-o", f"out.{suffix}", "-j", "4", status=2)
    assert recut.names() == ["in.json"]
