"""Which warnings are given, and in what order, does not depend on -j; and --quiet silences recut alone."""

import pytest

SPLITS = ["--lines", "1", "--split-size", "2"]
# The earlier a task is, the later it speaks.
BACKWARDS = "sleep 0.$(( 2 - mapreduce_task_partition ))"


def said(recut, *args, status=0):
    """The stderr that all numbers of threads agree on."""
    texts = {recut(*args, "-j", jobs, status=status).stderr for jobs in (1, 2, 8)}
    assert len(texts) == 1, texts
    return texts.pop()


def write_files_that_warn(recut, count):
    """Each draws one warning from its head and one from its end."""
    for number in range(count):
        recut.write(f"in/{number:02}.csv", "Title\nid,name\n,\n" + "1,2\n" * 20_000 * (number % 3))


@pytest.mark.parametrize("verb", [["count"], ["sort"], ["run", "--map", "echo mapped >&2; cat"]])
def test_warnings_come_in_the_order_of_the_files(recut, verb):
    write_files_that_warn(recut, 12)
    lines = said(recut, *verb, "--sep", ",", "in").splitlines()
    named = [line.split()[2] for line in lines if line.startswith(b"recut: warning: in/")]
    assert len(named) >= 24
    assert named == sorted(named)


def test_files_after_a_failure_draw_no_warning(recut):
    write_files_that_warn(recut, 8)
    recut.write("bad.csv", "a,b\n" + "1,2\n" * 200_000 + '1,"open\n')
    assert b"warning" not in said(recut, "count", "--sep", ",", "bad.csv", "in", status=2)


@pytest.mark.parametrize("output", [[], ["--reducers", "0"]])
def test_tasks_are_heard_in_order_and_the_first_lines_are_the_ones_shown(recut, output):
    recut.write("in", "a\nb\nc\n")
    text = said(recut, "run", *SPLITS, *output, "--quiet", "--map", f"{BACKWARDS}; seq 70 >&2", "in")
    shown = [f"map task {task} says: {line}" for task in (0, 1) for line in range(1, 71)][:100]
    assert [line.split(": ", 2)[2] for line in text.decode().splitlines()[:-1]] == shown
    assert b"not shown past 100 lines" in text.splitlines()[-1]


@pytest.mark.parametrize(
    ("args", "first"),
    [([*SPLITS, "--map"], b"map task 0"), (["--reducers", "3", "--reduce"], b"reduce task 0")],
)
def test_what_is_said_once_names_the_first_task(recut, args, first):
    recut.write("in", "a\nb\nc\n")
    [line] = [
        line for line in said(recut, "run", *args, BACKWARDS, "in").splitlines() if b"before reading" in line
    ]
    assert first in line


def test_tasks_after_one_that_fails_are_not_heard(recut):
    recut.write("in", "a\nb\nc\n")
    mapper = f'{BACKWARDS}; echo "from $(cat)" >&2; [ $mapreduce_task_partition != 0 ]'
    text = said(recut, "run", *SPLITS, "--map", mapper, "in", status=2)
    assert (text.count(b"from a"), text.count(b"from ")) == (1, 1)


def test_the_earliest_task_is_heard_while_it_runs(recut):
    recut.write("in", "a\n")
    with recut.start(
        "run", "in", "--map", "echo begun >&2; until [ -e go ]; do sleep 0.01; done; cat"
    ) as job:
        assert b"begun" in job.stderr.readline()
        recut.write("go", "")
        assert job.wait(timeout=30) == 0


@pytest.mark.parametrize("quiet", [False, True])
@pytest.mark.parametrize(("ending", "fails"), [("| cat", False), ("", True)])
@pytest.mark.parametrize("verb", ["run", "streaming"])
def test_a_commands_stderr_is_shown_once(recut, verb, quiet, ending, fails):
    recut.write("in", "a\n")
    recut.write("crash", f"sh -c 'echo Traceback >&2; exit 1' {ending}\n")
    args = ["--quiet"] * quiet + ["--map", "sh crash", "in"]
    if verb == "streaming":
        args = ["-Drecut.quiet=true"] * quiet + ["-input", "in", "-output", "out", "-mapper", "sh crash"]
    done = recut(verb, *args, status=None)
    assert (done.returncode != 0, done.stderr.count(b"Traceback")) == (fails, 1)
    if quiet and not fails:
        assert done.stderr.count(b"\n") == 1
