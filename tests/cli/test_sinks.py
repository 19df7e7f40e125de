"""What --output makes, replaces and leaves alone."""

import bz2
import gzip
import lzma
import os
import random
import stat
import struct
import subprocess

import pytest


def unzstd(data):
    return subprocess.run(["zstd", "-dc"], input=data, capture_output=True, check=True).stdout


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.parametrize(
    ("name", "decompress"),
    [
        ("a.gz", gzip.decompress),
        ("a.ZST", unzstd),
        ("a.bz2", bz2.decompress),
        ("a.xz", lzma.decompress),
        ("a.gz.txt", bytes),
    ],
)
def test_the_suffix_chooses_the_codec(recut, name, decompress):
    for text in (b"", random.Random(1).randbytes(300000).hex("\n", 40).encode() + b"\n"):
        recut("cat", "-o", name, stdin=text)
        assert decompress(recut.read(name)) == text
        assert recut.names() == [name]


def test_a_new_file_follows_the_umask_and_an_old_one_keeps_its_mode(recut):
    recut("cat", "-o", "out", stdin="a\n", umask=0o027)
    assert mode(recut.folder / "out") == 0o640
    (recut.folder / "out").chmod(0o604)
    recut("cat", "-o", "out", stdin="b\n")
    assert (recut.read("out"), mode(recut.folder / "out")) == (b"b\n", 0o604)


def test_a_failure_leaves_the_old_file(recut):
    recut.write("out", "old")
    recut("cat", "--json", "-o", "out", stdin="{}{", status=2)
    assert (recut.names(), recut.read("out")) == (["out"], b"old")


@pytest.mark.parametrize("old", [[], ["bad", "out"]])
def test_unfinished_output_has_no_name_and_so_dies_with_its_process(recut, old, posix_only):
    os.mkfifo(recut.folder / "in")
    for name in old:
        recut.write(name, "old")
    with recut.start("cat", "in", "-o", "out", "--rejects", "bad") as child, (recut.folder / "in").open("wb"):
        child.kill()
    if posix_only:  # it has a hidden name then, until the next run, even one that fails
        assert [name for name in recut.names() if not name.startswith(".")] == sorted(["in", *old])
        assert all(mode(path) == 0o700 for path in recut.folder.glob(".*"))
        recut("cat", "-o", "out", "--rejects", "bad", stdin=gzip.compress(b"cut off\n")[:-4], status=2)
    assert recut.names() == sorted(["in", *old])
    assert all(recut.read(name) == b"old" for name in old)


def acl(owner, user, group, mask, others):
    """As the kernel stores it, with one entry for the user 12345."""
    entries = [(1, owner, -1), (2, user, 12345), (4, group, -1), (16, mask, -1), (32, others, -1)]
    return struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)


@pytest.mark.parametrize("rights", [acl(6, 6, 0, 6, 0), acl(6, 0, 4, 4, 4)], ids=["grants", "denies"])
def test_an_old_file_keeps_its_acl(recut, rights):
    out = recut.write("out", "old")
    os.setxattr(out, "system.posix_acl_access", rights)
    recut("cat", "-o", "out", stdin="new\n")
    assert (out.read_bytes(), os.getxattr(out, "system.posix_acl_access")) == (b"new\n", rights)


def test_only_a_new_file_takes_the_default_acl_of_its_folder(recut):
    old = recut.write("old", "")
    old.chmod(0o640)
    os.setxattr(recut.folder, "system.posix_acl_default", acl(7, 7, 5, 7, 0))
    for name in ("old", "new"):
        recut("cat", "-o", name, stdin="a\n")
    assert ("system.posix_acl_access" in os.listxattr(old), mode(old)) == (False, 0o640)
    assert "system.posix_acl_access" in os.listxattr(recut.folder / "new")


def test_a_link_stays_and_its_target_is_written(recut):
    recut.write("links/other", "")
    (recut.folder / "links/out").symlink_to("../target")
    for text in (b"new\n", b"again\n"):
        recut("cat", "-o", "links/out", stdin=text)
        assert recut.read("target") == text
    assert (recut.folder / "links/out").is_symlink()


def test_a_named_pipe_is_written_directly(recut):
    recut.write("in", "a\n")
    os.mkfifo(recut.folder / "out")
    with recut.start("cat", "in", "-o", "out") as child:
        assert recut.read("out") == b"a\n"
        assert child.wait(timeout=60) == 0
    assert (recut.folder / "out").is_fifo()


def test_the_file_behind_a_descriptor_is_not_replaced(recut):
    with recut.write("log", "earlier\n").open("ab") as log:
        recut("cat", "-o", "/dev/fd/1", stdin="later\n", stdout=log)
    assert recut.read("log") == b"earlier\nlater\n"


@pytest.mark.parametrize("option", ["-o", "--rejects"])
def test_an_input_is_never_overwritten(recut, option):
    recut.write("in/a", "text\n")
    (recut.folder / "alias").symlink_to("in/a")
    assert b"overwrite" in recut("cat", "in", option, "alias", status=2).stderr
    assert recut.read("in/a") == b"text\n"


@pytest.mark.parametrize(("path", "cause"), [("folder", b"directory"), ("missing/out", b"No such")])
def test_a_path_that_cannot_be_written_is_named(recut, path, cause):
    (recut.folder / "folder").mkdir()
    said = recut("cat", "-o", path, status=2).stderr
    assert path.encode() in said
    assert cause in said
