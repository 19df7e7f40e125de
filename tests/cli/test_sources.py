"""Directories, pipes, and input that other programs compressed or encoded."""

import bz2
import gzip
import io
import lzma
import os
import subprocess
import tarfile
import zlib

import pytest

TEXT = "".join(f"{number} 東京 {number * 7919 % 10007}\n" for number in range(30000)).encode()


def zstd(data, *options):
    return subprocess.run(["zstd", "-c", *options], input=data, capture_output=True, check=True).stdout


COMPRESSORS = [gzip.compress, zstd, bz2.compress, lambda data: lzma.compress(data, preset=0)]


@pytest.mark.parametrize("compress", COMPRESSORS)
def test_every_member_is_read_from_a_file_or_a_pipe(recut, compress):
    stored = compress(TEXT[:100001]) + compress(b"") + compress(TEXT[100001:])
    recut.write("in", stored)
    assert recut("cat", "in").stdout == TEXT
    assert recut("cat", "--split-size", "1000", stdin=stored).stdout == TEXT


@pytest.mark.parametrize("compress", COMPRESSORS)
def test_damage_is_an_error_even_with_rejects(recut, compress):
    whole = compress(b"a\nb\n")
    for damaged, cause in [(whole + whole[:-1], b"cut off"), (whole + b"more", b"what follows")]:
        recut.write("in", damaged)
        done = recut("cat", "in", "--rejects", "bad", status=2)
        assert done.stdout.startswith(b"a\nb\n")
        assert cause in done.stderr
        assert recut.names() == ["in"]


@pytest.mark.parametrize("compress", COMPRESSORS)
def test_a_damaged_magic_number_is_not_read_as_text(recut, compress):
    recut.write("in.gz", b"?" + compress(TEXT)[1:])
    assert recut.codes("count", "in.gz", status=2) == ["compression-damaged"]
    assert b"is named as gzip data" in recut("check", "in.gz", status=1).stdout
    for text in (b"caf\xe9\n", "é\x01é\n".encode() * 200):
        recut.write("in.gz", text)
        assert recut.codes("count", "in.gz")[0] == "not-compressed"


def with_crc(data):
    return data + zlib.crc32(data).to_bytes(4, "little")


def test_a_missing_dictionary_or_feature_is_not_called_damage(recut):
    frame = b"\x28\xb5\x2f\xfd" + b"\x21\x07\x02" + b"\x11\0\0a\n"  # names the dictionary 7
    xz = lzma.compress(b"a\n", check=lzma.CHECK_CRC32)
    unknown_filter = xz[:12] + with_crc(xz[12:14] + b"\x7f" + xz[15:20]) + xz[24:]
    footer = xz[-8:-3] + b"\2"
    unknown_check = xz[:6] + with_crc(b"\0\2") + xz[12:-12] + with_crc(footer)[-4:] + footer + b"YZ"
    for stored in (frame, unknown_filter, unknown_check):
        assert b"needs a dictionary, or a feature" in recut("cat", stdin=stored, status=2).stderr


def test_a_large_window_needs_the_memory_for_it(recut):
    recut.write("in", zstd(b"a\n", "--long=28"))
    assert b"--memory" in recut("cat", "in", status=2).stderr
    assert recut("cat", "in", "--memory", "256M").stdout == b"a\n"
    recut.write(
        "in", lzma.compress(b"a\n", filters=[{"id": lzma.FILTER_LZMA2, "preset": 0, "dict_size": 129 << 20}])
    )
    assert b"limit of 128M" in recut("cat", "in", status=2).stderr


@pytest.mark.parametrize("encoding", ["gbk", "gb18030", "euc-jp", "utf-16be", "utf-8"])
def test_text_is_decoded_after_it_is_decompressed(recut, encoding):
    stored = TEXT.decode().encode(encoding)
    assert recut("cat", "--encoding", encoding, stdin=stored).stdout == TEXT
    recut.write("in", gzip.compress(stored, 1))
    assert recut("cat", "--encoding", encoding, "in").stdout == TEXT


@pytest.mark.parametrize("encoding", ["utf-16le", "utf-16be", "utf-32le", "utf-32be"])
def test_a_mark_declares_its_encoding(recut, encoding):
    recut.write("in.csv", "\ufeffk\tv\r\n東\t😀\r\n".encode(encoding))
    assert recut("cat", "in.csv", "--as", "csv").stdout.decode() == "k,v\n東,😀\n"


def test_archives_are_named_and_not_misread(recut):
    for layout in (tarfile.GNU_FORMAT, tarfile.PAX_FORMAT):
        with tarfile.open(recut.folder / "tgz", "w:gz", format=layout) as archive:
            archive.addfile(tarfile.TarInfo("a.csv"), io.BytesIO())
        assert b"tar archive" in recut("count", "tgz", status=2).stderr
    assert b"compressed twice" in recut("count", stdin=gzip.compress(bz2.compress(b"a\n")), status=2).stderr


