"""--footer, --trailer and --skip-after-header. The property tests compare footers with the references."""

import gzip
import json
import zipfile

import pytest

TRAILER = ("--trailer", r"^TRL\|(?<count>\d+)$")
EXPORT = ("-d", r"|-|\n", "--sep", "|", "--skip", "1", "--header", *TRAILER)
SPLITS = [("-j", 1), ("-j", 3, "--split-size", 1), ("-j", 2, "--split-size", 50)]
ROWS = [f"{i}|two\nlines" for i in range(1, 13)]


def export(rows=ROWS, trailer="TRL|0012|-|\n"):
    return "HDR|20240131\nid|note|-|\n" + "".join(row + "|-|\n" for row in rows) + trailer


@pytest.mark.parametrize(
    "content",
    [
        export(),
        export().replace("\n", "\r\n"),
        export(trailer="TRL|12"),
        export(trailer="TRL|12\r\n"),
        export(trailer="\nTRL|12|-|"),
        export(trailer="TRL|12|-|\n\n \n"),
        export(trailer="TRL|12|-|\n\x1a"),
        export(trailer="TRL|12\x1a"),
        export(trailer="TRL|12|-|\n||-|\n"),
        export(trailer="TRL|" + "0" * 50 + "12|-|\n"),
    ],
)
def test_a_sound_file_passes_in_silence(recut, content):
    recut.write("in", content)
    for split in SPLITS:
        done = recut("cat", *EXPORT, *split, "--fields", "id", "in")
        assert (done.stdout.split(), done.stderr) == ([b"id", *(b"%d" % i for i in range(1, 13))], b"")
    assert recut("check", *EXPORT, stdin=content).stdout.startswith(b"12 records, 0 bad")


@pytest.mark.parametrize("content", [export([], "TRL|0|-|\n"), "HDR\nTRL|000|-|\n"])
def test_an_export_may_have_no_rows(recut, content):
    done = recut("count", *EXPORT, stdin=content)
    assert (done.stdout, done.stderr) == (b"0\n", b"")


VERBS = [
    ("cat",),
    ("cat", "--range", "1-2"),
    ("cat", "--rejects", "bad"),
    ("cat", "--as", "parquet"),
    ("count",),
    ("count", "--by", "id"),
    ("grep", "two"),
    ("sort", "--key", "id"),
    ("run", "--quiet", "--map", "cat", "--split-size", 50),
    ("split", "--records", 5),
    ("schema",),
    ("tables",),
]


def everything_in(path):
    return [file.read_bytes() for file in (sorted(path.iterdir()) if path.is_dir() else [path])]


@pytest.mark.parametrize("verb", VERBS)
def test_every_verb_drops_the_trailer_and_heeds_it(recut, verb):
    recut.write("sound", export())
    recut.write("bare", export(trailer=""))
    assert recut(*verb, *EXPORT, "sound", "--output", "a").stderr == b""
    recut(*verb, *EXPORT[: -len(TRAILER)], "bare", "--output", "b")
    assert everything_in(recut.folder / "a") == everything_in(recut.folder / "b")
    recut.write("short", export(ROWS[:-1]))
    before = recut.names()
    for faulty in ("short", "bare"):
        assert recut.codes(*verb, *EXPORT, faulty, "--output", "c", status=2) == ["trailer"]
    assert recut.names() == before


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (export(ROWS[:2]), "count of 12, but the file has 2 records"),
        (export(trailer="TRL|15"), "name its group `total`"),
        (export(trailer="TRL|" + "9" * 40), "count of 9999"),
        (export()[:-20], "after 11 records, the file ends in '12|two"),
        (export(trailer="\x1b[2J"), r"\x1b[2J"),
        (export([], ""), "has no records"),
        ("", "has no records"),
    ],
)
def test_a_fault_names_the_file_and_the_numbers(recut, content, words):
    recut.write("drop/a", export())
    recut.write("drop/b", content)
    said = {recut("count", *EXPORT, *split, "drop", status=2).stderr.decode() for split in SPLITS}
    assert len(said) == 1
    assert all(text.startswith("recut: drop/b: ") and words in text for text in said)


def test_check_lists_the_trailer_of_each_file(recut):
    for name, rows in {"a": ROWS[:1], "b": ROWS, "c": ROWS[:3]}.items():
        recut.write(f"drop/{name}", export(rows))
    assert recut("check", *EXPORT, "drop", status=1).stdout.decode().splitlines() == [
        "warning: drop/a: the trailer gives a count of 12, but the file has 1 record",
        "warning: drop/c: the trailer gives a count of 12, but the file has 3 records",
        "16 records, 0 bad records, 0 wrong field counts, 2 warnings",
    ]


