"""How a command line is read, and what a wrong one is told."""

import os

import pytest


@pytest.mark.parametrize(
    "args",
    [
        ["--lines", "2", "in"],
        ["--lines=2", "in"],
        ["in", "--lines", "2"],
        ["--lines", "9", "-j2", "--lines", "2", "-j", "1", "in"],
        ["--lines", "2", "--", "-in"],
        ["--lines", "2", "--json=false", "in"],
        ["-db", "in"],
        ["-d", "b", "-"],
        ["--record-delimiter=b"],
    ],
)
def test_spellings(recut, args):
    for name in ["in", "-in"]:
        recut.write(name, "a\nb\nc\nd\n")
    assert recut("count", *args, stdin="a\nb\nc\nd\n").stdout == b"2\n"


def test_a_value_may_be_empty_or_start_with_a_dash(recut):
    assert recut("cat", "--lines", 2, "--join", "--", stdin="a\nb\n").stdout == b"a--b\n"
    assert recut("cat", "--lines", 2, "--join=", stdin="a\nb\n").stdout == b"ab\n"


def test_letters_combine(recut):
    assert recut("sort", "-nruj1", stdin="9\n10\n9\n").stdout == b"10\n9\n"


def test_a_pattern_may_start_with_a_dash_after_two(recut):
    assert recut("grep", "--", "-x", stdin="a-x\nb\n").stdout == b"a-x\n"


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["srot"], "did you mean sort?"),
        (["CAT"], "did you mean cat?"),
        (["stream"], "did you mean streaming?"),
        (["help", "grpe"], "did you mean grep?"),
        (["--json", "cat"], "a verb comes first"),
        (["cat", "--jsno"], "did you mean --json?"),
        (["cat", "--separator=;"], "did you mean --sep?"),
        (["run", "--reducer", "cat"], "did you mean --reduce?"),
        (["cat", "-output", "x"], "needs two dashes: --output"),
        (["cat", "--key", "1"], "cat has no option --key; it is for grep, sort\n"),
        (["count", "--as", "json"], "it is for inspect, cat, grep, sort, tables, run\n"),
        (["sort", "-nv"], "sort has no option -v; it is for grep\n"),
        (["grep", "-o", "x"], "--output FILE"),
        (["grep"], "needs a pattern"),
        (["cat", "--lines"], "--lines needs a value"),
        (["cat", "--lines", "0"], "--lines takes a whole number"),
        (["cat", "--skip", "x"], "from 0 up, not 'x'"),
        (["cat", "--memory", "1GB"], "from 1 up (bytes, or with K, M or G), not '1GB'"),
        (["cat", "--max-record", "2G"], "from 1 to 1G"),
        (["cat", "--json=in"], "--json takes true or false"),
        (["cat", "--delimiter=,"], "--sep"),
        (["cat", "--\x1b[2J"], "--\\x1b[2J"),
        (["--generate", "fish"], "man, bash or zsh"),
    ],
)
def test_mistakes_are_explained(recut, args, words):
    done = recut(*args, status=2)
    assert done.stdout == b""
    assert done.stderr.startswith(b"recut: ")
    assert words in done.stderr.decode()


@pytest.mark.parametrize("args", [["frobnicate"], ["cat", "--frobnicate"], ["cat", "--" + "j" * 5000]])
def test_nothing_far_fetched_is_suggested(recut, args):
    assert b"did you mean" not in recut(*args, status=2).stderr


@pytest.mark.parametrize("args", [["--csv", "plain"], ["a.csv"], ["plain", "b.TSV.gz"], ["folder"]])
def test_short_d_is_refused_for_tables(recut, args):
    for name in ["plain", "a.csv", "b.TSV.gz", "folder/c.csv"]:
        recut.write(name, "a;b\n1;2\n")
    message = recut("count", "-d", ";", *args, status=2).stderr
    assert b"--sep" in message
    assert b"--record-delimiter" in message


def test_the_long_spelling_ends_rows(recut):
    assert recut("count", "--csv", "--record-delimiter", "!", stdin="a,b!1,2!3,4!").stdout == b"2\n"


def test_quiet_keeps_errors_only(recut):
    assert recut("count", "-d", "<end>", stdin="a").stderr.startswith(b"recut: warning: ")
    assert recut("count", "-d", "<end>", "--quiet", stdin="a").stderr == b""
    assert b"absent" in recut("count", "--quiet", "absent", status=2).stderr


def test_version_names_the_kernel(recut):
    assert recut("--version", env={"RECUT_SIMD": "portable"}).stdout.endswith(b" (kernel: portable)\n")
    assert b"RECUT_SIMD" in recut("--version", env={"RECUT_SIMD": "mmx"}, status=2).stderr


@pytest.mark.parametrize("args", [["--help"], ["--generate", "zsh"], ["count"], ["cat"]])
def test_a_full_output_is_an_error(recut, args):
    with open("/dev/full", "wb") as full:
        assert b"standard output" in recut(*args, stdin="a\n", stdout=full, status=2).stderr


def test_messages_never_land_in_the_output_when_stderr_is_closed(recut):
    recut("cat", "--lines", 2, "-o", "out", stdin="a\n", preexec_fn=lambda: os.close(2))
    assert recut.read("out") == b"a\n"


@pytest.mark.parametrize(
    ("args", "text", "expected"),
    [
        (["sort", "--csv", "--key", "a", "--key=b"], "a,b\nx,q\nx,p\nw,r\n", "a,b\nw,r\nx,p\nx,q\n"),
        (["sort", "--csv", "--key", "a:nr", "--key=b"], "a,b\n9,q\n10,p\n", "a,b\n10,p\n9,q\n"),
        (["sort", "--key", "~(.),", "--key", "~,(.)"], "b,1\na,2\na,1\n", "a,1\na,2\nb,1\n"),
        (["cat", "--json", "--fields", "/a", "--fields", "b"], '{"a":1,"b":2}', "a,b\n1,2\n"),
        (["count", "--csv", "--by", "a", "--by", "b"], "a,b\nx,p\nx,p\n", "x\tp\t2\n"),
        (["count", "--xml", "a", "--xml", "b"], "<r><a/><b/><c/></r>", "2\n"),
        (["cat", "--csv", "--as=json", "--null=-", "--null=a,b"], "k;v\n-;a,b\n", '{"k":null,"v":null}\n'),
    ],
)
def test_a_repeated_flag_adds_to_its_list(recut, args, text, expected):
    done = recut(*args, stdin=text)
    assert (done.stdout.decode(), done.stderr) == (expected, b"")


@pytest.mark.parametrize("framing", [["--csv"], ["--lines", "1", "--sep", ","], ["-d", "\n", "--sep", ","]])
@pytest.mark.parametrize("flag", ["--header=false", "--no-header"])
def test_header_false_is_no_header(recut, framing, flag):
    assert recut("count", *framing, flag, stdin="a,x\nb,y\n").stdout == b"2\n"


def test_codes_are_shown_on_request(recut):
    assert recut.codes("count", "--lines", 2, stdin="a\nb\nc\n") == ["short-last-record"]
    assert recut.codes("count", "--json", stdin="{", status=2) == ["cut-off"]
    assert b"cut-off" not in recut("count", "--json", stdin="{", status=2).stderr


def test_other_repeats_lose_nothing(recut):
    assert recut("sort", "--csv", "-u", "-u", "--key", "a", "--key", "a", "-j1", "-j2").stderr == b""
