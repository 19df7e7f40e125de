"""What the command says and keeps when JSON or XML is damaged."""

import json

import pytest


def rejects(recut):
    return [json.loads(line) for line in recut.read("bad").splitlines()]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('[{"a":1} // x\n]', "no comments"),
        ('{"a":1 /* x */}', "no comments"),
        ('# x\n{"a":1}', "no comments"),
        ('{"a":1,}', "trailing comma"),
        ('[{"a":1},]', "trailing comma"),
        ('\x1e{"a":1}\n', "RFC 7464"),
        ('[{"a": NaN}]', "--allow-nan"),
        ('{"a": -Infinity}', "--allow-nan"),
    ],
)
def test_other_dialects_are_named(recut, content, words):
    assert words in recut("count", "--json", stdin=content, status=2).stderr.decode()


@pytest.mark.parametrize("comment", ['/*\n {"a":99},\n */', '// {"a":99},', '# {"a":99},', '/* {"a":99}, */'])
def test_commented_out_records_stay_out(recut, comment):
    done = recut("cat", "--json", "--rejects", "bad", stdin=f'[\n {{"a":1}},\n {comment}\n {{"a":2}}\n]\n')
    assert done.stdout == b'{"a":1}\n{"a":2}\n'
    assert [reject["text"] for reject in rejects(recut)] == [comment]


def test_the_closing_warning_gives_the_bytes(recut):
    done = recut("count", "--json", "--rejects", "bad", stdin='{"a":x}\n{}\nnope\n')
    assert done.stderr == b"recut: warning: 2 bad records were set aside in bad (11 bytes)\n"


def test_nan_stays_as_typed(recut):
    content = json.dumps([{"a": float("nan"), "b": [float("inf")]}, {"a": -float("inf")}], indent=1)
    read = ("cat", "--json", "--allow-nan")
    assert recut(*read, stdin=content).stdout == b'{"a":NaN,"b":[Infinity]}\n{"a":-Infinity}\n'
    assert recut(*read, "--fields", "a,/b/0", stdin=content).stdout == b"a,b/0\nNaN,Infinity\n-Infinity,\n"


def test_nan_needs_json(recut):
    assert b"--allow-nan needs --json" in recut("count", "--csv", "--allow-nan", status=2).stderr


@pytest.mark.parametrize(
    ("opening", "closing", "status", "found"),
    [("<!--", "-->", 1, "a comment holds another <!--"), ("<![CDATA[", "]]>", 0, "the first at line 2")],
)
def test_check_sees_a_section_whose_end_is_damaged(recut, opening, closing, status, found):
    content = f"<d>\n<r>1{opening} a {closing[1:]}</r>\n<r>2</r>\n<r>3{opening} b {closing}</r>\n</d>\n"
    said = recut("check", "--xml", "r", stdin=content, status=status).stdout.decode()
    assert found in said


def test_rejects_hold_a_record_that_has_lost_its_start_tag(recut):
    content = "<d>\n<r>1</r>\nr><a>2</a></r>\n<r>3</r>\n</d>\n"
    assert recut("cat", "--xml", "r", "--rejects", "bad", stdin=content).stdout == b"<r>1</r>\n<r>3</r>\n"
    assert [reject["text"] for reject in rejects(recut)] == ["r><a>2</a></r>"]


def test_stray_instructions_do_not_end_a_run(recut):
    block = "<r>1 <? 2</r>\n" + "<r>a record of some length, so that the file is long</r>\n" * 9_999
    recut.write("in", f"<d>\n{block * 40}</d>\n")
    assert recut("count", "--xml", "r", "--rejects", "bad", "in").stdout == b"399960\n"
    assert len(rejects(recut)) == 40


def test_a_list_of_element_names(recut):
    content = "<o><node/><n:node/><way><node/></way><relation/></o>"
    done = recut("cat", "--xml", "node,way", stdin=content)
    assert (done.stdout, done.stderr) == (b"<node/>\n<n:node/>\n<way><node/></way>\n", b"")


@pytest.mark.parametrize("names", ["a,", ",a", "a,,b", "a, b", ",".join(f"e{i}" for i in range(65))])
def test_a_faulty_list_of_names_is_refused(recut, names):
    assert b"--xml takes" in recut("count", "--xml", names, status=2).stderr
