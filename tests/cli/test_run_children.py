"""Commands that misbehave: none may deadlock a job, outlive it or be taken for a success."""

import fcntl
import os
import signal
import termios

import pytest
from processes import assert_all_stopped, noted_pids, wait_until

STEPS = ["--map", "--combine", "--reduce"]
MORE_THAN_PIPES_HOLD = b"".join(b"%07d\n" % n for n in range(200_000))
LINGER = "sleep 600 & echo $$ $! >>pids; wait"


@pytest.mark.parametrize("step", STEPS)
@pytest.mark.parametrize(
    ("ending", "words"),
    [("exit 3", b"exited with status 3"), ("kill -9 $$", b"signal 9"), ("no-such-program", b"status 127")],
)
def test_a_failure_names_the_task_and_the_end_of_its_stderr(recut, step, ending, words):
    recut.write("in", "a\nb\n")
    command = rf"cat; seq 5000 >&2; printf 'last\033words' >&2; {ending}"
    done = recut("run", "--quiet", step, command, "in", "-o", "out", status=2)
    name = b"reduce task 0" if step == "--reduce" else b"map task 0 (in, records 1-2, bytes 0-3)"
    assert name in done.stderr
    assert (b"combiner" in done.stderr) == (step == "--combine")
    assert words in done.stderr
    assert b"\n    5000\n    last\\x1bwords" in done.stderr.lower()
    assert b"4000" not in done.stderr
    assert recut.names() == ["in"]


@pytest.mark.parametrize("step", STEPS)
def test_a_failure_stops_the_other_commands(recut, step):
    command = f"""[ $mapreduce_task_partition = 1 ] && until [ -s pids ]; do sleep 0.01; done && exit 1
                  trap '' TERM; {LINGER}"""
    sizes = ["-j", 2, "--split-size", 1, "--reducers", 2]
    done = recut("run", step, command, *sizes, "-o", "out", stdin="a\nb\n", status=2)
    assert b"task 1" in done.stderr
    assert_all_stopped(recut)
    assert recut.names() == ["pids"]


def test_a_failure_does_not_wait_for_the_input_to_end(recut):
    with recut.start("run", "--map", "exit 1", "--split-size", "1K") as job:
        job.stdin.write(b"a\n" * 10_000)
        job.stdin.flush()
        assert job.wait(timeout=30) == 2


@pytest.mark.parametrize("step", STEPS)
@pytest.mark.parametrize("flood", ["yes noise | head -c 5000000", "head -c 5000000 /dev/zero"])
def test_a_flood_on_stderr_is_drained_and_mostly_dropped(recut, step, flood):
    done = recut("run", step, f"{flood} >&2; cat", stdin=MORE_THAN_PIPES_HOLD)
    assert done.stdout == MORE_THAN_PIPES_HOLD
    assert b"not shown past 100 lines" in done.stderr
    assert len(done.stderr) < 200_000


@pytest.mark.parametrize("step", STEPS)
def test_output_before_any_input_is_read(recut, step):
    done = recut("run", step, "yes . | head -n 600000; cat", stdin=MORE_THAN_PIPES_HOLD)
    assert done.stdout == b".\n" * 600_000 + MORE_THAN_PIPES_HOLD


@pytest.mark.parametrize("step", STEPS)
@pytest.mark.parametrize("text", [b"0000000\nb\n", MORE_THAN_PIPES_HOLD], ids=["small", "large"])
def test_an_early_exit_succeeds_with_a_warning(recut, step, text):
    done = recut("run", step, "read line; exec <&-; echo $line", stdin=text)
    assert done.stdout == b"0000000\n"
    assert done.stderr.count(b"exited before reading all its input") == 1
    assert b"Map input records=%d\n" % text.count(b"\n") in done.stderr
    assert b"recut:" not in recut("run", step, "cat", stdin=text).stderr


def test_a_command_stopped_for_the_terminal_fails(recut):
    def own_terminal():
        fcntl.ioctl(terminal, termios.TIOCSCTTY, 0)

    keyboard, terminal = os.openpty()
    job = ["run", "--map", "read answer </dev/tty"]
    done = recut(*job, stdin="a\n", status=2, start_new_session=True, preexec_fn=own_terminal)
    os.close(keyboard)
    os.close(terminal)
    assert b"waits for the terminal" in done.stderr


def test_closing_its_pipes_is_not_yet_success(recut):
    done = recut("run", "--map", "cat; exec <&- >&- 2>&-; sleep 0.2; exit 4", stdin="a\n", status=2)
    assert b"status 4" in done.stderr


@pytest.mark.parametrize("step", STEPS)
def test_max_record_bounds_output_lines(recut, step):
    def job(command, status):
        return recut("run", "--max-record", 100, step, f"cat; {command}", stdin="a\n", status=status)

    assert job("printf '%0100d\\nb\\n'", 0).stdout.count(b"0") == 100
    for command in ("printf '%0101d\\nb\\n'", "printf %0101d", "printf %060d; sleep 0.05; printf '%041d\\n'"):
        assert b"--max-record" in job(command, 2).stderr
    assert b"--max-record" in job("cat /dev/zero", 2).stderr


def test_a_line_far_longer_than_a_pipe_comes_through(recut):
    line = b"x" * 5_000_000 + b"\n"
    assert recut("run", "--map", "cat", "--reduce", "cat", stdin=line + b"a\n").stdout == b"a\n" + line


@pytest.mark.parametrize(("redirection", "warns"), [("", True), (">/dev/null 2>&1", False)])
def test_a_grandchild_is_killed_and_not_waited_for(recut, redirection, warns):
    done = recut("run", "--map", f"sleep 600 {redirection} & echo $! >>pids; cat", stdin="a\n")
    assert done.stdout == b"a\n"
    assert (b"left a process running" in done.stderr) == warns
    assert_all_stopped(recut)


def test_a_grandchild_that_is_still_writing_fails_the_job(recut):
    mapper = "cat; while :; do echo more; sleep 0.01; done & echo $! >>pids; sleep 0.1"
    assert b"still writing" in recut("run", "--map", mapper, "-o", "out", stdin="a\n", status=2).stderr
    assert_all_stopped(recut)
    assert recut.names() == ["pids"]


def test_a_command_inherits_only_its_three_pipes_and_no_ignored_signal(recut):
    recut.write("in", "a\nb\nc\nd\n")
    mapper = "cat >/dev/null; ls /proc/$$/fd; grep -E 'SigIgn' /proc/$$/status"
    job = ["run", "--map", mapper, "--split-size", 1, "-j", 4, "--rejects", "bad", "in", "-o", "out"]
    recut(*job, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_IGN))
    *descriptors, ignored = sorted(set(recut.read("out/part-r-00000").decode().splitlines()))
    assert descriptors == ["0", "1", "2"]
    assert int(ignored.split()[1], 16) & 0x7FFFFFFF == 0


@pytest.mark.parametrize("step", STEPS)
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_stops_every_command_and_removes_temporaries(recut, step, number):
    recut.write("in", "a\nb\nc\n")
    command = f"trap ': >told; exit' TERM; {LINGER}"
    job = [
        "run",
        step,
        command,
        "-j",
        2,
        "--split-size",
        1,
        "--reducers",
        2,
        "--tmp",
        ".",
        "--rejects",
        "bad",
    ]
    with recut.start(
        *job, "in", "-o", "out", preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)
    ) as run:
        wait_until(lambda: len(noted_pids(recut)) == 4)
        run.send_signal(number)
        assert run.wait(timeout=30) == -number
    assert_all_stopped(recut)
    assert recut.names() == ["in", "pids", "told"]
