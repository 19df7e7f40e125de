"""Compressed bytes are never read as text, and text never as compressed bytes."""

import gzip
import json
import lzma
import random
import subprocess
import zlib

import pytest

TEXT = "".join(f"{number} {number * 7919 % 10007}\n" for number in range(5000)).encode()


def deflate(data, level=6, window=15):
    packer = zlib.compressobj(level, wbits=window)
    return packer.compress(data) + packer.flush()


@pytest.mark.parametrize("level", [0, 1, 3, 6, 9])
def test_zlib_data_is_read_under_every_header_and_any_name(recut, level):
    for window in range(9, 16):
        for text in (TEXT, b"a\n", b"", b"\n" * 100000):
            recut.write("in", deflate(text, level, window))
            done = recut("cat", "in")
            assert (done.stdout, done.stderr) == (text, b"")
    assert recut("cat", stdin=deflate(TEXT, level) + deflate(b"end\n", level)).stdout == TEXT + b"end\n"


def test_text_that_starts_with_a_zlib_header_is_text(recut):
    chance = random.Random(1)
    headers = [bytes([a, b]) for a in range(8, 128, 16) for b in range(128) if (a << 8 | b) % 31 == 0]
    assert b"x^" in headers
    for header in headers:
        for n, rest in enumerate(
            [b"", b"2 + y^2", b"K" * 2000, TEXT[chance.randrange(999) :], "é東".encode() * 200]
        ):
            recut.write(f"in/{header.hex()}-{n}", header + rest + b"\n")
    texts = [recut.read(f"in/{name}") for name in recut.names("in")]
    done = recut("cat", "-d", "\\n", "--exact", "in")
    assert (done.stdout, done.stderr) == (b"".join(texts), b"")


def test_a_pipe_is_not_waited_on_after_a_line_that_starts_like_zlib(recut):
    with recut.start("cat") as child:
        child.stdin.write(b"x^K\n")
        child.stdin.flush()
        assert child.stdout.readline() == b"x^K\n"
        assert child.communicate(timeout=60) == (b"", b"")


@pytest.mark.parametrize(("name", "level"), [("in.deflate", 1), ("in", 6)])
def test_damaged_zlib_data_is_an_error(recut, name, level):
    stored = deflate(TEXT, level)
    for damaged, cause in [(stored[:40], b"cut off"), (stored[:2] + b"\xff" + stored[3:], b"corrupt")]:
        recut.write(name, damaged)
        assert cause in recut("count", name, status=2).stderr


@pytest.mark.parametrize("suffix", ["gz", "gzip", "bgz", "zst", "ZSTD", "bz2", "xz", "deflate"])
def test_every_suffix_is_written_read_back_and_held_to_its_promise(recut, suffix):
    recut.write("in.csv", b"k\n" + TEXT)
    recut("cat", "in.csv", "--as", "csv", "-o", f"out.csv.{suffix}")
    assert len(recut.read(f"out.csv.{suffix}")) < len(TEXT) * 2 // 3
    done = recut("count", f"out.csv.{suffix}")
    assert (done.stdout, done.stderr) == (b"5000\n", b"")

    recut.write(f"plain.{suffix}", TEXT)
    done = recut("run", "--map", "cat", "--reducers", 0, "--split-size", "8K", f"plain.{suffix}")
    assert done.stderr.count(b"does not start like it") == 1
    recut("check", f"plain.{suffix}", status=1)


def test_a_suffix_draws_no_warning_where_nothing_can_be_misread(recut):
    recut.write("empty.gz", b"")
    recut.write("empty.snappy", b"")
    recut.write("other.gz", lzma.compress(b"a\n", preset=0))
    recut.write("other.lz4", gzip.compress(b"b\n"))
    done = recut("cat", "empty.gz", "empty.snappy", "other.gz", "other.lz4")
    assert (done.stdout, done.stderr) == (b"a\nb\n", b"")


def test_a_lost_magic_number_explains_the_bad_record(recut):
    recut.write("in.json.gz", b"\x1e" + gzip.compress(b"{}\n")[1:])
    done = recut("count", "in.json.gz", status=None)
    assert done.returncode != 0
    assert b"named as gzip" in done.stderr


@pytest.mark.parametrize("suffix", [".snappy", ".lz4", ".lzo_deflate"])
def test_hadoops_block_formats_are_refused_by_name(recut, suffix):
    recut.write(f"part-00000{suffix}", bytes.fromhex("0000000400000006040c610a620a"))
    done = recut("count", f"part-00000{suffix}", status=2)
    assert f"Hadoop's {suffix} files".encode() in done.stderr
    assert done.stdout == b""


def test_bgzf_without_its_end_marker_may_be_cut_off(recut):
    stored = subprocess.run(["bgzip", "-c"], input=TEXT * 4, capture_output=True, check=True).stdout
    marker = 28
    recut.write("whole.gz", stored + stored)
    assert recut("cat", "whole.gz").stderr == b""
    recut.write("cut.gz", stored + stored[:-marker])
    for done in (recut("cat", "cut.gz"), recut("cat", "-j", 1, stdin=recut.read("cut.gz"))):
        assert done.stdout == TEXT * 8
        assert done.stderr.count(b"no end marker") == 1
    recut("check", "cut.gz", status=1)


def test_zeros_between_gzip_members_are_reported_but_not_those_after_the_last(recut):
    member = gzip.compress(b"{}\n")
    recut.write("padded.gz", member + bytes(512))
    recut.write("padded.xz", (lzma.compress(b"{}\n", preset=0) + bytes(8)) * 2)
    assert recut("count", "padded.gz", "padded.xz").stderr == b""
    recut.write("holed.gz", (member + bytes(512)) * 3)
    done = recut("cat", "holed.gz")
    assert [json.loads(line) for line in done.stdout.splitlines()] == [{}] * 3
    assert f"stored byte {len(member) + 512} follows zeros".encode() in done.stderr
    recut("check", "holed.gz", status=1)
