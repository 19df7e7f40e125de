"""Memory and address space. A sanitizer multiplies both, so there only the results are checked."""

import os
import re
import resource
import subprocess
from pathlib import Path

import pytest


@pytest.fixture
def sanitized(build):
    return "RECUT_SANITIZE:STRING=\n" not in (build / "CMakeCache.txt").read_text()


@pytest.fixture(autouse=True)
def frugal_allocator(posix_only, monkeypatch):
    """POSIX has no call that limits glibc's arenas and freed blocks, so that build is told from outside."""
    if posix_only:
        monkeypatch.setenv("MALLOC_ARENA_MAX", "1")
        monkeypatch.setenv("MALLOC_MMAP_THRESHOLD_", str(4 << 20))
        monkeypatch.setenv("MALLOC_TRIM_THRESHOLD_", str(4 << 20))


def test_long_lines_pass_through_a_job_in_bounded_memory(recut, sanitized):
    count = 3 if sanitized else 12
    with recut.write("in", "").open("wb") as lines:
        for number in range(count):
            lines.write(b"x" * 10_000_000 + b"%d\n" % number)
    job = ["run", "--map", "cat", "--reduce", "wc -l", "--memory", "16M", "-j", "2", "--quiet", "in"]
    with recut.start(*job, stderr=subprocess.STDOUT, preexec_fn=os.getpid) as child:  # a fork starts small
        assert child.stdout.read() == b"%d\n" % count
        kilobytes = os.wait4(child.pid, 0)[2].ru_maxrss
    assert sanitized or kilobytes < 128_000


@pytest.mark.parametrize(
    "args",
    [
        ["cat"],
        ["sort"],
        ["run", "--map", "cat", "--reduce", "cat", "--reducers", "32", "--split-size", "128K"],
    ],
    ids=lambda args: args[0],
)
def test_many_threads_fit_a_small_address_space(recut, sanitized, args):
    def cap():
        if not sanitized:
            resource.setrlimit(resource.RLIMIT_AS, (1_024_000_000, 1_024_000_000))

    recut.write("in", b"".join(b"%079d\n" % number for number in range(200_000)))
    assert recut(*args, "-j", "32", "in", preexec_fn=cap).stdout.count(b"\n") == 200_000


@pytest.mark.parametrize(
    "verb",
    [
        ["cat"],
        ["grep", ""],
        ["grep", "", "--with", "number"],
        ["sort", "--memory", "16M"],
        ["run", "--map", "cat", "--reducers", "0"],
        ["run", "--memory", "16M"],
    ],
)
def test_a_long_header_is_not_repeated_in_memory(recut, sanitized, verb):
    rows = 100 if sanitized else 1500  # one batch of them makes 150 MB
    recut.write("in.csv", "h" * 100_000 + ",i\n" + "1,2\n" * rows)
    with recut.start(*verb, "-j", 2, "--as", "json", "in.csv") as running:
        lines = running.stdout.read(1 << 20).count(b"\n")
        peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{running.pid}/status").read_text())
        lines += sum(block.count(b"\n") for block in iter(lambda: running.stdout.read(1 << 20), b""))
    assert (running.returncode, lines) == (0, rows)
    assert sanitized or int(peak[1]) < 64_000


def test_mappers_do_not_read_the_head_of_their_file_again(recut):
    """The last mapper asks how much its parent has read."""
    head = b"a line to skip\n" * 500_000
    recut.write("in", head + b"record\n" * 60_000)
    job = ["--skip", 500_000, "--split-size", "20K", "--reducers", 0, "-j", 1, "in"]
    counts = recut("run", *job, "--map", "cat >/dev/null; grep rchar /proc/$PPID/io").stdout.split()[1::2]
    assert len(counts) >= 20
    assert int(counts[-1]) < 2 * len(head)


@pytest.mark.parametrize("tool", ["lbzip2", "xz -0", "zstd --long=24", "gzip -1"])
def test_a_bomb_is_not_held_in_memory_by_many_threads(recut, sanitized, tool):
    lines, members = 4096, 3 if sanitized else 16
    text = (b"a" * 4095 + b"\n") * lines
    member = subprocess.run([*tool.split(), "-c"], input=text, capture_output=True, check=True).stdout
    del text
    recut.write("in", member * members)
    count = ["count", "-j", "16", "--memory", "32M", "--split-size", "64K", "in"]
    with recut.start(*count, stderr=subprocess.STDOUT, preexec_fn=os.getpid) as child:
        assert child.stdout.read() == b"%d\n" % (lines * members)
        kilobytes = os.wait4(child.pid, 0)[2].ru_maxrss
    assert sanitized or kilobytes < 128_000


@pytest.mark.parametrize("output", ["out.xz", "out.zst", "out.gz"])
def test_fewer_threads_run_where_the_address_space_is_short(recut, sanitized, output):
    def cap():
        if not sanitized:
            resource.setrlimit(resource.RLIMIT_AS, (64 << 20, 64 << 20))

    rows = 1000 if sanitized else 200_000
    recut.write("in", b'{"n": "%s"}\n' % (b"x" * 199) * rows)
    recut("cat", "--json", "-j", "16", "in", "-o", output, preexec_fn=cap)
    assert recut("count", "--json", output).stdout == b"%d\n" % rows


@pytest.mark.parametrize("flags", [["-r"], ["-u"]], ids=str)
def test_sorting_long_records_holds_few_copies(recut, sanitized, posix_only, flags):
    length = 5_000_000 if sanitized else 34_000_000  # the allocator keeps shorter blocks when they are freed
    records = [b"b" * length + b"\0\1\n", b"a" * length + b"\n"]
    recut.write("in", b"".join(records))
    with recut.start("sort", *flags, "-j", 1, "in") as running:
        start = running.stdout.read(1)
        peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{running.pid}/status").read_text())
        is_sorted = start + running.stdout.read() == b"".join(sorted(records, reverse="-r" in flags))
    assert is_sorted
    assert sanitized or posix_only or int(peak[1]) * 1024 < 5.5 * length


def peak_bytes(recut, *args):
    with recut.start(*args, preexec_fn=os.getpid) as child:  # a fork starts small
        _, status, usage = os.wait4(child.pid, 0)
    assert status == 0
    return usage.ru_maxrss * 1024


def test_long_records_are_sorted_to_parquet_in_few_copies(recut, sanitized, posix_only):
    length = 5_000_000 if sanitized else 40_000_000
    with recut.write("in.jsonl", "").open("wb") as lines:
        for key in (2, 1):
            lines.write(b'{"k":%d,"s":"%s"}\n' % (key, b"x" * length))
    peak = peak_bytes(recut, "sort", "--key", "k", "-j", 2, "in.jsonl", "-o", "out.parquet")
    assert sanitized or posix_only or peak < 8 * length


def test_a_wide_table_reaches_parquet_within_the_bound(recut, sanitized):
    columns = range(3000 if sanitized else 30_000)
    recut.write(
        "in.csv", "".join(",".join(f"{start}{i}" for i in columns) + "\n" for start in "c" + "1" * 25)
    )
    peak = peak_bytes(recut, "cat", "-j", 2, "in.csv", "-o", "out.parquet")
    assert sanitized or peak < 256_000_000