def test_each_file_of_an_archive_or_a_folder_has_its_own(recut):
    with zipfile.ZipFile(recut.folder / "in.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a", export())
        archive.writestr("b", export(ROWS[:2], "TRL|2"))
    recut.write("c.gz", gzip.compress(export().encode()))
    assert recut("count", *EXPORT, "in.zip", "c.gz", "-", stdin=export()).stdout == b"38\n"


@pytest.mark.parametrize("split", SPLITS)
def test_rejects_count_and_the_trailer_is_none(recut, split):
    recut.write("in.csv", 'a,b\n1,2\n1,2,3\n4,"x"y,"\n5,6\nT,"4,,,\n')
    flags = ("--trailer", r'^T,"(?<count>\d+)', "--rejects", "bad", "--as", "json")
    assert len(recut("cat", *flags, *split, "in.csv").stdout.splitlines()) == 2
    assert [json.loads(line)["line"] for line in recut.read("bad").splitlines()] == [3, 4]


@pytest.mark.parametrize(
    ("flags", "content", "count"),
    [
        (("--csv", "--trailer", r"(?<total>\d+)"), "Sales\n\nid,n\n7,8\nT,5\n", 1),
        (("--csv", "--skip-after-header", 1, "--trailer", r"(?<total>\d+)"), "id,n\n,kg\n7,8\nT,4\n", 1),
        (("--skip", 2, "--trailer", r"(?<count>\d+) (?<total>\d+)"), "a\nb\nc\n1 4\n\n", 1),
        (("--footer", 2, "--trailer", r"(?<count>\d+) (?<total>\d+)"), "a\nsum\n1 3\n", 1),
        (("--trailer", r"(?<count>[\d,]+) rows"), "a\n" * 1200 + "1,200 rows\n", 1200),
        (("--trailer", r"^END(?<count>\d+)?"), "a\nEND\n", 1),
        (("--json", "--trailer", r"^TRL (?<count>\d+)"), '{\n "a": 1\n}\n[2]\nTRL 2\n', 2),
        (("--json", "--each", "a", "--trailer", r'"n":(?<count>\d+)'), '{"a":[1,2,3]}\n{"n":1}\n', 3),
        (("--xml", "e", "--trailer", r'n="(?<count>\d+)'), '<r><e/><e/><e n="2"/></r>', 2),
        (("--bytes", 4, "--trailer", r"^T(?<count>.*)"), "aaaabbbbT  2\r\n", 2),
        (
            ("--bytes", 4, "--widths", "a:4", "--encoding", "cp037", "--trailer", r"^T(?<count>\d+)"),
            "abcdefghT002".encode("cp037"),
            2,
        ),
        (("--widths", "2,2", "--header", "--trailer", r"(?<total>\d+)"), "a b\n- --\n1 2\n\nTRAILER 4\n", 1),
        (("--bytes", 4, "--footer", 1), "aaaabbbbT", 2),
        (("--footer", 2), "a\nb\nTotal\n\n\x1a", 2),
        (("--sep", ",", "--footer", 1), "a,1\nb,2\nTotal\n\n", 2),
        (("--csv", "--footer", 9), "k,n\na,1\n", 0),
    ],
)
def test_what_counts(recut, flags, content, count):
    for split in SPLITS:
        assert int(recut("count", *flags, *split, stdin=content).stdout) == count


@pytest.mark.parametrize(
    ("footer", "content"),
    [
        (3, "k;n\na;1\n" + "Source: one, two, three\n" * 3),
        (2, "k,n\na,1\nT,1,2,3\nT,1,2,3\n"),
        (1, 'k,n\na,1\nsaid "so\\", and "left open\n'),
        (1, "k,n\na,1\nk,n\n"),
        (2, "k,n\na,1\n,\nTotal\n"),
    ],
)
def test_a_footer_has_no_say_in_the_head(recut, footer, content):
    done = recut("cat", "--csv", "--footer", footer, "--as", "json", stdin=content)
    assert (json.loads(done.stdout), done.stderr) == ({"k": "a", "n": "1"}, b"")


@pytest.mark.parametrize("size", [9, 10, 14, 15, 16])
def test_a_damaged_footer_starts_at_one_place_for_any_split(recut, size):
    flags = ("--members", "", "--footer", 1, "-j", 3, "--split-size", size)
    assert recut("count", *flags, stdin='{ "0":"b": "",\v ').stdout == b"0\n"


