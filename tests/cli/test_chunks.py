"""Files that the usual tools compressed are read by several threads exactly as by one."""

import functools
import random
import subprocess
import zlib

import pytest

TOOLS = {
    "bzip2": "bzip2 -1",
    "lbzip2": "lbzip2 -1 -n2",
    "pbzip2": "pbzip2 -b1 -p2",
    "bgzip": "bgzip",
    "pigz": "pigz -1 -b32",
    "pigz-zlib": "pigz -1 -z",
    "pzstd": "pzstd -1 -p2 -q",
    "xz-threads": "xz -0 -T2 --block-size=50K",
    "xz-blocks": "xz -0 -T1 --block-size=50K --check=crc32",
}
PLACES = ("cat", "--json", "--with", "offset,line,number")


def compress(tool, data):
    return subprocess.run([*TOOLS[tool].split(), "-c"], input=data, capture_output=True, check=True).stdout


def records(count):
    chance = random.Random(count)
    return "".join(
        f'{{\n "id": {chance.random()},\n "tags": ["東京", "]}}\\"{n}"]\n}}\n' for n in range(count)
    ).encode()


@functools.cache
def large(tool):
    """The text, which spans several blocks or frames of TOOL, and its compressed form."""
    text = records(80000 if tool == "pzstd" else 6000)
    return text, compress(tool, text)


@pytest.mark.parametrize("tool", TOOLS)
def test_places_are_those_of_the_plain_file(recut, tool):
    text, stored = large(tool)
    recut.write("plain", text)
    recut.write("in", stored)
    expected = recut(*PLACES, "plain").stdout
    for way in (["-j", 1], ["-j", 2], ["-j", 7, "--split-size", "3K"], ["-j", 3, "--memory", "8M"]):
        for done in (recut(*PLACES, *way, "in"), recut(*PLACES, *way, stdin=stored)):
            assert (done.stdout, done.stderr) == (expected, b"")


@pytest.mark.parametrize("tool", TOOLS)
def test_every_small_split_size(recut, tool):
    text = records(25)
    recut.write("plain", text)
    recut.write("in", b"".join(compress(tool, text[at : at + 173]) for at in range(0, len(text), 173)))
    expected = recut(*PLACES, "plain").stdout
    for size in range(1, 33):
        assert recut(*PLACES, "-j", 3, "--split-size", size, "in").stdout == expected


@pytest.mark.parametrize("tool", TOOLS)
def test_damage_is_reported_as_by_one_thread(recut, tool):
    _, stored = large(tool)
    at = len(stored) * 2 // 3
    checksum = {"bgzip": -28 - 6, "pigz": -6, "xz-threads": -14, "xz-blocks": -14}.get(tool, -2)
    for damaged, cause in [
        (stored[:at], b"cut off"),
        (flip(stored, at), b"corrupt"),
        (flip(stored, checksum), b"corrupt"),
    ]:
        recut.write("in", damaged)
        alone = recut("cat", "-j", 1, "in", status=2)
        assert cause in alone.stderr
        for way in (["-j", 2], ["-j", 5, "--split-size", "10K"]):
            together = recut("cat", *way, "in", status=2)
            assert (together.stdout, together.stderr) == (alone.stdout, alone.stderr)


def flip(stored, at):
    changed = bytearray(stored)
    changed[at] ^= 0x10
    return bytes(changed)


@pytest.mark.parametrize("encoding", ["gbk", "utf-16le", "utf-8"])
def test_a_bad_byte_is_named_after_the_same_records(recut, encoding):
    text = records(6000)
    good = text.decode().encode(encoding)
    stored = good + (b"\0\xdc\0\xdc" if encoding == "utf-16le" else b"\xff\xff\xff\xff") + good
    recut.write("plain", text)
    expected = recut(*PLACES, "plain").stdout
    for form in (stored, compress("bgzip", stored)):
        recut.write("in", form)
        for way in (["-j", 1], ["-j", 2], ["-j", 5, "--split-size", 1001]):
            done = recut(*PLACES, "--encoding", encoding, *way, "in", status=2)
            assert done.stdout == expected
            assert f"byte {len(text)} ({len(good)} before decoding)".encode() in done.stderr


@pytest.mark.parametrize("bad", [b"\x80", b"\xe6\x9d", b"\xed\xa0\x80", b"\xf0\x9f\x98\x80\x80", b"\xc0\xaf"])
@pytest.mark.parametrize("rest", [b"", b"\nmore\n"])
def test_utf8_is_checked_across_the_edges_of_ranges(recut, bad, rest):
    stored = "é\n😀東\n".encode() + bad + rest
    recut.write("in", stored)
    piped = recut("cat", "--encoding", "utf-8", stdin=stored, status=2)
    assert piped.stdout.decode() == "é\n😀東\n"
    for size in range(1, 8):
        done = recut("cat", "--encoding", "utf-8", "-j", 2, "--split-size", size, "in", status=2)
        assert (done.stdout, done.stderr) == (piped.stdout, piped.stderr.replace(b"standard input", b"in"))


def test_utf8_keeps_random_access_and_checks_what_is_skipped(recut):
    recut.write("in", records(100))
    recut("index", "--json", "--encoding", "utf-8", "in")
    assert recut.read(".in.recut")[8] == 1, "the format of a plain file's index"
    recut.write("titled", b"caf\xe9\na\n")
    assert b"not valid" in recut("cat", "--skip", 1, "--encoding", "utf-8", "titled", status=2).stderr


@pytest.mark.parametrize("tool", ["bzip2", "bgzip", "pzstd", "xz-threads"])
def test_what_a_pipe_has_sent_is_printed_without_waiting_for_more(recut, tool):
    with recut.start("cat", "-j", 4, "--split-size", 10, "--encoding", "gbk") as child:
        for number in range(5):
            line = f"{number} 東\n"
            child.stdin.write(compress(tool, line.encode("gbk")))
            child.stdin.flush()
            assert child.stdout.readline().decode() == line
        assert child.communicate(timeout=60) == (b"", b"")


@pytest.mark.parametrize("lines", [10, 30_000])
def test_only_decoded_bytes_come_before_an_invalid_deflate_symbol(recut, lines):
    """How near the fault lies to the end of the input decides which of the library's loops meets it."""
    text = b"".join(b"%d\n" % n for n in range(lines))
    packer = zlib.compressobj(wbits=31)
    with_distance_code_30 = packer.compress(text) + packer.flush(zlib.Z_FULL_FLUSH) + b"\x02\x3e"
    for padding in range(2, 40, 3):
        recut.write("in.gz", with_distance_code_30 + bytes(padding))
        done = recut("cat", "--bytes", 1, "--as", "raw", "in.gz", status=2)
        assert b"corrupt" in done.stderr
        assert text.startswith(done.stdout)
        assert len(done.stdout) > len(text) - 600
