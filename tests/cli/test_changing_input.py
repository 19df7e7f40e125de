"""An input that changes while it is read. The reading is held up by not taking its output."""

import gzip
import os

import pytest

OLD = b"".join(b'{"n": %d, "old": "%s"}\n' % (n, b"x" * 200) for n in range(60000))
NEW = OLD.replace(b"old", b"new")
MIDDLE = OLD.index(b"old", len(OLD) * 3 // 4)


def read_while(recut, change, *args, stored=OLD):
    path = recut.write("in", stored)
    os.utime(path, (1e9, 1e9))
    with recut.start("cat", "--json", *args, "in", bufsize=0) as child:
        first = child.stdout.read(1)
        change(path)
        rest, said = child.communicate(timeout=60)
    return child.returncode, first + rest, said


def write_at(offset, content):
    def change(path):
        with path.open("r+b") as file:
            file.seek(offset)
            file.write(content)

    return change


@pytest.mark.parametrize(
    "args", [("-j", 1), ("-j", 2), ("-j", 2, "--encoding", "utf-8"), ("-j", 1, "--encoding", "gbk")]
)
@pytest.mark.parametrize(
    "change",
    [write_at(MIDDLE, b"new"), write_at(MIDDLE, b'"]]'), write_at(0, NEW + b"{}\n")],
    ids=["same size", "now damaged", "longer"],
)
def test_overwriting_is_a_failure(recut, args, change):
    status, _, said = read_while(recut, change, *args)
    assert status == 2
    assert b"overwritten while it was being read" in said


def test_overwriting_is_named_instead_of_the_corruption_that_it_causes(recut):
    stored = gzip.compress(OLD, 0)
    status, _, said = read_while(recut, write_at(MIDDLE, b"new"), "-j", 2, stored=stored)
    assert status == 2
    assert b"overwritten" in said


@pytest.mark.parametrize("pack", [bytes, lambda text: gzip.compress(text, 0)])
def test_appending_is_a_warning(recut, pack):
    stored = pack(OLD)
    status, printed, said = read_while(recut, write_at(len(stored), pack(b"{}\n")), "-j", 2, stored=stored)
    assert (status, printed.count(b"\n")) == (0, 60000)
    assert f"only its first {len(stored)} bytes".encode() in said


def test_replacing_renaming_and_changing_the_mode_are_harmless(recut):
    def change(path):
        path.chmod(0o400)
        path.rename(path.with_name("rotated"))
        path.write_bytes(NEW)

    status, printed, said = read_while(recut, change, "-j", 2)
    assert (status, printed.count(b"old"), said) == (0, 60000, b"")
