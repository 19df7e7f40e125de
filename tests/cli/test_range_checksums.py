"""--range reads on to the checksum of what it printed."""

import bz2
import gzip
import io
import lzma
import os
import random
import subprocess
import zipfile
import zlib

import pytest

TEXT = random.Random(1).randbytes(200_000).hex("\n", 20).encode() + b"\n"
LINES = TEXT.splitlines(keepends=True)


def zstd(data):
    return subprocess.run(["zstd", "-c"], input=data, capture_output=True, check=True).stdout


def zipped(data):
    stored = io.BytesIO()
    with zipfile.ZipFile(stored, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a", data)
    return stored.getvalue()


JOINABLE = {"gz": gzip.compress, "zst": zstd, "bz2": bz2.compress, "xz": lzma.compress}
COMPRESSORS = JOINABLE | {"deflate": zlib.compress, "zip": zipped}


def flipped(stored, at, bit=0):
    return stored[:at] + bytes([stored[at] ^ 1 << bit]) + stored[at + 1 :]


def stored_as_is(data):
    return gzip.compress(data, 0)


@pytest.mark.parametrize("suffix", COMPRESSORS)
def test_a_flipped_bit_gives_the_records_or_a_failure(recut, suffix):
    stored = COMPRESSORS[suffix](TEXT)
    chance = random.Random(2)
    statuses = set()
    for trial in range(40):
        recut.write(f"in.{suffix}", flipped(stored, chance.randrange(2000), chance.randrange(8)))
        options = ["-j", 1 + trial % 2, *(["--encoding", "latin-1"] if trial % 4 > 1 else [])]
        done = recut("cat", "--range", "1-100", *options, f"in.{suffix}", status=None)
        assert done.returncode == 2 or (done.returncode, done.stdout) == (0, b"".join(LINES[:100])), trial
        statuses.add(done.returncode)
    assert 2 in statuses


@pytest.mark.parametrize("jobs", [1, 3])
def test_damage_is_found_from_a_pipe_and_past_bad_records_and_no_file_appears(recut, jobs):
    sound = stored_as_is(b'{"a":1}\n{\n' + TEXT * 3)
    command = ["cat", "--json", "--range", "1", "-j", jobs, "--split-size", "1000"]
    assert recut(*command, stdin=sound).stdout == b'{"a":1}\n'
    recut(*command, "-o", "out", stdin=sound.replace(b":1", b":2"), status=2)
    assert recut.names() == []


@pytest.mark.parametrize("jobs", [1, 3])
@pytest.mark.parametrize("suffix", JOINABLE)
def test_damage_after_that_checksum_does_not_matter(recut, suffix, jobs):
    member = JOINABLE[suffix](TEXT)
    recut.write("in", member * 2 + flipped(member, len(member) // 2))
    last = 2 * len(LINES)
    assert recut("cat", "--range", last, "-j", jobs, "in").stdout == LINES[-1]
    recut("cat", "--range", last + 1, "-j", jobs, "in", status=2)


def test_from_an_index_the_next_cut_is_a_checksum(recut):
    noise = random.Random(3).randbytes(800_000).hex("\n", 20).encode()
    lines = noise.split()
    path = recut.write("in", stored_as_is(noise))
    recut("index", "--split-size", "100K", "in")
    before = path.stat()
    recut.write("in", flipped(path.read_bytes(), path.read_bytes().index(lines[20_000]) + 1))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    for number in (1, 30_000):
        done = recut("cat", "--range", number, "in")
        assert (done.stdout, done.stderr) == (lines[number - 1] + b"\n", b"")
    assert b"corrupt" in recut("cat", "--range", 20_001, "in", status=2).stderr


@pytest.mark.parametrize("jobs", [1, 3])
def test_a_checksum_beyond_64m_is_not_waited_for(recut, jobs):
    for megabytes, status in [(63, 2), (65, 0)]:
        stored = gzip.compress(b"a\n" * (megabytes << 19), 1)
        recut.write("in", flipped(stored, len(stored) - 8))
        assert recut("cat", "--range", "1", "-j", jobs, "in", status=status).stdout == b"a\n"


def test_a_pipe_is_not_waited_on_once_the_checksum_has_come(recut):
    with recut.start("cat", "--range", "1", "-j", "2") as child:
        child.stdin.write(gzip.compress(TEXT[:5000]))
        child.stdin.flush()
        assert child.wait(timeout=30) == 0
