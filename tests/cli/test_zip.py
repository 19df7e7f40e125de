"""Each member of a zip archive is a file of its own."""

import gzip
import io
import json
import os
import random
import resource
import struct
import subprocess
import warnings
import zipfile

import pytest

TABLES = {"b.csv": 'id,note\n1,"two\nlines"\n', "sub/a.csv": "id,note\n2,x\n3,y\n"}
ROWS = b'id,note\n1,"two\nlines"\n2,x\n3,y\n'
LONG = random.Random(1).randbytes(400_000).hex("\n", 30).encode() + b"\n"


def zipped(members, method=zipfile.ZIP_DEFLATED):
    stored = io.BytesIO()
    with zipfile.ZipFile(stored, "w", method) as archive:
        for name, content in members.items() if isinstance(members, dict) else members:
            archive.writestr(name, content)
    return stored.getvalue()


def files_of(recut, *args):
    """The file of each record."""
    lines = recut("cat", "--with", "file", "--as", "line", *args).stdout.decode().splitlines()
    return [line.split("\t")[0] for line in lines]


def refusal(recut, stored):
    recut.write("a.zip", stored)
    return recut("count", "a.zip", status=2).stderr


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
@pytest.mark.parametrize("name", ["a.zip", "download", "folder/A.ZIP"])
def test_members_are_read_in_order_and_their_extension_chooses_the_framing(recut, method, name):
    recut.write(name, zipped(TABLES, method))
    done = recut("cat", name.split("/")[0])
    assert (done.stdout, done.stderr) == (ROWS, b"")


def test_records_do_not_run_across_members_and_name_their_own(recut):
    recut.write(
        "a.zip",
        zipped({"z": "1\n2", "empty": "", "./d/é.gz": gzip.compress(b"3\n"), "u": "4".encode("utf-16")}),
    )
    assert recut("cat", "a.zip").stdout == b"1\n2\n3\n4\n"
    assert files_of(recut, "a.zip") == ["a.zip/z", "a.zip/z", "a.zip/./d/é.gz", "a.zip/u"]


@pytest.mark.parametrize("options", [[], ["-0"], ["-fz"]], ids=["usual", "stored", "zip64"])
def test_archives_of_the_zip_command_with_their_folders_and_links(recut, options):
    recut.write("d/long.txt", LONG)
    (recut.folder / "d/link.txt").symlink_to("long.txt")
    subprocess.run(["zip", "-qry", *options, "a.zip", "d"], cwd=recut.folder, check=True)
    assert recut("cat", "a.zip", "-j", "3").stdout == LONG


def test_an_archive_that_was_written_to_a_pipe(recut):
    recut.write("a.zip", subprocess.run(["zip", "-q"], input=LONG, capture_output=True, check=True).stdout)
    assert recut("cat", "a.zip").stdout == LONG


def test_what_a_mac_or_hadoop_adds_is_left_out(recut):
    litter = ["__MACOSX/._b.csv", "__MACOSX/sub/._a.csv", "sub/.DS_Store", "sub/", "sub\\_SUCCESS", "old\\"]
    recut.write("a.zip", zipped(dict.fromkeys(litter, "\0\5\x16\7") | TABLES))
    assert recut("cat", "a.zip").stdout == ROWS
    assert b"no files" in refusal(recut, zipped(dict.fromkeys(litter, "x")))


def test_a_name_that_starts_with_an_underscore_is_read(recut):
    recut.write("a.zip", zipped({"_a.csv": "id\n1\n", "_2024/b.csv": "id\n2\n", "_empty.json": ""}))
    assert recut("cat", "a.zip").stdout == b"id\n1\n2\n"


def with_raw_names(names, system=0):
    """An archive whose names are these bytes, and declare no encoding. Each member holds its number."""
    members = [zipfile.ZipInfo(chr(ord("Q") + at) * len(name)) for at, name in enumerate(names)]
    for member in members:
        member.create_system = system
    stored = zipped([(member, f"{at}\n") for at, member in enumerate(members)], zipfile.ZIP_STORED)
    for member, name in zip(members, names, strict=True):
        stored = stored.replace(member.filename.encode(), name)
    return stored


@pytest.mark.parametrize(("encoding", "letter"), [("cp932", "表"), ("gbk", "誠"), ("big5", "功")])
def test_the_byte_of_a_backslash_in_a_character_hides_nothing(recut, encoding, letter):
    assert letter.encode(encoding)[1:] == b"\\"
    names = [f"a{letter}.txt", f"a{letter}_1.txt", f"ab{letter}", f"{letter}/a.txt"]
    recut.write("a.zip", with_raw_names([name.encode(encoding) for name in [*names, f"{letter}/.crc"]]))
    assert recut("cat", "a.zip").stdout == b"0\n1\n2\n3\n"
    assert files_of(recut, "a.zip", "--encoding", encoding) == [f"a.zip/{name}" for name in names]
    assert recut("cat", f"a.zip/{names[1]}", f"a.zip/{letter}", "--encoding", encoding).stdout == b"1\n3\n"


