"""The encoding that XML declares applies where text is read as text, and nowhere else."""

import json

import pytest

WORDS = {
    "ISO-8859-1": "café",
    "windows-1252": "€uro",
    "GBK": "東京",
    "Shift_JIS": "表示",
    "ISO-2022-JP": "あい",
    "KOI8-R": "мир",
}


def document(declared, word, stored=None):
    records = f'<p n="{word}"><t>{word}</t></p><p><t>x&#233;</t></p>'
    return f'<?xml version="1.0" encoding="{declared}"?>\n<r>{records}</r>'.encode(stored or declared)


@pytest.mark.parametrize(("encoding", "word"), WORDS.items())
def test_text_is_decoded(recut, encoding, word):
    recut.write("in", document(encoding, word))
    read = ("--xml", "p", "in")
    assert recut("grep", "-c", word, *read).stdout == b"1\n"
    assert recut("grep", "-c", "--key", "@n", f"^{word}$", *read).stdout == b"1\n"
    assert recut("cat", "--fields", "t", *read).stdout.decode() == f"t\n{word}\nxé\n"
    assert f"{word}\t1\n" in recut("count", "--by", "~<t>(.*)</t>", *read).stdout.decode()
    records = recut("cat", "--as", "json", *read).stdout.splitlines()
    assert json.loads(records[0]) == f'<p n="{word}"><t>{word}</t></p>'
    assert recut("check", *read).stdout == b"2 records, 0 bad records, 0 warnings\n"


def test_copies_and_ascii_patterns_go_by_the_bytes(recut):
    recut.write("in", document("ISO-8859-1", "café"))
    record = '<p n="café"><t>café</t></p>\n'.encode("latin-1")
    for pattern in ("café", r"caf\xe9<", b"caf\xe9"):
        assert recut("grep", "--xml", "p", pattern, "in").stdout == record
    assert recut("cat", "--xml", "p", "--range", "1", "--with", "offset", "in").stdout == b"47\t" + record
    assert recut("sort", "--xml", "p", "--key", "t", "in").stdout.startswith(record)
    assert recut("grep", "-c", "--xml", "p", r"caf\p{Ll}<", "in").stdout == b"1\n"


@pytest.mark.parametrize(
    ("stored", "flags"),
    [
        ("utf-8-sig", []),
        ("utf-16", []),
        ("utf-8", ["--encoding", "utf-8"]),
        ("cp850", ["--encoding", "cp850"]),
    ],
)
def test_a_mark_or_the_option_wins(recut, stored, flags):
    recut.write("in", document("ISO-8859-1", "café", stored))
    assert recut("grep", "-c", "--xml", "p", *flags, "café", "in").stdout == b"1\n"
    recut("split", "--xml", "p", "--records", 1, *flags, "in", "-o", "out")
    assert recut("grep", "-c", "--xml", "p", "café", "out").stdout == b"1\n"


def test_each_file_has_its_own(recut):
    for encoding in ("ISO-8859-1", "UTF-8", "cp850"):
        recut.write(f"in/{encoding}", document(encoding, "café"))
    assert recut("count", "--xml", "p", "--by", "t", "in").stdout.decode() == "café\t3\nxé\t3\n"


def test_a_wide_encoding_that_the_bytes_belie_is_ignored(recut):
    assert (
        recut("grep", "-c", "--xml", "p", "café", stdin=document("utf-16", "café", "utf-8")).stdout == b"1\n"
    )


def test_an_unknown_encoding_matters_only_for_text(recut):
    recut.write("in", document("x-unknown", "abc", "ascii"))
    assert recut("grep", "-c", "--xml", "p", "abc", "in").stdout == b"1\n"
    assert b"'x-unknown' is not known" in recut("cat", "--xml", "p", "--as", "json", "in", status=2).stderr


@pytest.mark.parametrize("verb", ["cat --as json", "cat --fields t", "sort --key ~t>(.)", "grep é|x"])
def test_bytes_outside_the_declared_encoding_make_a_bad_record(recut, verb):
    recut.write("in", document("GBK", "\xff", "latin-1"))
    assert b"not valid GBK" in recut(*verb.split(), "--xml", "p", "in", status=2).stderr
    assert b"x" in recut(*verb.split(), "--xml", "p", "--rejects", "bad", "in").stdout
    assert len(recut.read("bad").splitlines()) == 1


def test_a_pipe_is_not_waited_on(recut):
    with recut.start("cat", "--xml", "p", "--fields", "t") as process:
        process.stdin.write(document("ISO-8859-1", "café"))
        process.stdin.flush()
        assert [process.stdout.readline() for _ in range(2)] == [b"t\n", "café\n".encode()]