@pytest.mark.parametrize(
    ("name", "stored"),
    [
        (b"LZMA", lzma.compress(b"a\n", lzma.FORMAT_ALONE)),
        (b".Z", b"\x1f\x9d\x90a\x14\0"),
        (b"LZO", b"\x89LZO\0\r\n\x1a\n"),
        (b"SequenceFile", b"SEQ\6\x19org.apache.hadoop.io.Text"),
    ],
)
def test_other_compressions_are_refused_by_name(recut, name, stored):
    assert name in recut("count", stdin=stored, status=2).stderr


def test_a_directory_is_walked_in_byte_order(recut):
    names = ["B", "a/z", "a.b", "b/b/b", "é"]
    for name in [*names, "_SUCCESS", ".hidden", "_logs/x", "a/.x"]:
        recut.write(f"in/{name}", name)
    (recut.folder / "in/empty").mkdir()
    (recut.folder / "in/link").symlink_to("a")
    lines = recut("cat", "--with", "file", "in/").stdout.decode().splitlines()
    assert lines == [*(f"in/{name}\t{name}" for name in names[:-1]), "in/link/z\ta/z", "in/é\té"]
    assert recut("cat", "in/.hidden", "in/empty").stdout == b".hidden\n"


def test_what_tools_leave_in_a_directory_is_skipped(recut):
    recut.write("in/b.csv", "id\n2\n")
    for name in [
        "_SUCCESS",
        "_temporary/0/b.csv",
        "_delta_log/0.json",
        "_committed_123",
        "_metadata",
        ".b.crc",
    ]:
        recut.write(f"in/{name}", "{}\n")
    for name in ["_flag", "_flags/done"]:
        recut.write(f"in/{name}", "")
    done = recut("cat", "in")
    assert (done.stdout, done.stderr) == (b"id\n2\n", b"")


@pytest.mark.parametrize("name", ["_a.csv", "sub/_a.csv", "_2024/a.csv", "_logs.csv"])
def test_a_name_with_an_underscore_stops_the_run_and_each_advice_works(recut, name):
    recut.write(f"in/{name}", "id\n1\n")
    recut.write("in/b.csv", "id\n2\n")
    folder, rest = f"in/{name}".split("_")
    blamed = f"{folder}_{rest.split('/')[0]}"
    done = recut("cat", "in", status=2)
    assert done.stdout == b""
    assert done.stderr.startswith(f"recut: {blamed}: ".encode())
    assert recut("cat", "in", f"./{blamed}").stdout == b"id\n2\n1\n"
    assert recut("count", "in/b.csv").stdout == b"1\n"
    hidden = (recut.folder / blamed).rename(recut.folder / blamed.replace("_", "._"))
    assert recut("count", "in").stdout == b"1\n"
    hidden.rename(recut.folder / blamed.replace("_", ""))
    assert recut("count", "in").stdout == b"2\n"


def test_outputs_may_lie_in_the_directory_under_such_a_name(recut):
    recut.write("in/a.json", "{}\n{\n")
    for _ in range(2):
        recut("cat", "in", "-o", "in/_all.json", "--rejects", "in/_bad.json")
    assert recut.read("in/_all.json") == b"{}\n"


def test_streaming_skips_such_a_name_as_hadoop_does(recut):
    for name in ["_a", "sub/_b", "sub/c"]:
        recut.write(f"in/{name}", name)
    recursive = "-Dmapreduce.input.fileinputformat.input.dir.recursive=true"
    recut("streaming", recursive, "-input", "in", "-output", "out", "-mapper", "cat")
    assert recut.read("out/part-00000") == b"sub/c\t\n"


@pytest.mark.parametrize(("target", "cause"), [("..", b"loop"), ("link", b"symbolic"), ("gone", b"No such")])
def test_a_bad_link_is_refused_before_any_output(recut, target, cause):
    recut.write("in/a/file", "text\n")
    (recut.folder / "in/a/link").symlink_to(target)
    done = recut("cat", "in", status=2)
    assert done.stdout == b""
    assert b"in/a/link" in done.stderr
    assert cause in done.stderr


def test_a_named_pipe_waits_for_its_writer(recut):
    os.mkfifo(recut.folder / "pipe")
    with recut.start("cat", "pipe") as child:
        (recut.folder / "pipe").write_bytes(b"a\nb\n")
        assert child.communicate(timeout=60) == (b"a\nb\n", b"")


def test_a_redirected_file_is_read_once_from_its_position(recut):
    with recut.write("in", b"skipped\n" + TEXT).open("rb", buffering=0) as file:
        file.seek(len("skipped\n"))
        child = subprocess.run([recut.program, "cat", "-", "-"], stdin=file, capture_output=True, check=True)
    assert child.stdout == TEXT
