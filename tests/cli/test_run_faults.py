"""Jobs in a world that goes wrong around them. tests/unit/job_faults_test.c fails each system call."""

import os
import re
import resource
import signal
import subprocess

import pytest
from processes import noted_pids, wait_until

HELD = "echo $$ >>pids; until [ -e go ]; do sleep 0.01; done; cat"
LINES = b"".join(b"%063d\n" % n for n in range(65536))


def hidden(recut):
    return [name for name in recut.names() if name.startswith(".")]


def start_held(recut, *args):
    """Starts a job whose first command waits for the file `go`."""
    before = len(noted_pids(recut))
    job = recut.start("run", *args, stdin=subprocess.DEVNULL)
    wait_until(lambda: len(noted_pids(recut)) > before)
    return job


def release(recut, job):
    recut.write("go", "")
    return job.communicate(timeout=60)[1]


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["--memory", "1M", "in"], b"--tmp"),
        (["--memory", "1M", "--combine", "cat", "in"], b"--tmp"),
        (["--map", "cat", "-"], b"--tmp"),
        (["in"], b"out/part-r-00000"),
    ],
)
def test_a_disk_that_fills_is_named_and_nothing_is_left(recut, args, words):
    def small_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (500_000, 500_000))

    recut.write("in", LINES)
    done = recut("run", *args, "--tmp", ".", "-o", "out", stdin=LINES, status=2, preexec_fn=small_files)
    assert words in done.stderr
    assert recut.names() == ["in"]


def test_a_full_standard_output_is_an_error(recut):
    with open("/dev/full", "wb") as full:
        assert b"No space left" in recut("run", stdin="a\n", stdout=full, status=2).stderr


def test_after_kill_9_there_is_no_output_and_a_rerun_tidies_up(recut):
    recut.write("in", LINES)
    job = ["--reduce", HELD, "--memory", "1M", "--tmp", ".", "in", "-o", "out"]
    with start_held(recut, *job) as killed:
        killed.kill()
    os.killpg(noted_pids(recut)[0], signal.SIGKILL)
    assert len(hidden(recut)) == 1
    assert recut.names()[1:] == ["in", "pids"]
    recut.write("go", "")
    recut("run", *job)
    assert recut.read("out/part-r-00000") == LINES
    assert hidden(recut) == []


def test_of_two_jobs_racing_for_one_output_one_wins_whole(recut):
    recut.write("a", "a\n")
    recut.write("b", "b\n")
    jobs = {name: start_held(recut, "--reduce", HELD, name, "-o", "out") for name in "ab"}
    assert len(set(hidden(recut))) == 2
    said = {name: release(recut, job) for name, job in jobs.items()}
    winner, loser = sorted(jobs, key=lambda name: jobs[name].returncode)
    assert (jobs[winner].returncode, jobs[loser].returncode) == (0, 2)
    assert b"already exists" in said[loser]
    assert recut.names("out") == ["_SUCCESS", "part-r-00000"]
    assert recut.read("out/part-r-00000") == recut.read(winner)
    assert hidden(recut) == []


def test_even_an_empty_directory_that_appears_meanwhile_is_not_replaced(recut):
    assert b"already exists" in recut("run", "--reduce", "mkdir out", "-o", "out", status=2).stderr
    assert (recut.names(), recut.names("out")) == (["out"], [])


@pytest.mark.parametrize("output", ["in/a", "in", "in/", "link", "dangling", "empty", ".", "in/a/below"])
def test_an_output_that_exists_is_refused_before_any_work(recut, output):
    recut.write("in/a", "b\na\n")
    (recut.folder / "empty").mkdir()
    (recut.folder / "link").symlink_to("in/a")
    (recut.folder / "dangling").symlink_to("nowhere")
    done = recut("run", "--map", "touch ran", "in", "-o", output, status=2)
    assert output.rstrip("/").encode() in done.stderr
    assert recut.names() == ["dangling", "empty", "in", "link"]
    assert (recut.names("in"), recut.read("in/a")) == (["a"], b"b\na\n")


def test_an_output_inside_the_input_directory_is_not_read(recut):
    recut.write("in/a", "b\na\n")
    recut("run", "in", "-o", "in/out")
    assert recut.read("in/out/part-r-00000") == b"a\nb\n"


@pytest.mark.parametrize("target", ["..", "loop"])
def test_a_symlink_loop_is_an_error(recut, target):
    recut.write("in/below/a", "a\n")
    (recut.folder / "in/below/loop").symlink_to(target)
    assert b"in/below/loop" in recut("run", "in", "-o", "out", status=2).stderr
    assert recut.names() == ["in"]