def test_a_row_that_later_damage_takes_in_is_footer_for_any_split(recut):
    flags = ("count", "--json", "--footer", 3, "-j", 1, "--split-size")
    assert {recut(*flags, size, stdin="[[],\n\tnull,2,true]]").stdout for size in range(1, 21)} == {b"0\n"}


@pytest.mark.parametrize("content", ['[1,{"a":', '[[{"a":{"b":true,"c":0},"d":0}]'])
def test_a_document_that_is_cut_off_has_lost_its_footer(recut, content):
    assert recut.codes("count", "--json", "--footer", 1, stdin=content, status=2) == ["cut-off"]


@pytest.mark.parametrize("size", [1, 12, 15, 1000])
def test_a_footer_is_dropped_after_an_element_that_is_never_closed(recut, size):
    flags = ("--xml", "k", "--footer", 1, "--rejects", "bad", "-j", 3, "--split-size", size)
    done = recut("cat", *flags, stdin="<k>1</k>\n<k>2\n<k>3</k>\n<k>total</k>\n")
    assert done.stdout == b"<k>1</k>\n<k>3</k>\n"


@pytest.mark.parametrize("name", ["in", "in.gz"])
def test_an_index_fits_only_the_footer_that_it_was_made_with(recut, name):
    pack = gzip.compress if name.endswith(".gz") else bytes
    recut.write(name, pack(export().encode()))
    bare = EXPORT[: -len(TRAILER)]
    last = ("cat", "--range", "12-", "--with", "number", name)
    recut("index", *EXPORT, "--split-size", 30, name)
    assert recut.codes(*last, *EXPORT) == []
    assert len(recut(*last, *EXPORT).stdout.splitlines()) == 1
    assert recut.codes(*last, *bare) == ["index-unused"]
    assert len(recut(*last, *bare).stdout.splitlines()) == 2
    recut.write(name, pack(export(ROWS[1:]).encode()))
    assert recut.codes("index", *EXPORT, "--split-size", 30, name, status=2) == ["trailer"]
    recut("index", *bare, name)
    assert recut.codes("cat", "--range", "1-1", *EXPORT, name, status=2) == ["index-unused", "trailer"]


@pytest.mark.parametrize(
    ("flags", "content"),
    [
        (("--csv",), "k,n\n---,---\na,1\n"),
        (("--csv",), "k,n\r\n\r\nkind,number,and more\r\na,1\r\n"),
        (("--csv",), "Sales\n\nk,n\nname,kg\na,1\n"),
        (("--csv",), 'k,n\n"two\nlines",' + "x" * 100_000 + "\na,1\n"),
        (("-d", "~", "--sep", ",", "--header"), "k,n~,kg~a,1~"),
    ],
    ids=range(5),
)
def test_rows_under_the_header_are_dropped(recut, flags, content):
    flags = (*flags, "--skip-after-header", 1)
    assert recut("cat", *flags, "--as", "csv", stdin=content).stdout == b"k,n\na,1\n"
    assert recut("cat", *flags, "--as", "verbatim", stdin=content).stdout.replace(b"~", b"\n").split() == [
        b"k,n",
        b"a,1",
    ]


def test_rows_under_the_header_need_one(recut):
    assert recut.codes("cat", "--skip-after-header", 1, status=2) == ["usage"]


@pytest.mark.parametrize("split", SPLITS)
@pytest.mark.parametrize("output", ["out.parquet", "out.jsonl"])
def test_only_the_kind_that_grep_keeps_must_have_one_width(recut, split, output):
    reading = ("--lines", 1, "--sep", "|", *split, "in", "--output", output)
    recut.write("in", "O|7\n" + "I|7|2\nO|8\n" * 20)
    assert recut("grep", "^I", *reading).stderr == b""
    recut.write("in", "O|7\n" + "I|7|2\nO|8\n" * 20 + "I|9\nI|9\n")
    assert recut("grep", "^I", *reading).stderr == (
        b"recut: warning: in: 2 matches do not have the 3 fields of the first match, "
        b"first at line 42 (byte 204)\n"
    )


@pytest.mark.parametrize("group", ["Count", "TOTAL"])
def test_the_groups_of_a_trailer_are_checked_in_any_letter_case(recut, group):
    how = ("count", "--csv", "--trailer", rf"^T,(?<{group}>\d+)")
    assert recut.codes(*how, stdin="a,b\n1,2\nT,7\n", status=2) == ["trailer"]
