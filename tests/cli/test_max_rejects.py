"""--max-rejects, and the limit that holds without it."""

import pytest

GOOD, BAD = '{"a":1}\n', "{bad}\n"
FAILED = ["records-rejected", "too-many-rejects"]
SPLITS = [["-j", "1"], ["-j", "3", "--split-size", "64"], ["-j", "2", "--split-size", "1000"]]
VERBS = [["cat"], ["count"], ["count", "--by", "a"], ["grep", "a"], ["sort"], ["run", "--map", "cat"]]


@pytest.mark.parametrize(
    ("limit", "bad", "good", "status"),
    [
        (None, 100, 0, 0),
        (None, 101, 100, 2),
        (None, 101, 101, 0),
        ("0", 1, 9, 2),
        ("3", 3, 0, 0),
        ("3", 4, 900, 2),
        ("500", 500, 0, 0),
        ("10%", 1, 9, 0),
        ("10%", 1, 8, 2),
        ("0.25%", 1, 399, 0),
        ("0.25%", 1, 398, 2),
        ("100%", 500, 0, 0),
    ],
)
def test_the_limit_is_on_the_whole_run(recut, limit, bad, good, status):
    recut.write("1.json", BAD * bad)
    recut.write("2.json", GOOD * good)
    options = ["--rejects", "bad", *(["--max-rejects", limit] if limit else [])]
    for split in SPLITS:
        codes = recut.codes("count", "1.json", "2.json", *options, *split, status=status)
        assert codes[-1] == FAILED[status != 0]


@pytest.mark.parametrize("verb", [*VERBS, ["split", "--parts", "2"]], ids=" ".join)
@pytest.mark.parametrize(("options", "kept"), [([], 150), (["--max-rejects", "7"], 8)])
def test_a_run_that_fails_leaves_its_rejects_and_no_output(recut, verb, options, kept):
    recut.write("in.json", (GOOD + BAD * 3) * 50)
    command = [*verb, "in.json", "--output", "out", "--rejects", "bad"]
    assert recut.codes(*command, *options, status=2) == FAILED
    assert recut.names() == ["bad", "in.json"]
    assert recut.read("bad").count(b"\n") == kept
    recut(*command, "--max-rejects", "100%")


@pytest.mark.parametrize("verb", [["cat"], ["grep", "a"], ["cat", "--range", "1-900"]], ids=" ".join)
def test_the_records_before_the_one_too_many_are_printed(recut, verb):
    recut.write("in.json", (GOOD * 100 + BAD) * 10)
    for split in SPLITS:
        done = recut(*verb, "in.json", "--rejects", "bad", "--max-rejects", "2", *split, status=2)
        assert done.stdout.decode() == GOOD * 300


@pytest.mark.parametrize("verb", [["count"], ["grep", "-c", "a"], ["sort"], ["run"]], ids=" ".join)
def test_no_result_is_made_of_too_few_records(recut, verb):
    assert recut(*verb, "--json", "--rejects", "bad", stdin=GOOD + BAD * 200, status=2).stdout == b""


def test_a_count_stops_an_endless_pipe(recut):
    with recut.start("count", "--json", "--rejects", "bad", "--max-rejects", "1") as child:
        child.stdin.write((BAD + GOOD).encode() * 100)
        child.stdin.flush()
        assert child.wait(timeout=30) == 2


def test_a_range_is_judged_by_its_own_records(recut):
    recut.write("in.json", BAD + GOOD * 100 + BAD * 500)
    for split in SPLITS:
        command = ["cat", "in.json", "--rejects", "bad", *split]
        recut(*command, "--range", "9", "--max-rejects", "10%")
        recut(*command, "--range", "8", "--max-rejects", "10%", status=2)
        recut(*command, "--range", "100", "--max-rejects", "1")


def test_check_lists_any_number_unless_it_is_given_a_limit(recut):
    recut.write("in.json", BAD * 200)
    assert b"200 bad records" in recut("check", "in.json", "--rejects", "bad", status=1).stdout
    for limit in ("5", "50%"):
        done = recut("check", "in.json", "--rejects", "bad", "--max-rejects", limit, status=2)
        assert b"200 bad records" in done.stdout


@pytest.mark.parametrize(
    "limit", ["-1", "%", "101%", "1.5", "5%%", "1,5%", "0.00001%", "many", "9" * 30 + "%"]
)
def test_a_wrong_limit_is_refused(recut, limit):
    assert recut.codes("count", "--rejects", "bad", f"--max-rejects={limit}", status=2) == ["usage"]
    assert recut.names() == []


def test_a_limit_needs_rejects(recut):
    assert b"--rejects" in recut("count", "--max-rejects", "5", status=2).stderr