def test_temporaries_are_private_and_have_no_name_to_guess(recut):
    recut.write("in", LINES)
    (recut.folder / "tmp").mkdir()
    job = ["--reduce", HELD, "--memory", "1M", "--tmp", "tmp", "in", "-o", "out"]
    with start_held(recut, *job) as run:
        assert [os.stat(recut.folder / name).st_mode & 0o777 for name in hidden(recut)] == [0o700]
        assert recut.names("tmp") == []
        held = [f"/proc/{run.pid}/fd/{fd}" for fd in os.listdir(f"/proc/{run.pid}/fd")]
        spills = [path for path in held if os.path.realpath(path).startswith(str(recut.folder / "tmp"))]
        assert {os.stat(path).st_mode & 0o777 for path in spills} == {0o600}
        release(recut, run)


def change_while_mapping(recut, change):
    """The change comes when the first of four mappers has begun, and the last has not."""
    path = recut.write("in", LINES[:-1])
    job = start_held(recut, "--map", HELD, "-j", 1, "--split-size", "1M", "in", "-o", "out")
    change(path)
    return job, release(recut, job)


def replace(path):
    path.with_name("new").write_bytes(LINES.replace(b"0", b"x"))
    path.with_name("new").replace(path)


@pytest.mark.parametrize("change", [lambda path: os.truncate(path, 3_500_000), replace, os.remove])
def test_an_input_that_shrinks_or_is_replaced_fails_the_job(recut, change):
    job, said = change_while_mapping(recut, change)
    assert job.returncode == 2
    assert said.startswith(b"recut: in: ")
    assert "out" not in recut.names()
    assert hidden(recut) == []


def test_a_file_replaced_before_its_first_split_is_not_mixed_with_its_successor(recut):
    for name in "abc":
        recut.write(name, "small\n")
    path = recut.write("in", LINES)
    job = start_held(recut, "--map", HELD, "-j", 1, "a", "b", "c", "in", "-o", "out")
    replace(path)
    assert b"in: the file shrank or changed" in release(recut, job)
    assert job.returncode == 2


def test_an_input_that_grows_is_read_to_its_first_size(recut):
    def append(path):
        with path.open("ab") as file:
            file.write(b"more\nand more\n")

    job, said = change_while_mapping(recut, append)
    assert job.returncode == 0
    assert b"grew" in said or b"grown" in said
    assert recut.read("out/part-r-00000") == LINES


ENDLESS = {
    "line": ("cat /dev/zero", [], b"--max-record"),
    "JSON string": ("printf '\"'; tr '\\0' a </dev/zero", ["--json"], b"--max-record"),
    "CSV quote": ("printf 'a\\n\"'; yes", ["--csv"], b"--max-record"),
    "delimited record": ("yes", ["-d", "|-|"], b"--max-record"),
    "log entry": ("yes", ["--start", "^x"], b"--max-record"),
    "JSON nesting": ("yes [", ["--json"], b"1,?024"),
    "XML element": ("yes '<a>'", ["--xml", "a"], b"1,?024|--max-record"),
    "damage": ("yes ']'", ["--json", "--rejects", "bad"], b"--max-record"),
    "delimiter": ("yes", ["-d", "x" * 1025], b"1,?024"),
    "pattern": ("yes " + "a" * 60 + "!", ["--start", "^(a|aa)+$"], b"match limit"),
    "mapper's line": ("echo a", ["--map", "cat /dev/zero"], b"--max-record"),
    "counters": ("echo a", ["--map", "seq -f reporter:counter:G,%g,1 inf >&2"], b"10000 counters"),
    "reducers": ("echo a", ["--reducers", 10**9], b"100,?000"),
}


@pytest.mark.parametrize("case", ENDLESS)
def test_each_limit_refuses_endless_input_under_a_cap_on_memory_and_time(recut, build, case):
    source, args, words = ENDLESS[case]
    settings = (build / "CMakeCache.txt").read_text()
    sanitized = "RECUT_SANITIZE:STRING=\n" not in settings
    slow = sanitized or "--coverage" in settings

    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
        if not sanitized:  # a sanitizer reserves terabytes of addresses
            resource.setrlimit(resource.RLIMIT_DATA, (512 << 20, 512 << 20))

    job = ["run", "-j", 2, *args, "-o", "out", *(["--max-record", "2M"] if slow else [])]
    with subprocess.Popen(source, shell=True, stdout=subprocess.PIPE) as endless:
        run = recut.start(*job, stdin=endless.stdout, preexec_fn=cap)
        said = run.communicate(timeout=60)[1]
    assert run.returncode == 2
    assert re.search(words, said)
    assert recut.names() == []