@pytest.mark.parametrize(
    ("name", "stored_in", "system", "encoding"),
    [
        ("目录.txt", "gbk", 0, "gbk"),  # which is valid UTF-8 too
        ("目录.txt", "utf-8", 3, "gbk"),
        ("Käse.txt", "cp437", 0, "cp1252"),
        ("Käse.txt", "latin-1", 3, "latin-1"),
        ("Käse.txt", "cp437", 0, "utf-16le"),
        ("Käse.txt", "cp437", 0, "utf-8"),
    ],
)
def test_the_encoding_of_the_text_names_members_only_where_it_may(recut, name, stored_in, system, encoding):
    recut.write("a.zip", with_raw_names([name.encode(stored_in)], system))
    assert files_of(recut, "a.zip", "--encoding", encoding) == [f"a.zip/{name}"]
    recut.write("a.zip", zipped({name: "1\n"}))
    assert files_of(recut, "a.zip", "--encoding", encoding) == [f"a.zip/{name}"]


def test_archives_that_were_joined_are_all_read(recut):
    recut.write("long", LONG)
    subprocess.run(["zip", "-qz", "-fz", "big.zip", "long"], input=b"a comment", cwd=recut.folder, check=True)
    parts = [zipped({"a": "1\n"}), zipped({"a": "2\n"}), zipped({}), bytes(100), recut.read("big.zip")]
    recut.write("a.zip", b"".join([*parts, zipped({"b": "3\n"}), b"<html>\n"]))
    assert recut("cat", "a.zip").stdout == b"1\n2\n" + LONG + b"3\n"
    assert recut("cat", "a.zip/a").stdout == b"1\n2\n"
    for first, second in [(parts[0], parts[1][:-5]), (parts[0][:-5], parts[1]), (parts[0], parts[4][:-30])]:
        assert b"cut off" in refusal(recut, first + second)


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
@pytest.mark.parametrize("sizes", [(0, None), (None, 0), (0, 0), (None, 5), (1, None)])
def test_a_member_whose_sizes_disagree_is_damaged(recut, method, sizes):
    stored = bytearray(zipped({"a": "first\n", "b": "second\n"}, method))
    for offset, size in zip((20, 24), sizes, strict=True):
        if size is not None:
            struct.pack_into("<I", stored, stored.index(b"PK\1\2") + offset, size)
    assert b"a.zip/a: the zip archive is damaged" in refusal(recut, stored)


def read_while_changing(recut, inputs, change):
    """The first member is more than the pipe holds, so the others are still unread at the change."""
    with recut.start("cat", "-j", "1", *inputs) as child:
        first = os.read(child.stdout.fileno(), 1)
        change()
        rest, said = child.communicate(timeout=60)
    return child.returncode, first + rest, said


def test_an_archive_that_changes_is_never_mixed_with_its_successor(recut):
    old, new = (zipped({"a": LONG, "b": text}) for text in ("old\n", "new\n"))

    def replace():
        recut.write("new", new).replace(recut.folder / "a.zip")

    recut.write("a.zip", old)
    assert read_while_changing(recut, ["a.zip"], replace) == (0, LONG + b"old\n", b"")
    recut.write("first.zip", old)
    for inputs, change in [(["first.zip", "a.zip"], replace), (["a.zip"], lambda: recut.write("a.zip", new))]:
        recut.write("a.zip", old)
        status, _, said = read_while_changing(recut, inputs, change)
        assert status == 2
        assert b"a.zip: the zip archive was replaced" in said


def test_more_archives_than_files_may_be_open(recut):
    for number in range(200):
        recut.write(f"in/{number}.zip", zipped({"a": "1\n", "b": "2\n"}))
    done = recut(
        "count", "-j2", "in", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (32, 32))
    )
    assert done.stdout == b"400\n"


def test_a_member_or_a_folder_can_be_named(recut):
    recut.write("a.zip", zipped({"d/a": "1", "d/b": "2", "d/.c": "3", "dd/e": "4", "x.json": "{}"}))
    assert files_of(recut, "a.zip/d/b", "a.zip/d/.c", "a.zip/d/a") == ["a.zip/d/b", "a.zip/d/.c", "a.zip/d/a"]
    assert recut("cat", "a.zip/d").stdout == recut("cat", "a.zip/d/").stdout == b"1\n2\n"
    assert b"a.zip/f: the zip archive has no such member" in recut("cat", "a.zip/f", status=2).stderr
    assert b"a.zip/x.json" in recut("cat", "a.zip", status=2).stderr


def test_more_members_than_16_bits_can_count(recut):
    recut.write("a.zip", zipped({str(number): "a" for number in range(65_600)}, zipfile.ZIP_STORED))
    assert recut("count", "a.zip").stdout == b"65600\n"


