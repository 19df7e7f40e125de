"""Signals, and an output whose reader goes away."""

import fcntl
import os
import random
import re
import resource
import signal
import termios
import time
from pathlib import Path

import pytest
from processes import assert_all_stopped, noted_pids, wait_until

MORE_THAN_A_PIPE_HOLDS = b"a line of text\n" * 100_000


def feed(child):
    """Returns once the child has begun to read, and so has its handlers and its temporary files."""
    child.stdin.write(MORE_THAN_A_PIPE_HOLDS)
    child.stdin.flush()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
@pytest.mark.parametrize("verb", ["cat", "sort", "run"])
def test_an_interrupt_cleans_up_and_then_kills(recut, verb, number):
    args = [verb, "-o", "out", "--rejects", "bad", "--tmp", "."]
    with recut.start(*args, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)) as child:
        feed(child)
        child.send_signal(number)
        assert child.wait(timeout=30) == -number
        assert child.stderr.read() == b""
    assert recut.names() == []


TYPED = [
    ["cat", "--as", "parquet"],
    ["sort", "--as", "parquet"],
    ["tables"],
    ["tables", "--as", "csv"],
    ["schema"],
]


@pytest.mark.parametrize("verb", TYPED, ids=" ".join)
def test_an_interrupt_leaves_nothing_of_a_typed_table(recut, verb):
    with recut.start(*verb, "--lines", 1, "-o", "out", "--rejects", "bad", "--tmp", ".") as child:
        feed(child)
        child.terminate()
        assert child.wait(timeout=30) == -signal.SIGTERM
        assert child.stderr.read() == b""
    assert recut.names() == []


def bytes_held_unread(pipe):
    return int.from_bytes(fcntl.ioctl(pipe, termios.FIONREAD, bytes(4)), "little")


def test_an_interrupt_during_the_last_compression_keeps_the_old_files(recut):
    recut.write("out.xz", "old")
    recut.write("bad", "old")
    with recut.start("cat", "-o", "out.xz", "--rejects", "bad") as child:
        # Less than one block of xz, which therefore waits for the end of the input, and then takes a second.
        child.stdin.write(random.Random(1).randbytes(1_400_000).hex("\n", 30).encode())
        child.stdin.flush()
        wait_until(lambda: bytes_held_unread(child.stdin) == 0)
        child.stdin.close()
        time.sleep(0.1)
        child.terminate()
        assert child.wait(timeout=30) == -signal.SIGTERM
    assert (recut.read("out.xz"), recut.read("bad")) == (b"old", b"old")


def heed(number):
    signal.signal(number, signal.SIG_DFL)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def test_sigquit_stops_the_commands_of_a_job(recut):
    recut.write("in", "a\n")
    job = ["run", "in", "--map", "sleep 100 & echo $! >>pids; wait", "-o", "out"]
    with recut.start(*job, preexec_fn=lambda: heed(signal.SIGQUIT)) as child:
        wait_until(lambda: noted_pids(recut))
        child.send_signal(signal.SIGQUIT)
        assert child.wait(timeout=30) == -signal.SIGQUIT
    assert_all_stopped(recut)
    assert recut.names() == ["in", "pids"]


def catches(pid, number):
    caught = re.search(r"SigCgt:\s*(\w+)", Path(f"/proc/{pid}/status").read_text())[1]
    return int(caught, 16) >> (number - 1) & 1


@pytest.mark.parametrize("args", [["cat", "in", "-o"], ["run", "in", "-o", "out", "--rejects"], ["cat"]])
def test_an_interrupt_ends_the_wait_to_open_a_named_pipe(recut, args):
    recut.write("in", "a\n")
    os.mkfifo(recut.folder / "pipe")
    with recut.start(*args, "pipe") as child:
        wait_until(lambda: catches(child.pid, signal.SIGTERM))
        child.terminate()
        assert child.wait(timeout=8) == -signal.SIGTERM  # after 10 seconds it would die in any case
    assert recut.names() == ["in", "pipe"]


def test_a_signal_ignored_by_the_parent_stays_ignored(recut):
    with recut.start("count", preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN)) as child:
        feed(child)
        child.send_signal(signal.SIGHUP)
        assert child.communicate(timeout=30) == (b"100000\n", b"")


@pytest.mark.parametrize("args", [["cat"], ["sort"], ["run", "--reducers", "0", "--map", "yes"]])
def test_an_interrupt_cleans_up_even_when_nobody_drains_the_output(recut, args):
    recut.write("in", MORE_THAN_A_PIPE_HOLDS)
    with recut.start(*args, "--rejects", "bad", "in") as child:
        child.stdout.read(1)
        child.terminate()
        assert child.wait(timeout=30) == -signal.SIGTERM
    assert list(recut.names()) == ["in"]


@pytest.mark.parametrize("args", [["cat"], ["grep", "line"], ["sort"], ["run"]])
def test_a_closed_output_ends_the_run_quietly(recut, args):
    recut.write("in", MORE_THAN_A_PIPE_HOLDS)
    with recut.start(*args, "in") as child:
        assert child.stdout.readline() == b"a line of text\n"
        child.stdout.close()
        assert child.wait(timeout=30) == 0
        assert child.stderr.read() == b""


@pytest.mark.parametrize("args", [["cat"], ["grep", "a"], ["sort"], ["run"], ["run", "--reducers", "0"]])
def test_bad_records_before_a_closed_output_are_kept_and_reported(recut, args):
    recut.write("in.json", '{"a":}\n' + '{"a":"a line of text"}\n' * 100_000)
    with recut.start(*args, "in.json", "--rejects", "bad") as child:
        child.stdout.readline()
        child.stdout.close()
        assert child.wait(timeout=30) == 0
        assert b"1 bad record" in child.stderr.read()
    assert recut.read("bad").count(b"\n") == 1


@pytest.mark.parametrize(
    ("text", "status"), [("{bad}\n" * 50_000, 1), ("{bad}\n", 1), ("{}\n", 0)], ids=["many", "one", "none"]
)
def test_check_gives_its_verdict_to_a_closed_output(recut, text, status):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as closed:
        assert recut("check", "--json", stdin=text, stdout=closed, status=status).stderr == b""


def test_findings_that_cannot_be_written_are_trouble(recut):
    recut("check", "--json", "-o", "/dev/full", stdin="{bad}\n", status=2)


@pytest.mark.parametrize("verb", [["cat"], *TYPED], ids=" ".join)
def test_the_file_size_limit_is_an_error_like_any_other(recut, verb):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))

    done = recut(*verb, "--lines", 1, "-o", "out", stdin=MORE_THAN_A_PIPE_HOLDS, preexec_fn=limit, status=2)
    assert b"File too large" in done.stderr
    assert recut.names() == []
