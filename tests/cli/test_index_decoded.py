"""The index of a compressed or decoded file: format version 2."""

import gzip
import os
import random
import subprocess

import pytest
from test_index import rewrite

VERSION_AT = 8


def table(rows, seed=1):
    rng = random.Random(seed)
    return (
        b"id,note\n" + "".join(f'{n},"北京\n{rng.getrandbits(96):x}"\n' for n in range(1, rows + 1)).encode()
    )


TABLE = table(12000)

TOOLS = {
    "gzip": "gzip",
    "pigz": "pigz -b 32",
    "members": "split --bytes=70K --filter=gzip",
    "bgzip": "bgzip",
    "bzip2": "bzip2 -1",
    "lbzip2": "lbzip2 -1",
    "pbzip2": "pbzip2 -b1 -c",
    "zstd": "split --bytes=70K --filter='pzstd -q -c'",
    "xz": "xz -0 --block-size=70K",
    "gbk": "iconv -f UTF-8 -t GBK",
    "utf-16": "iconv -f UTF-8 -t UTF-16",
    "gbk-gzip": "iconv -f UTF-8 -t GBK | gzip",
    "utf-16-bzip2": "iconv -f UTF-8 -t UTF-16 | bzip2 -1",
}


def pack(recut, tool):
    """Writes and indexes the file t, and returns it with the options to read it by."""
    stored = subprocess.run(TOOLS[tool], shell=True, input=TABLE, stdout=subprocess.PIPE, check=True).stdout
    path = recut.write("t", stored)
    options = ["--csv", "t"] + (["--encoding", "GBK"] if "gbk" in tool else [])
    assert recut("index", "--split-size", "16K", *options).stderr == b""
    assert recut.read(".t.recut")[VERSION_AT] == 2
    return path, options


def flip(path, at):
    content = bytearray(path.read_bytes())
    content[at] ^= 0xFF
    rewrite(path, content)


@pytest.mark.parametrize("tool", TOOLS)
def test_a_range_is_that_of_the_plain_file_and_skips_what_precedes_it(recut, tool):
    path, options = pack(recut, tool)
    recut.write("plain.csv", TABLE)
    for chosen in ("1", "2000-9000", "11999-"):
        arguments = ("cat", "--range", chosen, "--with", "number,line,offset")
        done = recut(*arguments, *options)
        assert (done.stdout, done.stderr) == (recut(*arguments, "plain.csv").stdout, b"")
    # Past what is decoded to read the head, and between two cuts.
    middle = path.stat().st_size * 6 // 10
    content = path.read_bytes()
    rewrite(path, content[:middle] + b"\xdc" * 7 + b"\xff" + content[middle + 8 :])
    assert recut(*arguments, *options).stdout == done.stdout
    recut("count", *options, status=2)


@pytest.mark.parametrize("tool", ["gzip", "members", "gbk-gzip"])
@pytest.mark.parametrize("framing", [["--csv", "--no-header"], ["--lines=3"]])
def test_an_indexed_gzip_serves_any_verb_and_framing(recut, tool, framing):
    _, options = pack(recut, tool)
    recut.write("plain", TABLE)
    for verb in (["cat", "--with", "offset"], ["count"], ["grep", "ff"], ["sort"]):
        done = recut(*verb, "-j3", *framing, "--skip=1", *options[1:])
        assert (done.stdout, done.stderr) == (recut(*verb, *framing, "--skip=1", "plain").stdout, b"")


@pytest.mark.parametrize("jobs", ["-j1", "-j3"])
@pytest.mark.parametrize("verb", [["cat"], ["cat", "--range", "1-"]])
@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda path: os.utime(path, (1, 1)), b"out of date"),
        (lambda path: flip(path.with_name(".t.recut"), 999), b"damaged"),
    ],
)
def test_an_index_that_does_not_fit_draws_one_warning(recut, change, why, verb, jobs):
    path, options = pack(recut, "gzip")
    change(path)
    done = recut(*verb, jobs, *options)
    assert done.stdout == TABLE
    assert done.stderr.count(why) == 1


def test_a_stale_index_is_no_finding(recut):
    path, options = pack(recut, "gzip")
    os.utime(path, (1, 1))
    recut("check", *options)


def test_another_encoding_has_other_offsets(recut):
    pack(recut, "gbk")
    assert recut("cat", "--range", "9", "--csv", "--encoding", "gbk", "t").stderr == b""
    for other in (["--encoding", "latin1"], []):
        assert b"another --encoding" in recut("cat", "--range", "9", "--csv", *other, "t").stderr


def test_another_gzip_of_the_same_size_and_time_gives_its_own_records(recut):
    path, options = pack(recut, "gzip")
    other = table(11000, seed=2)
    rewrite(path, gzip.compress(other).ljust(path.stat().st_size, b"\0"))
    assert recut("cat", "-j3", *options).stdout == other
    assert recut("cat", "--range", "1-", *options).stdout == other


@pytest.mark.parametrize("arguments", [["count", "-j3"], ["cat", "--range", "6000-"]])
def test_damage_in_an_indexed_gzip_is_an_error(recut, arguments):
    path, options = pack(recut, "gzip")
    flip(path, path.stat().st_size * 3 // 4)
    recut(*arguments, *options, status=2)


def test_the_index_of_a_large_gzip_is_at_most_a_hundredth_of_it(recut):
    rng = random.Random(1)
    lines = b"".join(rng.randbytes(500).hex().encode() + b"\n" for _ in range(12000))
    path = recut.write("big.gz", gzip.compress(lines, 1))
    assert recut("index", "big.gz").stderr == b""
    assert 32000 < len(recut.read(".big.gz.recut")) <= path.stat().st_size // 100
    assert recut("cat", "-j3", "big.gz").stdout == lines


def test_a_large_file_of_one_frame_is_said_to_gain_nothing(recut):
    lines = random.Random(1).randbytes(9 << 20).replace(b"\0", b"\n")
    recut.write(
        "big.zst", subprocess.run(["zstd", "-1"], input=b"a" + lines, capture_output=True, check=True).stdout
    )
    assert b"saves nothing" in recut("index", "big.zst").stderr


@pytest.mark.parametrize("tool", ["gzip", "bzip2"])
def test_a_bad_record_is_reported_as_by_any_verb(recut, tool):
    text = TABLE + b'9,"never closed\n'
    recut.write(
        "t", subprocess.run(TOOLS[tool], shell=True, input=text, capture_output=True, check=True).stdout
    )
    said = [recut(verb, "--csv", "--split-size=16K", "t", status=2).stderr for verb in ("index", "count")]
    assert said[0].splitlines()[:2] == said[1].splitlines()[:2]
    assert recut.names() == ["t"]


def test_an_index_of_version_2_is_used(recut, root):
    stored = root / "tests/data/index"
    path = recut.write("old.gz", (stored / "version-2.json.gz").read_bytes())
    os.utime(path, (1700000000, 1700000000))
    recut.write(".old.gz.recut", (stored / "version-2.recut").read_bytes())
    lines = gzip.decompress(path.read_bytes()).splitlines(keepends=True)
    assert recut("cat", "--json", "-j3", "old.gz").stdout == b"".join(lines)
    flip(path, 700)  # after the head, and between two hashes
    recut("count", "--json", "old.gz", status=2)
    done = recut("cat", "--json", "--range", f"{len(lines)}", "--with", "line", "old.gz")
    assert (done.stdout, done.stderr) == (b"%d\t%s" % (len(lines), lines[-1]), b"")