@pytest.mark.parametrize(
    "args",
    [["sort"], ["run", "--map", "cat", "--split-size", "100K"], ["grep", ""]],
    ids=lambda args: args[0],
)
def test_the_verbs_read_members(recut, args):
    recut.write("a.zip", zipped({"a": LONG, "b": "last"}))
    assert sorted(recut(*args, "a.zip").stdout.split()) == sorted([*LONG.split(), b"last"])


def test_split_and_rejects_go_by_the_member(recut):
    recut.write("a.zip", zipped({"b.json": '{"a":1}\n{"a":}\n{"a":3}\n'}))
    recut("split", "--parts", "2", "a.zip", "-o", "out", "--rejects", "bad")
    assert recut.names("out") == ["part-00000.json", "part-00001.json"]
    assert json.loads(recut.read("bad"))["file"] == "a.zip/b.json"


@pytest.mark.parametrize("option", ["-o", "--rejects"])
def test_the_archive_is_never_overwritten(recut, option):
    recut.write("archive", zipped(TABLES))
    assert b"overwrite" in recut("cat", "archive", option, "archive", status=2).stderr


def test_an_encrypted_member_is_refused_by_name_before_any_is_read(recut):
    recut.write("a.zip", zipped({"open.txt": "a\n"}))
    recut.write("secret.txt", "b\n")
    subprocess.run(["zip", "-q", "-P", "word", "a.zip", "secret.txt"], cwd=recut.folder, check=True)
    done = recut("cat", "a.zip", status=2)
    assert done.stdout == b""
    assert b"a.zip/secret.txt: is encrypted" in done.stderr
    assert recut("cat", "a.zip/open.txt").stdout == b"a\n"


def test_what_cannot_be_read_is_named(recut):
    unknown = bytearray(zipped(TABLES))
    unknown[8] = unknown[unknown.index(b"PK\1\2") + 10] = 98
    assert b"a.zip/b.csv: is compressed by zip method 98" in refusal(recut, unknown)
    assert b"as CSV" in refusal(recut, zipped({"xl/workbook.xml": "<a/>", "[Content_Types].xml": "<a/>"}))
    assert b"as CSV" in refusal(recut, zipped({"content.xml": "<a/>", "META-INF/manifest.xml": "<a/>"}))
    assert b"a.zip/in.zip: this is a zip archive" in refusal(recut, zipped({"in.zip": zipped(TABLES)}))
    assert b"empty zip archive" in refusal(recut, zipped({}))
    with warnings.catch_warnings(action="ignore"):
        assert b"a.zip/a: the archive has two" in refusal(recut, zipped([("a", "1"), ("a", "2")]))


def test_no_volume_of_an_archive_is_read_as_text(recut):
    recut.write("long", LONG)
    subprocess.run(["zip", "-q", "-s", "300k", "a.zip", "long"], cwd=recut.folder, check=True)
    assert recut.codes("count", "a.zip", status=2) == ["compression-damaged"]
    advice = recut("count", "a.z01", status=2).stderr.decode().split(" with ")[-1].replace("NAME", "a")
    subprocess.run(advice.split(), cwd=recut.folder, check=True, stdin=subprocess.DEVNULL)
    assert recut("cat", "JOINED.zip").stdout == LONG


def test_where_an_archive_cannot_be_used(recut):
    recut.write("a.zip", zipped(TABLES))
    assert b"zip archive" in recut("count", stdin=zipped(TABLES), status=2).stderr
    assert b"cannot be indexed" in recut("index", "a.zip", status=2).stderr
    streaming = ["streaming", "-input", "a.zip", "-output", "out", "-mapper", "cat"]
    assert b"Hadoop does not read a zip" in recut(*streaming, status=1).stderr


def test_damage_is_named(recut):
    stored = zipped({"a": "first\n", "b": "second\n"}, zipfile.ZIP_STORED)
    assert b"a.zip/b: the zip archive is damaged: CRC error" in refusal(
        recut, stored.replace(b"second", b"secund")
    )
    assert b"cut off" in refusal(recut, stored[:-30])
    assert b"damaged" in refusal(recut, b"XX\1\2".join(stored.rsplit(b"PK\1\2", 1)))


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
def test_any_changed_byte_gives_the_records_or_a_failure(recut, method):
    stored = zipped({"aa": "first\n" * 3, "bb": "second\n"}, method)
    for at in range(4, len(stored), 2):
        recut.write("a.zip", stored[:at] + bytes([stored[at] ^ 0x11]) + stored[at + 1 :])
        done = recut("cat", "a.zip", status=None)
        assert done.returncode == 2 or (done.returncode, done.stdout) == (0, b"first\n" * 3 + b"second\n"), at


@pytest.mark.parametrize("stored", [b"<html>Not found</html>\n", b"#!/bin/sh\n" + zipped(TABLES)])
def test_a_file_that_is_only_named_as_an_archive_draws_a_warning(recut, stored):
    recut.write("a.zip", stored)
    done = recut("cat", "--bytes", "1", "a.zip")
    assert done.stdout == stored
    assert b"a.zip: is named as zip data, but does not start like it" in done.stderr
