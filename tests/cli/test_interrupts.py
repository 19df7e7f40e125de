"""Signals, and an output whose reader goes away."""

import resource
import signal

import pytest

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


def test_the_file_size_limit_is_an_error_like_any_other(recut):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    done = recut("cat", "-o", "out", stdin=MORE_THAN_A_PIPE_HOLDS, preexec_fn=limit, status=2)
    assert b"File too large" in done.stderr
    assert recut.names() == []
