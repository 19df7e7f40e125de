"""`split` says what its parts leave out or change, and nothing if they hold it all."""

import pytest

FASTQ = "@a\nAC\n+\nII\n"


@pytest.mark.parametrize("split_size", ["1", "32M"])
@pytest.mark.parametrize(
    ("flags", "content", "words"),
    [
        (
            "--xml node --records 1",
            "<o><node/><way><nd/></way><g><node/><x/></g></o>",
            "2 elements that hold no record, the first a <way>",
        ),
        ("--xml node --records 1", "<o>text<node/></o>", "leave out the text"),
        (
            "--xml node,way --records 1",
            "<?xml version='1.0'?>\n<o>\n<!-- c --><node/>\n<g><way><nd/></way></g>\n</o>",
            None,
        ),
        ("--path /u --records 1", '{"u":{"a":{"n":1}}}', "no array, but the parts wrap it"),
        ("--path /d/u --records 1", '{"n":{"x":1,"y":2},"d":{"u":[1,2],"z":[3]}}', "leave out 2 members"),
        ("--path /d/u --parts 2", '{"d":{"u":[1,2],"z":[3]}}', "leave out 1 member"),
        ("--path /d/u --records 1", '{"d":{"u":[1,{"a":2}]}}\n{"d":{"u":[3]}}', None),
        ("--json --records 1", '[1]\n{"a":2}', "outside any array"),
        ("--json --records 1", '[[1],[2]]\n[{"a":2}]', None),
        ("--json --records 1", '{"a":[1]}\n{"a":2}', None),
        ("--fastq --parts 2", FASTQ * 2, "--records"),
        ("--fastq --size 12", FASTQ * 2, "--records"),
        ("--fastq --records 1", FASTQ * 2, None),
    ],
)
def test_warning(recut, flags, content, words, split_size):
    recut.write("in", content)
    said = recut("split", *flags.split(), "--split-size", split_size, "in", "-o", "out").stderr.decode()
    assert len(said.splitlines()) == (words is not None), said
    assert (words or "") in said


def test_other_verbs_are_silent_about_what_surrounds_the_records(recut):
    assert recut("cat", "--path", "/u", stdin='{"n":1,"u":{"a":1}}').stderr == b""
