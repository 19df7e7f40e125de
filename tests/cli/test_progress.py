"""The progress line. Input that stalls makes the work last."""

import time

import pytest
from terminal import Terminal

ERASED = rb"\r\x1b\[K"


@pytest.fixture(autouse=True)
def _capable_terminal(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")


def stall(child):
    child.stdin.write(b"a line of text\n" * 1000)
    child.stdin.flush()


def test_it_is_shown_on_a_terminal_and_erased_before_the_output(recut):
    with Terminal() as screen, recut.start("count", stdout=screen.device, stderr=screen.device) as child:
        stall(child)
        screen.expect(rb"\rreading  15\.0 kB  [\d.]+ kB/s  1000 records\x1b\[K")
        child.stdin.close()
        screen.expect(ERASED + rb"1000\r\n$")


def test_a_message_gets_a_line_of_its_own(recut):
    with Terminal() as screen, recut.start("count", "--lines", 3, stderr=screen.device) as child:
        stall(child)
        screen.expect(rb"\rreading")
        child.stdin.close()
        screen.expect(ERASED + rb"recut: warning: ")


def test_it_is_not_shown_in_a_pipe_with_quiet_or_among_records(recut):
    with Terminal() as screen:
        piped = recut.start("count")
        others = [recut.start(*args, stderr=screen.device) for args in (["count", "--quiet"], ["cat"])]
        for child in [piped, *others]:
            stall(child)
        time.sleep(2)
        assert piped.communicate(timeout=30) == (b"1000\n", b"")
        for child in others:
            assert child.communicate(timeout=30)[0] != b""
        assert not screen.read()
